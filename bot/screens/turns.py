"""Positions of a finished game, counted in the one way that Replay and Review share."""

from dataclasses import replace
from itertools import islice

from bot.games.boards import scene_on
from bot.games.presenter import AnyScene, Turn
from bot.games.registry import presenter_for
from bot.screens import news
from bot.tables.model import Table
from render.widgets import Look


def table_after(table: Table, number: int) -> Table:
    """The table as it was after some moves."""
    results = table.results if number == len(table.log) else ()
    table = replace(table, log=table.log[:number], results=results, hints=True)
    return replace(table, replayed=table.record().replay())


def scene_before(table: Table, number: int) -> AnyScene:
    """What the player saw who made the move after this many."""
    played = table.position.history[number]
    scene = news.scene_of(table_after(table, number), played.seat, played.board)
    return replace(scene, plans=())


def described(table: Table, number: int) -> str:
    """The move that was made after this many."""
    _, move = table.position.split(table.log[number].move)
    return presenter_for(table.rules).prompts.describe(scene_before(table, number), move)


def turns(table: Table) -> list[Turn]:
    """The turn in which each move was made."""
    narrator, look = presenter_for(table.rules).narrator, Look(table.names)
    befores = islice(table.record().positions(), len(table.log))
    return [
        narrator.turn(scene_on(before, None, look, played.board))
        for before, played in zip(befores, table.position.history, strict=True)
    ]
