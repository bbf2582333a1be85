"""How many days a game takes at the daily pace, through the real tables and clocks.

Each person lives in one of five time zones, and looks in two to four times a day, spread from 08:00 to 23:00.
They make any moves as the normal computer would, accept each plan and order that is offered, and leave.
"""

import argparse
import heapq
import json
import random
from collections.abc import Iterator, Mapping
from concurrent.futures import ProcessPoolExecutor
from datetime import timedelta
from functools import partial
from random import Random
from statistics import median, quantiles
from typing import Any
from unittest.mock import patch

from bot.chat.prefs import Prefs
from bot.play.model import lobby, plans, playing, starting
from bot.play.model.pace import Pace
from bot.play.model.table import MadeBy, Moment, Table
from bot.play.screens.boards import most_wanted
from bot.play.screens.lobby import MEASURED
from bot.times import DAY
from rules.game import AT_ONCE
from rules.quincunx.game import placed_by
from rules.registry import GAMES
from rules.ziggurat.combat import DAMAGE
from rules.ziggurat.moves import DRAW, read_attack
from rules.ziggurat.queue import move_of

ZONES = ("America/Los_Angeles", "America/New_York", "Europe/London", "Asia/Kolkata", "Asia/Tokyo")
MORNING, NIGHT = 8 * 60, 23 * 60
TARGETS = {"thricewise": (5, 5, 5), "quincunx": (5, 5, 5), "centrifuge": (6, 6, 6), "ziggurat": (8, 12, 16)}


def appeal(game: str, view: Any, words: str) -> float:
    """A plan is chosen as the normal computer chooses a move. Centrifuge's card is any that is allowed."""
    if game in ("thricewise", "quincunx"):
        return float(view.board.placing(0, *placed_by(words)).points)
    if game == "centrifuge" or (move := move_of(words)) == DRAW:
        return 0
    if not move.startswith("attack"):
        return 0
    attack = read_attack(view.board, view.seat, move)
    height = view.board.height(attack.owner, attack.tower)
    return 10 + height if DAMAGE[attack.card] >= height else DAMAGE[attack.card]


def visit(table: Table, user: int, moment: Moment, rng: Random, planning: bool) -> Table:
    seat, table = table.people[user], playing.returned(table, user)
    while table.is_open:
        position, board = table.position, most_wanted(table, seat)
        if board in position.awaiting(seat):
            _, words = position.split(position.suggest(seat, "normal", rng.getrandbits(32), board))
        elif planning and (offer := plans.next_offer(table, seat, board)):
            answers = rng.sample(offer.answers, len(offer.answers))
            words = offer.order or max(answers, key=partial(appeal, table.game, position.view(seat, board)))
        else:
            break
        decision = playing.Decision.current(position, seat, board)
        table = playing.settled(playing.answer(table, user, decision, words, moment), moment)
    return table


def looks(user: int, prefs: Prefs, start: float, rng: Random) -> Iterator[tuple[float, int]]:
    day = prefs.date_at(start)
    while True:
        span = (NIGHT - MORNING) // rng.randint(2, 4)
        for begins in range(MORNING, NIGHT, span):
            if (at := prefs.moment_of(day, begins + rng.randrange(span))) > start:
                yield at, user
        day += timedelta(1)


def next_due(table: Table) -> float:
    """The next plan or deadline. Alerts are left out: they bring nobody back any sooner."""
    times = (at for seat in table.seats if seat.wait for at in (seat.wait.move_at, seat.wait.deadline))
    return min(filter(None, times))


def one_game(game: str, players: int, options: Mapping[str, int], habit: str, seed: int) -> tuple[float, int]:
    """Its days, and how many deadlines were missed."""
    rng = Random(f"{game} {players} {seed}")
    start = 1.8e9 + rng.random() * DAY
    settings = {user: Prefs(rng.choice(ZONES), NIGHT, MORNING) for user in range(1, players + 1)}
    table = lobby.new_table(GAMES[game], guild=1, host=1, channel=1, now=start, pace=Pace.DAILY)
    for user in settings:
        table = lobby.join(table.edit_terms(options=options), user, str(user))
    visits = heapq.merge(
        *(looks(user, prefs, start, Random(rng.random())) for user, prefs in settings.items())
    )
    now = start
    with patch.object(random, "_urandom", Random(seed).randbytes):  # the deal, the seating and the pauses
        table = playing.settled(starting.start(table, 1, Moment(now, settings)), Moment(now, settings))
        for at, user in visits:
            while table.is_open and next_due(table) <= at:
                moment = Moment(now := next_due(table), settings)
                table = playing.settled(playing.overdue(table, moment), moment)
            if not table.is_open:
                break
            if habit != "called" or table.people[user] in table.waiting:
                table = visit(table, user, Moment(now := at, settings), rng, habit != "no-plans")
    return (now - start) / DAY, sum(entry.by is MadeBy.STAND_IN for entry in table.log)


def measure(
    pool: ProcessPoolExecutor, games: int, game: str, players: int, at_once: bool, habit: str
) -> float:
    play_one = partial(one_game, game, players, {AT_ONCE: True} if at_once else {}, habit)
    days, missed = zip(*pool.map(play_one, range(games)), strict=True)
    how = "all at once" if at_once else "as published"
    print(
        f"{game}, {players} players, {how}: median {median(days):.1f} days, "
        f"9 in 10 within {quantiles(days, n=10)[-1]:.1f}, {sum(missed)} moves by the stand-in",
        flush=True,
    )
    return round(median(days), 1)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", default=list(GAMES))
    parser.add_argument("--games", type=int, default=100, help="for each figure")
    parser.add_argument(
        "--habit",
        choices=["looks", "called", "no-plans"],
        default="looks",
        help="called: they open the game only when it waits for them; no-plans: they skip every plan",
    )
    parser.add_argument("--write", action="store_true", help="make the medians the lobby's estimates")
    args, missed = parser.parse_args(), False
    lengths = json.loads(MEASURED.read_text(encoding="utf-8"))
    with ProcessPoolExecutor() as pool:
        for name in args.names:
            ways = {"published": False}
            if any(option.name == AT_ONCE for option in GAMES[name].options):
                ways[AT_ONCE] = True
            lengths[name] = {
                way: {
                    players: measure(pool, args.games, name, players, at_once, args.habit)
                    for players in range(lobby.SMALLEST, GAMES[name].players.stop)
                }
                for way, at_once in ways.items()
            }
            quickest = lengths[name].get(AT_ONCE, lengths[name]["published"])
            for players, target in enumerate(TARGETS[name], 2):
                if quickest[players] > target:
                    missed = True
                    print(f"  MISSED with {players} players: the target is {target} days")
    if args.write:
        MEASURED.write_text(json.dumps(lengths, indent=1) + "\n", encoding="utf-8")
    return int(missed)


if __name__ == "__main__":
    raise SystemExit(main())
