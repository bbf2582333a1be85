"""Waits per game, with and without plans.

A wait is one stretch in which the game stands still until people come back. Everyone who is awaited
comes, in random order, plays as normal does for as long as they are awaited, perhaps plans, and leaves.
"""

from dataclasses import replace
from random import Random
from statistics import mean

from bot.tables import lobby, play, starting
from bot.tables.model import Moment, Seat, Table
from rules.registry import GAMES
from rules.thricewise.planner import pencilled

NOW = Moment(1e9)


def wishes(table: Table, seat: int, rng: Random) -> list[str]:
    """A plan for each slot: Thricewise's best cell, Ziggurat's order to block, else any one on offer."""
    planner, view = table.position.rules.planner, table.position.view(seat)
    offers = planner.offers(view)
    if table.game == "thricewise":
        offers = sorted(
            offers, key=lambda words: (-view.board.placing(0, *pencilled(words)).points, rng.random())
        )
    elif table.game != "ziggurat":
        offers = rng.sample(offers, len(offers))
    chosen: dict[str, str] = {}
    for words in offers:
        chosen.setdefault(planner.make(view, words).slot, words)
    return list(chosen.values())


def visit(table: Table, seat: int, plans: bool, rng: Random) -> Table:
    def answer(words: str) -> Table:
        answered = play.answer(
            table, seat + 1, play.Decision(seat, table.position.decisions[seat]), words, NOW
        )
        return play.settled(answered, NOW)

    while seat in table.waiting:
        table = answer(table.position.suggest(seat, "normal", rng.getrandbits(32)))
    if plans and table.is_open:
        for words in wishes(table, seat, rng):
            table = answer(words)
    # Plans that pause so as not to be a tell cost seconds, not a wait.
    while any(each.wait and each.wait.move_at for each in table.seats):
        table = play.settled(table, Moment(table.act_at or 0))
    return table


def waits(game: str, players: int, seed: int, plans: bool) -> int:
    seats = tuple(Seat(str(user), user) for user in range(1, players + 1))
    table = replace(lobby.new_table(GAMES[game], guild=1, host=1, channel=1, now=0), seats=seats)
    table, rng, count = play.settled(starting.deal(table, str(seed)), NOW), Random(seed), 0
    while table.waiting:
        count += 1
        for seat in rng.sample(table.waiting, len(table.waiting)):
            table = visit(table, seat, plans, rng)
    return count


if __name__ == "__main__":
    for name in GAMES:
        for size in (2, 3):
            plain, planned = (
                mean(waits(name, size, seed, plans) for seed in range(50)) for plans in (False, True)
            )
            print(f"{name}, {size} players: {plain:.1f} waits, or {planned:.1f} with plans")
