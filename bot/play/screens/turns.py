"""Positions of a finished game, counted in the one way that Replay and Review share."""

from dataclasses import replace

from bot.games.boards import scene_on
from bot.games.presenter import AnyScene, Turn
from bot.play.model.table import Table
from bot.play.screens import news
from render.widgets import Look


def table_after(table: Table, number: int) -> Table:
    """The table as it was after some moves."""
    results = table.results if number == len(table.log) else ()
    return replace(table, results=results).edit_terms(hints=True).edit_deal(log=table.log[:number]).replayed()


def scene_before(table: Table, number: int) -> AnyScene:
    """What the player saw who made the move after this many."""
    played = table.position.history[number]
    scene = news.scene_of(table_after(table, number), played.seat, played.board)
    return replace(scene, plans=())


def described(table: Table, number: int) -> str:
    """The move that was made after this many."""
    _, move = table.position.split(table.log[number].move)
    return table.presenter.prompts.describe(scene_before(table, number), move)


def turns(table: Table) -> list[Turn]:
    """The turn in which each move was made."""
    narrator, look = table.presenter.narrator, Look(table.names)
    moves = zip(table.position.history, table.record().positions(), strict=False)  # less the last position
    return [narrator.turn(scene_on(before, None, look, played.board)) for played, before in moves]
