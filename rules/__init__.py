"""The Decktet, four of its games, their records and computer players. Standard library only; no I/O.

The names below are the public surface; the modules behind them may change.
"""

from rules.errors import BadRecord, IllegalMove, MalformedMove, RulesError
from rules.position import Position
from rules.record import Record

__all__ = ["BadRecord", "IllegalMove", "MalformedMove", "Position", "Record", "RulesError"]
