"""What the handset's OLED shows: its fonts, its words, and a page for each private view."""
