"""Whole seeded games as the table service would run them, and the screens that their players would see."""

from dataclasses import replace
from itertools import pairwise, product
from random import Random
from typing import NamedTuple

from bot.chat.parts import Row, Screen
from bot.chat.prefs import Confirm, Prefs
from bot.features.review.screens import story_screen, tried_screen, verdict_screen
from bot.games.registry import presenter_for
from bot.play.model import lobby, plans, playing, results
from bot.play.model.pace import Pace
from bot.play.model.seat import Seat
from bot.play.model.table import Entry, MadeBy, Moment, Status, Table
from bot.play.screens.boards import most_wanted
from bot.play.screens.panel import Extras, panel_screen
from bot.play.screens.tree import needs_confirm, tree_of
from rules import Record
from rules.registry import GAMES
from rules.review import Gap, Retry, Review, Verdict, choices

NOW = Moment(1e9, {10**18 + seat: Prefs("UTC") for seat in range(6)})
NAMES = ("Alice", "Bartholomew", "Carol Ann", "Computer 1", "Computer 2", "Frank")


def table_at(position, names=NAMES, hints=True):
    seats = tuple(Seat(names[seat], 10**18 + seat) for seat in range(position.setup.players))
    log = tuple(Entry(played.seat, played.move, MadeBy.PLAYER, 1) for played in position.history)
    table = lobby.new_table(position.game, guild=1, host=1, channel=1, now=0, pace=Pace.DAILY)
    table = replace(table, id=10**14, seats=seats, status=Status.PLAYING).edit_terms(hints=hints)
    table = table.edit_deal(seed="s", log=log, position=position)
    return table if position.waiting else finished(table)


def finished(table):
    return replace(table, status=Status.FINISHED, results=results.places(table))


def positions(name, players, seed, options=None):
    """Every position of a game between normal computers."""
    rng, position = (
        Random(seed),
        Record(name, players, str(seed), options=options or {}, revision=GAMES[name].revision).replay(),
    )
    yield position
    while position.waiting:
        seat = rng.choice(position.waiting)
        board = position.awaiting(seat)[len(position.history) % len(position.awaiting(seat))]
        position = position.play(seat, position.suggest(seat, "normal", rng.getrandbits(32), board))
        yield position


def with_plans(table, rng, most=6):
    """With some plans for every seat on every board."""
    for seat, board in product(range(len(table.seats)), range(len(table.position.boards))):
        for _ in range(most):
            if table.is_open and (offers := plans.allowed(table, seat, board)):
                kind = rng.choice(sorted({words.split()[1] for words in offers}))
                table = plans.added(
                    table, seat, board, rng.choice([w for w in offers if w.split()[1] == kind])
                )
    return table


def buttons(screen):
    return [button for part in screen.parts if isinstance(part, Row) for button in part.buttons]


def is_interlude(screen):
    return [each.target.split()[1] for each in buttons(screen)] == ["continue"]


def panel(table, seat, path=(), moment=NOW, board=None):
    """As a newcomer sees it."""
    return panel_screen(table, seat, moment, path, Extras(tips=True), board)


def panels_to(table, seat, board, words, start=0):
    """Each panel on the way to a move or plan, from its step number `start` to any Confirm."""
    prompts, tree = presenter_for(table.rules).prompts, tree_of(table, seat, board)
    steps, tapped = prompts.steps(table.position.view(seat, board), words), ()
    for depth in range(start, len(steps)):
        if tree.asks_at(steps[:depth]):
            tapped = steps[: depth + 1]
            yield panel(table, seat, steps[:depth], board=board)
    decision = playing.Decision.current(table.position, seat, board)
    if not tapped or needs_confirm(table, decision, words, tapped, Confirm.COSTLY):
        yield panel(table, seat, steps, board=board)


def caught_up(table, seat):
    return playing.continued(table, table.seats[seat].user, len(table.log))


def decision_panels(before, after, hints=True):
    """Each panel from Play to Confirm on the way to the move between two positions."""
    seat, played = after.history[-1].seat, after.history[-1].move
    if before.forced_move(seat) == played:
        return
    table = table_at(before, hints=hints)
    first = panel(table, seat)
    if is_interlude(first):
        yield first
    yield from panels_to(caught_up(table, seat), seat, *before.split(played))


def plan_panels(position, rng, hints=True):
    """Each panel that ends the turn of whoever has just moved, if they answer them all, and then the last."""
    seat = position.history[-1].seat
    if not position.waiting or seat in position.waiting:
        return
    table = caught_up(table_at(position, hints=hints), seat)
    while offer := plans.next_offer(table, seat, board := most_wanted(table, seat)):
        words = rng.choice(offer.answers)
        yield from panels_to(table, seat, board, words, start=1)
        table = plans.added(plans.asked(table, seat, board), seat, board, words)
    yield panel(table, seat)


def game_panels(name, players, seed, options=None, hints=True):
    for before, after in pairwise(positions(name, players, seed, options)):
        yield from decision_panels(before, after, hints)


def ended(name, players, seed, options=None):
    """A finished table that replays."""
    *_, last = positions(name, players, seed, options)
    return table_at(last).edit_deal(seed=str(seed)).edit_terms(options=options or {})


def doubts(table, seat, count):
    """Some of a seat's moves, each taken to be a mistake beside any other move."""
    rng, made = Random(0), choices(table.record(), seat)
    for choice in rng.sample(made, min(count, len(made))):
        other = rng.choice([move for move in table.rules.legal_moves(choice.view) if move != choice.played])
        yield Verdict(choice._replace(played=other), choice.played, Gap(2 * choice.computer.costly))


def review_pages(name, players, seed):
    table = ended(name, players, seed)
    verdicts = list(doubts(table, 0, 12))
    yield story_screen(table, 0, Review(verdicts, verdicts[:3]))
    for verdict in verdicts:
        yield verdict_screen(table, verdict, None)
        yield tried_screen(table, verdict.choice._replace(played=verdict.better), Retry(verdict, Gap(-9)))


def turn_endings(name, players, seed, options=None):
    for at, position in enumerate(positions(name, players, seed, options)):
        if at % 5 == 1:
            yield from plan_panels(position, Random(at))


class Shown(NamedTuple):
    table: Table
    board: int
    screen: Screen
    asks: bool  # for a decision


def _visit(table, seat, moment, rng):
    """A player answers all that they are asked. Returns the table, and each panel with news on it."""
    user, shown = table.seats[seat].user, []
    table = playing.returned(table, user) if table.is_open else table
    while True:
        board = most_wanted(table, seat) if table.is_open else table.position.latest
        screen, position = panel(table, seat, moment=moment), table.position
        offer = table.is_open and plans.next_offer(table, seat, board)
        if is_interlude(screen):
            moves = int(buttons(screen)[0].target.split()[-1])
            shown.append(Shown(table, position.history[moves - 1].board, screen, asks=False))
            table = playing.continued(table, user, moves)
            continue
        shown.append(Shown(table, board, screen, asks=bool(offer or seat in table.waiting)))
        if offer:
            words = offer.order or rng.choice(offer.answers)
        elif seat in table.waiting:
            _, words = position.split(position.suggest(seat, "normal", rng.getrandbits(32), board))
        else:
            return table, shown
        decision = playing.Decision.current(position, seat, board)
        table = _settled(playing.answer(table, user, decision, words, moment), moment)


def _settled(table, moment):
    table = playing.settled(table, moment)
    return table if table.is_open else finished(table)


def visits(name, players, seed, options=None):
    """A slow game whose players look in at random: each visit's seat, and what they were shown."""
    rng, table = Random(seed), table_at(next(positions(name, players, seed, options)))
    moment, last_looks = NOW, set(range(players))
    table = table.edit_times(touched_at=moment.now)
    while last_looks:
        for _ in range(12):  # each plan waits a little
            moment = replace(moment, now=moment.now + 60)
            table = _settled(table, moment)
        seat = rng.randrange(players) if table.is_open else last_looks.pop()
        table, shown = _visit(table, seat, moment, rng)
        yield seat, shown


def slow_decisions(name, players, seed, options=None):
    return (each.screen for _, shown in visits(name, players, seed, options) for each in shown if each.asks)
