"""Whole seeded games as the table service would run them, and the screens that their players would see."""

from dataclasses import replace
from itertools import pairwise
from random import Random

from bot.games.registry import presenter_for
from bot.screens.panel import Extras, panel_screen
from bot.screens.parts import Row
from bot.screens.tree import GROUP, tree_of
from bot.tables import lobby, play, results
from bot.tables.model import Entry, MadeBy, Moment, Seat, Status
from bot.tables.pace import Pace
from bot.tables.prefs import Prefs
from rules import Record

NOW = Moment(1e9, {10**18 + seat: Prefs("UTC") for seat in range(6)})
NAMES = ("Alice", "Bartholomew", "Carol Ann", "Computer 1", "Computer 2", "Frank")


def table_at(position, names=NAMES, hints=True):
    seats = tuple(Seat(names[seat], 10**18 + seat) for seat in range(position.setup.players))
    log = tuple(Entry(played.seat, played.move, MadeBy.PLAYER, 1) for played in position.history)
    table = lobby.new_table(position.game, guild=1, host=1, channel=1, now=0, pace=Pace.DAILY)
    table = replace(
        table, id=10**9, hints=hints, seats=seats, status=Status.PLAYING, seed="s", log=log, replayed=position
    )
    return table if position.waiting else finished(table)


def finished(table):
    return replace(table, status=Status.FINISHED, results=results.places(table))


def positions(name, players, seed, options=None):
    """Every position of a game between normal computers."""
    rng, position = Random(seed), Record(name, players, str(seed), options=options or {}).replay()
    yield position
    while position.waiting:
        seat = rng.choice(position.waiting)
        position = position.play(seat, position.suggest(seat, "normal", rng.getrandbits(32)))
        yield position


def buttons(screen):
    return [button for part in screen.parts if isinstance(part, Row) for button in part.buttons]


def panel(table, seat, path=(), moment=NOW):
    """As a newcomer sees it."""
    return panel_screen(table, seat, moment, path, Extras(tips=True))


def decision_panels(before, after, hints=True):
    """Each panel from Play to Confirm on the way to the move between two positions."""
    seat, move = after.history[-1].seat, after.history[-1].move
    if before.game.is_forced(before.state, seat):
        return
    table = table_at(before, hints=hints)
    first = panel(table, seat)
    if buttons(first)[0].label == "Continue":
        yield first
        table = play.continued(table, table.seats[seat].user, len(table.log))
    prompts, tree = presenter_for(before.game).prompts, tree_of(table, seat)
    steps = prompts.steps(before.view(seat), move)
    for depth, key in enumerate(steps):
        if tree.asks_at(path := steps[:depth]):
            yield (shown := panel(table, seat, path))
            last_keys = [button.target.split()[-1] for button in buttons(shown)]
            if key not in last_keys and (column := GROUP + key[0]) in last_keys:
                yield panel(table, seat, (*path, column))
    if prompts.needs_confirm(move) or tree.skip_ahead(()) == steps:
        yield panel(table, seat, steps)


def game_panels(name, players, seed, options=None, hints=True):
    for before, after in pairwise(positions(name, players, seed, options)):
        yield from decision_panels(before, after, hints)
