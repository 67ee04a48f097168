"""hardware/parts.csv, which is kept by hand, and the baskets that are made from it."""

import csv
from collections.abc import Iterator, Sequence
from decimal import Decimal
from pathlib import Path

from .files import Text, csv_text

Row = dict[str, str]

HANDSETS = 4
POSTAGE = {"JLCPCB": 10, "LCSC": 12, "DigiKey": 8, "anywhere": 0}  # dollars, by the slowest way
ORDER_CODES = {"LCSC": "LCSC code", "DigiKey": "Maker's number"}  # what each one's page takes
# What heat, a wrong way round or a tug on a lead destroys, and how many spares each needs.
FRAGILE = {"LED1": 4, "DISPLAY": 1, "MOTOR": 2, "SIGNAL": 1, "Q1": 2}


def read(path: Path) -> list[Row]:
    with path.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def order(rows: Sequence[Row], supplier: str) -> list[Row]:
    return [row for row in rows if row["Supplier"] == supplier and row["Stage"] != "breadboard"]


def cost(rows: Sequence[Row], column: str = "To buy") -> Decimal:
    """In dollars."""
    return sum((Decimal(row[column]) * Decimal(row["USD each"]) for row in rows), Decimal(0))


def spares(row: Row) -> Decimal:
    return Decimal(row["To buy"]) - HANDSETS * Decimal(row["For one"])


def baskets(rows: Sequence[Row]) -> dict[str, Text]:
    """To upload to each supplier's page for lists, or to paste into it."""
    return {
        supplier: csv_text(
            [
                ("Quantity", "Part Number", "Manufacturer"),
                *((row["To buy"], row[code], row["Maker"]) for row in order(rows, supplier)),
            ]
        )
        for supplier, code in ORDER_CODES.items()
    }


def faults(rows: Sequence[Row]) -> Iterator[str]:
    for row in (row for row in rows if row["Stage"] != "breadboard"):
        part, supplier = row["Part"], row["Supplier"]
        wanted = max((FRAGILE.get(name, 0) for name in row["Reference"].split()), default=0)
        if spares(row) < wanted:
            yield f"{part}: buy enough for {HANDSETS} handsets, and {wanted} to spare"
        if int(row["To buy"]) % int(row["Sold in"]):
            yield f"{part}: it is sold in lots of {row['Sold in']}"
        if supplier not in POSTAGE:
            yield f"{part}: {supplier!r} is in no total"
        elif supplier in ORDER_CODES and not row[ORDER_CODES[supplier]]:
            yield f"{part}: {supplier} needs its {ORDER_CODES[supplier]}"
