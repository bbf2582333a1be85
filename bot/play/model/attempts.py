"""Attempts at one deal by several people, each in private against the same computers."""

from collections.abc import Sequence
from dataclasses import replace

from bot.play.model import lobby, starting
from bot.play.model.origins import Origin
from bot.play.model.seat import Seat
from bot.play.model.table import Table
from render.text import format_number, signed
from rules.computer import Level
from rules.game import Options

# Each takes one person about ten minutes. Computers have the other seats.
SETUPS: dict[str, tuple[int, Options]] = {
    "thricewise": (3, {}),
    "quincunx": (1, {}),
    "centrifuge": (3, {"hands": 3, "target": 50}),
    "ziggurat": (2, {"knockout": 4}),
}
LEVEL = Level.NORMAL


def dealt(table: Table, player: Seat, origin: Origin, seed: str, computer_seed: str) -> Table:
    """The player has the first seat."""
    players, options = SETUPS[table.game]
    table = replace(table, origin=origin, seats=(player,))
    table = table.edit_terms(options=options).edit_deal(computer_seed=computer_seed)
    for _ in range(players - 1):
        table = lobby.with_computer(table, LEVEL)
    return starting.deal(table, seed)


def is_solitaire(game: str) -> bool:
    players, _ = SETUPS[game]
    return players == 1


def margin(scores: Sequence[int]) -> int:
    """The first seat's lead over the best computer. In a solitaire, its score."""
    return scores[0] - max(scores[1:], default=0)


def margin_words(game: str, lead: int) -> str:
    """A lead over the computers has its sign; a solitaire's score is plain."""
    return format_number(lead) if is_solitaire(game) else signed(lead)


def own_moves(table: Table) -> list[int]:
    """Their places in the log."""
    return [at for at, entry in enumerate(table.log) if entry.seat == 0]
