"""Leagues, from sign-up to the next season."""

import re
import sqlite3
from collections import Counter
from dataclasses import replace
from itertools import combinations
from random import Random

import pytest

from bot.features.leagues import standings
from bot.features.leagues.model import Entrant
from bot.features.leagues.schedule import division_sizes, fixtures
from bot.features.leagues.standings import Fixture, Showing
from bot.play.model.table import Closed, Status
from tests.bot.features.leagues.seasons import LEAGUE, begun, divisions, points, signed_up
from tests.bot.shortcuts import dump, finished, rows_changed_by_rebuilding
from tests.bot.sim import DAY, HOUR, MINUTE


@pytest.mark.parametrize("players", range(2, 7))
@pytest.mark.parametrize("people", range(2, 7))
def test_everyone_meets_everyone_evenly_with_first_moves_shared(people, players):
    games = fixtures(people, players)
    assert all(len(set(game)) == min(people, players) for game in games)
    met = Counter(pair for game in games for pair in combinations(sorted(game), 2))
    assert len(met) == people * (people - 1) // 2 and max(met.values()) - min(met.values()) <= 1
    played, first = Counter(each for game in games for each in game), Counter(game[0] for game in games)
    assert len(set(played.values())) == 1 and played[0] <= 6
    assert len(first) == people and max(first.values()) - min(first.values()) <= 1


def test_divisions_are_even_and_of_three_to_six():
    assert [division_sizes(each) for each in (3, 6, 7, 13)] == [[3], [6], [4, 3], [5, 4, 4]]
    for people in range(3, 37):
        sizes = division_sizes(people)
        assert sum(sizes) == people and 3 <= min(sizes) >= max(sizes) - 1 and max(sizes) <= 6


def test_points_and_each_tie_break():
    def table(*games):
        """Each game is the winner, the loser, and the margin; or None for a forfeit."""
        entrants = tuple(Entrant(user, "", "", seed=user, division=1) for user in range(1, 5))
        played = [
            Fixture(
                0,
                Status.FINISHED,
                None,
                [
                    Showing(winner, 1, lead or 0, False),
                    Showing(loser, 1 if lead == 0 else 2, 0, lead is None),
                ],
            )
            for winner, loser, lead in games
        ]
        [lines] = standings.divisions(replace(LEAGUE, entrants=entrants), played)
        return [(line.rank, line.entrant.user, line.points) for line in lines]

    assert table((1, 2, 0), (3, 4, 5)) == [(1, 3, 2), (2, 1, 1), (2, 2, 1), (4, 4, 0)]
    assert table((2, 1, 1), (1, 3, 50))[:2] == [(1, 2, 2), (2, 1, 2)]  # head to head, before the lead
    assert table((1, 3, 5), (2, 4, 9))[:2] == [(1, 2, 2), (2, 1, 2)]
    assert table((1, 3, None), (2, 4, 9))[2:] == [(3, 4, 0), (4, 3, 0)]


async def test_a_league_of_thirteen_and_its_second_season(server, mod):
    """People do only what their alerts ask, at first by taps."""
    club = [server.member(f"P{number}") for number in range(13)]
    await finished(server, club[12], club[0], "quincunx", moves=21)
    sign_up = await signed_up(server, mod, club, "quincunx", players=3, rounds=1, repeat=True)
    assert "13 signed up" in sign_up.text and "all at once" in sign_up.text
    await server.wait(3 * DAY)

    first = divisions(server.again(sign_up))
    assert list(map(len, first)) == [5, 4, 4] and "P12" in first[0] and "P0" in first[2]
    assert len(server.messages()) == 1 and [len(server.told(each)) for each in club[1:12]] == [1] * 11
    assert "has started. You are in division 1, with P12, P2, P3 and P4." in server.told(club[1])[0]
    assert "Your move in 1 game, due in 24 hours" in server.told(club[1])[0]
    assert len({(await server.stored(game_id)).deal.seed for game_id in range(2, 15)}) == 13

    leaver, absentee, rng = club[2], club[6], Random(1)
    for visit in range(60):
        if "champion" in server.again(sign_up).text:
            break
        if visit == 2:
            await server.restart(after=HOUR)
        if visit == 3:
            question = await server.tap(leaver, server.again(sign_up), "Withdraw")
            assert "You resign 3 unfinished games" in question.text
            await server.tap(leaver, question, "Confirm")
        await server.wait(8 * HOUR)
        for person, alert in [(each, alert) for each in club for alert in server.standing(each)]:
            if person is not absentee and "our move in" in alert.text:
                for _, play, _ in alert.controls("play"):
                    if visit == 0:
                        await server.take_turn(person, await server.tap_stale(person, sign_up, play), rng)
                    else:  # once the leaver has gone, the others answer at once
                        movers = [person] if visit <= 3 else [each for each in club if each is not absentee]
                        await server.move_unseen(int(play.split()[2]), rng, 20, "easy", movers)

    final = server.again(sign_up)
    ranks, scored = divisions(final), points(final)
    champion = next(each for each in club if each.name == ranks[0][0])
    assert f"**{champion.name}** is the champion" in final.text and len(final.rows) == 16
    assert "out. P2: points 0, played 3/3, forfeits 3" in final.rows and ranks[0][-1] == "P2"
    assert scored["P6"] == 0 and ranks[1][-1] == "P6" and sum(scored[name] for name in ranks[2]) == 4 * 6
    endings = {each.name: server.standing(each)[-1].text for each in club}
    assert "You are the champion! Season 2 starts in" in endings[champion.name]
    assert re.search(
        r"came 1st in division 2, with \d+ points. You are due to go up .* you are signed up",
        endings[ranks[1][0]],
    )
    assert "you have no place. Season 2 starts in" in endings["P6"] and "press Join" in endings["P6"]
    assert "league champion, season 1" in (await server.slash(mod, "stats", player=champion)).text
    assert "league game against" in (await server.slash(champion, "history")).text
    assert await rows_changed_by_rebuilding(server) == 0

    await server.wait(MINUTE)
    second = server.table()
    assert "season 2" in second.text and "11 signed up" in second.text and len(server.messages()) == 2
    assert "is the champion" in (await server.slash(mod, "league table")).text
    for newcomer in server.people[:2]:
        await server.tap(newcomer, second, "Join")
    while not server.again(second).pictures:
        await server.wait(DAY)
    assert f"{server.env.now():%m-%d}" in ("02-04", "02-05")
    assert list(map(set, divisions(server.again(second)))) == [
        {*ranks[0][:4], ranks[1][0]},
        {*ranks[1][1:3], ranks[2][0], ranks[2][1]},
        {*ranks[2][2:], "Ann", "Ben"},
    ]
    await server.wait(7 * DAY)  # nobody plays, so there is no champion, and then no third season
    assert "Nobody is champion" in server.again(second).text
    await server.wait(31 * DAY)
    assert "Season 3 of the Quincunx league didn't start" in server.table().text


def test_winners_go_up_and_the_last_go_down():
    def division(*users):
        lines = enumerate(Entrant(user, "", "") for user in users)
        return [standings.Line(at + 1, entrant, points=4 - at, has_played=True) for at, entrant in lines]

    order = standings.carried_over([division(1, 2, 3), division(4, 5, 6), division(7, 8, 9)])
    assert [each.user for each in sorted(order, key=lambda each: each.seed)] == [1, 4, 2, 5, 7, 3, 8, 6, 9]


async def test_bad_requests_are_refused_and_too_few_players_end_it(server, mod):
    ann, ben = server.people[:2]
    assert "needs the Manage Server" in (await server.slash(ann, "league start", game="ziggurat")).text
    assert "has no league" in (await server.slash(ann, "league table")).text
    for options, reason in ({"players": 5}, "1 to 4"), ({"knockout": 4}, "no option"):
        assert reason in (await server.slash(mod, "league start", game="quincunx", **options)).text
    sign_up = await signed_up(server, mod, server.people[:3], "quincunx", muggins=True)
    assert "at_once" not in sign_up.text
    assert "already has" in (await server.slash(mod, "league start", game="quincunx")).text
    assert "already signed up" in (await server.tap(ann, sign_up, "Join")).text
    await server.tap(ben, sign_up, "Leave")
    assert "at least 3" in (await server.tap(mod, sign_up, "Start now")).text
    assert "2 signed up" in (await server.slash(ben, "league table")).text
    await server.wait(3 * DAY)
    assert "fewer than 3 signed up" in server.table().text and "didn't start" in server.told(ann)[0]
    assert "has closed" in (await server.tap_stale(ben, sign_up, "d1 enter 1")).text and not server.told(ben)


async def test_a_season_ends_by_its_last_day_however_slowly_people_play(server, mod):
    ann, ben, cho = server.people[:3]
    sign_up = await begun(server, mod, [ann, ben, cho], "ziggurat", pace="relaxed")
    for _ in range(12):
        await server.wait(2 * DAY)
        for game_id in (1, 2, 3):
            await server.move_unseen(game_id, Random(1), 1)
    assert "0 of 3 games" in server.again(sign_up).text
    await server.wait(DAY + MINUTE)
    assert "🏆" in server.again(sign_up).text and sum(points(server.again(sign_up)).values()) == 6
    result = await server.tap(
        ann, next(each for each in server.standing(ann) if each.controls("seen")), "Result"
    )
    assert "a computer played the rest for everyone" in result.text and "most of the game" in result.text
    assert (await server.tap(ann, result, "Standings")).rows


async def test_forgetting_and_bars_withdraw_and_a_void_can_change_the_champion(server, mod):
    ann, ben, cho, dev = server.people[:4]
    sign_up = await begun(server, mod, [ann, ben, cho, dev])
    assert "season has started" in (await server.tap_stale(ann, sign_up, "d1 unenter 1")).text
    more = await server.tap_stale(ann, sign_up, "d1 more 1")
    assert "Ask to cancel" not in more.labels
    assert "Only a server manager" in (await server.tap_stale(ann, more, "d1 vote 1")).text
    await server.tap(cho, await server.slash(cho, "forget-me"), "Confirm")
    await server.tap_stale(mod, sign_up, f"d1 barred {dev.id} 1")
    assert points(server.again(sign_up)) == {"Ann": 0, "Ben": 0, "Dev": 0, "Anonymous": 0}
    assert not re.search(rf"{cho.id}|\bCho\b", dump(server))
    await server.tap(ann, more, "Post table here")
    await server.move_unseen(1, Random(1), 44)
    await server.resign(ben)
    assert "**Ann** is the champion" in server.again(sign_up).text
    await server.tap_stale(mod, sign_up, "d1 voided 1")
    assert "Nobody is champion.\n-# Corrected, as a manager voided a result." in server.again(sign_up).text
    assert any(
        "is corrected, as a manager voided a result. You came 1st" in each for each in server.told(ann)
    )


async def test_a_result_and_its_standing_are_one_transaction(server, mod, monkeypatch, caplog):
    ann = server.people[0]
    sign_up = await begun(server, mod, server.people[:3])

    async def full_disk(*_):
        raise sqlite3.OperationalError

    with monkeypatch.context() as patched:
        patched.setattr(server.tables, "when_ended", [*server.tables.when_ended, full_disk])
        assert "couldn't save" in (await server.tap_stale(ann, sign_up, "d1 retired 1")).text
    caplog.clear()
    assert all([(await server.stored(game_id)).is_open for game_id in (1, 2, 3)])
    assert "out." not in str((await server.slash(ann, "league table")).rows)
    await server.tap_stale(ann, sign_up, "d1 resigned 1")
    assert points(server.again(sign_up)) == {"Ben": 2, "Cho": 0, "Ann": 0}


async def test_a_manager_cancels_a_league_or_stops_it_repeating(server, mod):
    ann, ben, cho = server.people[:3]
    sign_up = await begun(server, mod, [ann, ben, cho], repeat=True)
    await server.tap(mod, await server.slash(mod, "league cancel", game="thricewise"), "Make this the last")
    await server.wait(10 * DAY)
    assert [each.id for each in server.messages()] == [sign_up.id]
    sign_up = await begun(server, mod, [ann, ben, cho], repeat=True)
    question = await server.slash(mod, "league cancel", game="thricewise")
    assert "cancels 3 unfinished games" in question.text
    await server.tap(mod, question, "Cancel the league")
    assert "season 2" in server.table().text and "was cancelled" in server.table().text
    assert any("league was cancelled" in each for each in server.told(cho))
    assert "no open games" in (await server.slash(ann, "games")).text


async def test_stalling_to_the_last_day_saves_no_rating_and_a_slow_setup_is_warned_of(server, mod):
    assert "⚠️" in (await server.slash(mod, "league start", game="ziggurat", pace="relaxed")).text
    await server.tap(mod, await server.slash(mod, "league cancel", game="ziggurat"), "Cancel the league")
    await begun(server, mod, server.people[:3], pace="relaxed")
    for _ in range(12):
        await server.wait(2 * DAY)
        await server.move_unseen(1, Random(1), 3)
    await server.wait(DAY + MINUTE)
    table = await server.stored(1)
    assert table.log[-1].by == "time up" and not table.unrated


async def test_a_channel_that_refuses_alerts_gets_no_tables_and_the_league_dies_out(server, mod):
    await server.prefer_mentions()
    sign_up = await signed_up(server, mod, server.people[:3], repeat=True)
    server.env.inject_error("POST", "/channels/*/messages", status=403, code=50013, times=3)
    await server.tap(mod, await server.tap(mod, sign_up, "Start now"), "Confirm")
    await server.wait(HOUR)
    assert (
        len(server.messages()) == 1 and [len(server.standing(each)) for each in server.people[:3]] == [1] * 3
    )
    await server.wait(32 * DAY)
    assert "Nobody is champion" in server.again(sign_up).text and "didn't start" in server.table().text


def test_a_late_resignation_is_no_absence_and_a_win_by_resignation_no_forfeit():
    entrants = tuple(Entrant(user, "", "", seed=user, division=1) for user in (1, 2))
    resigned = Fixture(1, Status.FINISHED, None, [Showing(1, 1, 0, took_part=False), Showing(2, 2, 0, True)])
    voided = Fixture(2, Status.CLOSED, Closed.VOIDED, resigned.seats)
    [[winner, loser]] = standings.divisions(replace(LEAGUE, entrants=entrants), [resigned, voided])
    assert (winner.points, winner.forfeits, winner.played, winner.games) == (2, 0, 1, 1)
    assert (loser.points, loser.forfeits, loser.is_struck) == (0, 1, False)


async def test_a_withdrawal_is_told_to_the_others_and_their_first_alert_stays_true(server, mod):
    ann, ben, _ = people = server.people[:3]
    sign_up = await begun(server, mod, people)
    await server.tap(ann, await server.tap(ann, server.again(sign_up), "Withdraw"), "Confirm")
    await server.wait(HOUR)
    [alert] = server.standing(ben)
    assert "It ends in 25 days. Your move in 1 game, due in 24 hours." in alert.text
    assert "You won your league game of Thricewise against Ann, who resigned" in alert.text
    assert not server.standing(ann)
