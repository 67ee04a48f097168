"""The evening's people: who they are, what they hold, where they sit, and how they have done.

A guest is not a seat, a handset or a name. `Company` answers questions about them, and `Evening`
is the one object that changes them. Seats count from 0.
"""
