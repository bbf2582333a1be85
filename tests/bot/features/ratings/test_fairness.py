"""The rules of fairness in docs/clubs.md, over random histories and through the bot."""

import asyncio
import re
from dataclasses import replace
from itertools import permutations
from random import Random

import pytest

from bot.cli import main
from bot.features.ratings.model import START, Finish, Ladder, RatedGame, changes, rate
from bot.play.model.results import places
from bot.play.model.seat import Seat
from bot.play.screens import news
from rules import Record
from tests.bot.seeded import table_at
from tests.bot.shortcuts import finished, rows_changed_by_rebuilding
from tests.bot.sim import DAY, HOUR


def random_game(rng, people):
    """Its finishes: with ties, resignations, stand-ins and sometimes partners."""
    users = rng.sample(people, rng.randint(2, 6))
    sides = len(users) // 2 if len(users) in (4, 6) and rng.random() < 0.3 else len(users)
    scores = [rng.randrange(4) for _ in range(sides)]
    resigned = [at > 0 and rng.random() < 0.15 for at in range(len(users))]
    keys = [-1 if gone else scores[at % sides] for at, gone in enumerate(resigned)]
    best = [max(keys[side::sides]) for side in range(sides)]
    return [
        Finish(user, at % sides, place, took_part=rng.random() < 0.85, resigned=resigned[at], won=place == 1)
        for at, user in enumerate(users)
        for place in [1 + sum(other > keys[at] for other in best)]
    ]


def history(seed, games=150):
    """Each game's finishes, with the ratings before it and the changes that it showed."""
    rng, standings = Random(seed), {}
    for _ in range(games):
        finishes = random_game(rng, range(1, 13))
        shown = rate(standings, RatedGame(1, "thricewise", 0, 1, finishes))
        yield finishes, [before for before, _ in shown], [after - before for before, after in shown]


@pytest.mark.parametrize("seed", range(5))
def test_winners_never_lose_and_the_last_the_resigned_and_the_absent_never_gain(seed):
    gains = losses = 0
    for finishes, _, moved in history(seed):
        for own, change in zip(finishes, moved, strict=True):
            assert change >= 0 or not own.won
            is_last = own.place == max(each.place for each in finishes)
            assert change <= 0 or not (is_last or own.resigned or not own.took_part)
            if own.resigned and all(each.took_part for each in finishes):
                assert change < 0
            gains, losses = gains + (change > 0), losses + (change < 0)
    assert gains > 100 and losses > 100


@pytest.mark.parametrize("seed", range(5))
def test_among_equals_a_better_place_never_gains_less_and_the_same_place_gains_the_same(seed):
    for finishes, ratings, _ in history(seed):
        has_partners = len({each.team for each in finishes}) < len(finishes)
        for one, other in permutations(range(len(finishes)), 2):
            equal = [START] * len(ratings) if has_partners else [*ratings]
            equal[other] = equal[one]
            moved, first, second = changes(finishes, equal), finishes[one], finishes[other]
            if first.took_part and first.place < second.place and not has_partners:
                assert moved[one] >= moved[other]
            if first[2:5] == second[2:5] and (not has_partners or first.team == second.team):
                assert moved[one] == moved[other]


@pytest.mark.parametrize("seed", range(3))
def test_how_an_absent_player_placed_or_was_rated_moves_nobody(seed):
    for finishes, ratings, moved in history(seed):
        for at, absent in enumerate(finishes):
            if not absent.took_part and len({each.team for each in finishes}) == len(finishes):
                others = changes(finishes, [*ratings[:at], 2000, *ratings[at + 1 :]])
                assert others[:at] + others[at + 1 :] == moved[:at] + moved[at + 1 :]
    assert changes([Finish(1, 0, 1, took_part=False), Finish(2, 1, 2)], [START] * 2) == [0, 0]


def test_ties_partners_and_the_size_of_the_table():
    def moved(*placed, teams=None, ratings=None):
        finishes = [Finish(at, at % (teams or 9), place) for at, place in enumerate(placed)]
        return changes(finishes, ratings or [START] * len(placed))

    assert moved(1, 1, 3, 4) == [13, 13, -7, -20]
    assert moved(1, 1, 3, 4, 5) == [15, 15, 0, -10, -20]
    assert {moved(*range(1, size + 1))[0] for size in range(2, 7)} == {20}
    assert moved(1, 1, ratings=[1200, 900]) == [0, 0]
    assert moved(1, 2, 1, 2, teams=2) == [20, -20, 20, -20]
    assert moved(1, 2, 1, 2, teams=2, ratings=[1000, 1000, 1400, 1000]) == [10, -10, 10, -10]


def test_the_top_places_need_several_opponents_but_losing_to_them_lifts_nobody():
    standings = {}
    for winner, loser in [(1, 2)] * 9 + [(3, 6), (3, 4), (3, 5), (4, 6), (5, 6)]:
        rate(standings, RatedGame(1, "thricewise", 0, 1, [Finish(winner, 0, 1), Finish(loser, 1, 2)]))
    farmer, honest, loser = (standings[Ladder(1), user] for user in (1, 3, 6))
    assert farmer.rating > honest.rating and len(loser.met) == 3
    assert [each.is_contender for each in (farmer, honest, loser)] == [False, True, False]


async def test_a_game_given_up_early_earns_nothing_and_still_costs(server):
    ann, ben = server.people[:2]
    early = await finished(server, ann, ben, moves=8)
    assert [each.rating_after for each in early.results] == [1000, 980]
    late = await finished(server, ann, ben)
    assert [each.rating_after for each in late.results] == [1019, 961]


async def test_those_who_resign_share_last_place_lose_rating_and_have_no_best(server):
    ann, ben, cho = server.people[:3]
    game_id = await server.start(people=3)
    await server.move_unseen(game_id, Random(1), 30)
    await server.resign(ben)
    await server.resign(cho)
    await server.move_unseen(game_id, Random(1), 99)
    table = await server.stored(game_id)
    results = {table.names[each.seat]: each for each in table.results}
    assert [results[name].place for name in ("Ann", "Ben", "Cho")] == [1, 2, 2]
    assert results["Ben"].rating_after == results["Cho"].rating_after < START < results["Ann"].rating_after
    rows = (await server.slash(ann, "leaderboard", game="thricewise")).rows
    assert rows[0].endswith(f"best {results['Ann'].score}, won 1/1")
    assert [(row[:2], "best –" in row) for row in rows[1:]] == [("2.", True)] * 2
    assert "best" not in (await server.slash(ann, "leaderboard")).rows[0]
    assert "best score" not in (await server.slash(cho, "stats")).text
    assert "against Ann and Ben, resigned" in (await server.slash(cho, "history")).text.replace(
        "Ben and Ann", "Ann and Ben"
    )


async def test_nobody_loses_rating_to_a_seat_that_the_stand_in_played(server):
    game_id = await server.start(pace="hours")
    while (await server.stored(game_id)).is_open:
        if server.people[0] in server.awaited():
            await server.move(server.people[0])  # always the first choice, which is poor play
        else:
            await server.wait(4 * HOUR)
    table = await server.stored(game_id)
    assert [table.names[each.seat] for each in table.results if each.won] == ["Ben"]
    assert [each.rating_after for each in table.results] == [START, START]


async def test_resigning_and_being_forgotten_leaves_the_game_rated_and_no_name(server):
    ann, ben, cho = server.people[:3]
    await finished(server, cho, ben)
    game_id = await server.start(people=3)
    await server.move_unseen(game_id, Random(1), 30)
    await server.resign(cho)
    assert "Cho" in server.table().text
    await server.tap(cho, await server.slash(cho, "forget-me"), "Confirm")
    assert "Cho" not in server.table().text + server.table().pictures[0].description
    await server.move_unseen(game_id, Random(1), 99)
    assert all(each.rating_after for each in (await server.stored(game_id)).results)
    assert len((await server.slash(ann, "leaderboard")).rows) == 2
    assert await rows_changed_by_rebuilding(server) == 0


@pytest.mark.parametrize("announces", [True, False])
def test_resigning_during_a_muggins_claim_counts_the_last_play(announces):
    position = Record("quincunx", 2, "1", options={"muggins": True}).replay()
    position = position.play(0, position.suggest(0, "normal", 1))
    worth = position.state.board.revealed().points
    if announces:
        position = position.play(0, f"announce {worth}")
    table = table_at(position).with_seat(1, Seat("Ben", 2, resigned=1))
    assert worth > 0 == position.scores[0] and [each.score for each in places(table)] == [worth, 0]
    ended = replace(table, results=places(table))
    assert news.scene_of(ended, None).view.board.scores == (worth, 0)


async def test_rerate_gives_the_same_ratings_after_a_random_history(server, monkeypatch, capsys):
    rng, people, mod = Random(3), server.people[:5], server.member("Mod", manage_guild=True)
    settings = await server.slash(mod, "server-settings")
    for number in range(1, 25):
        game = rng.choice(["thricewise", "centrifuge"])
        await finished(server, *rng.sample(people, 2), game, moves=rng.choice([2, 8, 24, 24]))
        if number == 8:
            await server.tap(people[0], await server.slash(people[0], "forget-me"), "Confirm")
        elif number == 12:
            await server.tap_stale(mod, settings, "d1 seasoned 1")
        elif number == 16:
            await server.wait(31 * DAY)
            assert "is void" in (await server.tap_stale(mod, settings, "d1 voided 5")).text
    monkeypatch.setenv("DECKTET_DATABASE", str(server.database))
    assert await asyncio.to_thread(main, ["rerate"]) == 0 and "0 rows changed" in capsys.readouterr().out
    async with server.core.database.session() as session:
        await session.write("UPDATE results SET rating_after = 1 WHERE rating_after")
        await session.write("DELETE FROM standings WHERE game = ''")
    assert await rows_changed_by_rebuilding(server) > 50


async def test_resigning_near_the_end_of_a_short_game_denies_the_winner_nothing(server):
    for moves, words in (8, "resigned early · rating 980"), (15, "· resigned · rating 961"):
        await server.move_unseen(await server.start("quincunx", rounds=1), Random(1), moves)
        await server.resign(server.people[1])
        assert words in server.table().text
    assert "rating 1019 (+19)" in server.table().text


async def test_one_account_forgotten_again_and_again_is_not_several_opponents(server):
    ann, ben, cho, dev, eve = server.people[:5]
    for loser in (eve, cho, dev, ann):
        await finished(server, ben, loser)
    for _ in range(3):
        await finished(server, ann, eve)
        await finished(server, ann, eve)
        await server.tap(eve, await server.slash(eve, "forget-me"), "Confirm")
    first, second, *_ = (await server.slash(ann, "leaderboard")).rows
    assert re.match(r"1\. Ben: rating \d+,", first) and re.match(r"2\. Ann: rating \d+\?", second)
    assert await rows_changed_by_rebuilding(server) == 0


async def test_early_resignations_and_farming_move_no_rating(server):
    ann, ben = server.people[:2]
    await server.start()
    panel = await server.move(ben)
    for _ in range(6):
        panel = await server.move(ben, panel=await server.tap(ben, panel, "Change pick"))
    await server.resign(ben)
    assert "first moves" in server.table().text
    tables = [await finished(server, ann, ben) for _ in range(6)]
    assert [table.results[0].rating_after is not None for table in tables] == [True] * 5 + [False]
    assert "won 5/5" in (await server.slash(ann, "leaderboard")).rows[0]
    await server.wait(7 * DAY + 1)
    assert (await finished(server, ann, ben)).results[0].rating_after
