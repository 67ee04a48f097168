"""Reading and resuming records."""

from random import Random

from kemps.records.reader import Record
from kemps.records.writer import RecordFile
from kemps.sim.table import SimulatedTable
from kemps.sim.virtual_handset import VirtualHandset
from tests.support.seated import Seated


def read_games(path):
    return [game.played for game in Record(path).games]


def resumed(path):
    return SimulatedTable(saved=Record(path).evenings[-1].saved())


def carry_on(killed, path, wait=0.5):
    """A new hub on the same record. The handsets that were on find it."""
    record = RecordFile(path)
    saved = record.last_evening.saved()
    table = Seated(
        None, people=0, saved=saved, journal=record.save, regulars=killed.room.view.regulars
    )
    for old in killed.all_handsets:
        me = old.credentials
        handset = VirtualHandset(table.switchboard, me.id, Random(0), name=me.name, kind=old.kind)
        if not old.powered:
            handset.power_off()
        table.all_handsets.append(handset)
        table.handsets |= {seat: handset for seat, was in killed.handsets.items() if was is old}
    table._people = killed._people
    table.run(wait)
    return table
