"""No title by a trick, and what follows from results follows them when they change."""

from dataclasses import replace
from random import Random

import pytest

from bot.features.leagues import standings
from bot.features.leagues.model import Entrant
from bot.features.leagues.standings import Fixture, Showing, TieBreak
from bot.play.model.table import Status
from tests.bot.features.leagues.seasons import LEAGUE, begun, divisions, points, signed_up
from tests.bot.shortcuts import makers
from tests.bot.sim import DAY, HOUR, MINUTE


def games_of(server, person):
    sql = "SELECT id FROM games JOIN seats ON game_id = id WHERE user = ? AND origin = 'league'"
    return [game_id for (game_id,) in server.sql(sql, person.id)]


async def play_in_order(server, people):
    """Every game, most of the way. Whoever is later in the list then resigns."""
    ids, anchor = [each.id for each in people], server.table()
    for (game_id,) in server.sql("SELECT id FROM games WHERE status = 'playing'"):
        await server.move_unseen(game_id, Random(1), 44)
        loser = max((await server.stored(game_id)).people, key=ids.index)
        await server.tap_stale(people[ids.index(loser)], anchor, f"d1 resigned {game_id}")
    await server.wait(HOUR)


async def test_a_holiday_runs_its_course(server, mod):
    ann, ben, cho = server.people[:3]
    await server.slash(cho, "settings", away_until="7 days")
    sign_up = await begun(server, mod, [ann, ben, cho])
    panel = await server.move(ann, panel=await server.tap_stale(ann, sign_up, "d1 play 2"))
    assert "**Cho** is away" in panel.text and "Go on with the stand-in" not in panel.labels
    assert "runs its course" in (await server.tap_stale(ann, panel, "d1 standin 2")).text
    server.sql("UPDATE seats SET goes_on = 1")  # as an earlier release allowed
    await server.restart()
    await server.wait(7 * DAY + HOUR)
    assert await makers(server, 2) == ["player"]
    assert any("at most." in each and "stand-in" not in each for each in server.told(ben))


async def test_nobody_is_champion_because_the_others_withdrew(server, mod):
    ann, ben, cho = people = server.people[:3]
    sign_up = await begun(server, mod, people)
    for person in (ann, ben):
        await server.tap_stale(person, sign_up, "d1 retired 1")
    assert "Nobody is champion" in server.again(sign_up).text
    assert points(server.again(sign_up)) == {"Cho": 0, "Ann": 0, "Ben": 0}
    assert "champion" not in (await server.slash(cho, "stats")).text


def ranked(games, withdrawn=()):
    entrants = (Entrant(user, "", "", user, 1, has_withdrawn=user in withdrawn) for user in range(1, 5))
    played = [Fixture(0, Status.FINISHED, None, seats) for seats in games]
    [lines] = standings.divisions(replace(LEAGUE, entrants=tuple(entrants)), played)
    return {line.entrant.user: line for line in lines}


def beat(winner, loser):
    return [Showing(winner, 1, 9), Showing(loser, 2, 5)]


def walkover(winner, loser):
    return [Showing(winner, 1, 0), Showing(loser, 2, 0, resigned=True, took_part=False, moved=False)]


def test_someone_who_played_under_half_of_their_games_is_struck_from_the_table():
    rest = [beat(1, 2), beat(2, 3), beat(3, 1)]
    lines = ranked([*rest, beat(4, 1), walkover(2, 4), walkover(3, 4)], withdrawn=[4])
    assert [lines[user].points for user in (1, 2, 3, 4)] == [2, 2, 2, 0] and lines[4].is_struck
    lines = ranked([*rest, beat(4, 1), beat(4, 2), walkover(3, 4)], withdrawn=[4])
    assert [lines[user].points for user in (1, 2, 3, 4)] == [2, 2, 4, 4]
    assert lines[3].is_winner and lines[4].rank == 4 and not lines[4].is_struck


def test_withdrawing_with_nothing_left_to_play_changes_nobody_elses_points():
    games = [beat(1, 2), walkover(2, 3), walkover(2, 4), beat(1, 3), beat(4, 1), beat(4, 3)]
    before, after = ranked(games), ranked(games, withdrawn=[2])
    assert {user: line.points for user, line in before.items()} == {
        user: line.points for user, line in after.items()
    }


async def test_one_players_resignation_chooses_no_winner_between_two_who_are_absent(server, mod):
    ann = server.people[0]
    sign_up = await begun(server, mod, server.people[:3], players=3)
    await server.move_unseen(1, Random(1), 30)
    server.sql("UPDATE seats SET misses = 2 WHERE game_id = 1 AND user != ?", ann.id)
    await server.restart()
    question = await server.tap_stale(ann, sign_up, "d1 resign 1")
    assert "ends without a result" in question.text
    await server.tap(ann, question, "Confirm")
    assert not (await server.stored(1)).results


def test_walkovers_alone_win_no_title():
    others = [beat(2, 3), beat(3, 4), beat(4, 2)]
    top = ranked([*others, *(walkover(1, user) for user in (2, 3, 4))])[1]
    assert (top.rank, top.points, top.is_winner) == (1, 6, False)


def test_what_broke_each_tie():
    lines = ranked([beat(2, 1), beat(1, 3), beat(1, 4), beat(3, 2), beat(2, 4), walkover(4, 3)])
    assert [(user, line.tie_break) for user, line in lines.items()] == [
        (2, TieBreak.HEAD_TO_HEAD),
        (1, None),
        (4, TieBreak.FORFEITS),
        (3, None),
    ]


async def test_the_standings_show_each_game_a_forfeit_and_what_broke_a_tie(server, mod):
    ann, ben, cho = people = server.people[:3]
    sign_up = await begun(server, mod, people)
    for game_id in (1, 2):
        await server.move_unseen(game_id, Random(1), 100)
    assert "Ben, Cho: being played" in (await server.tap(ann, server.again(sign_up), "Results")).text
    await server.move_unseen(3, Random(1), 44)
    await server.tap_stale(cho, sign_up, "d1 resigned 3")
    results, first = await server.tap(ann, server.again(sign_up), "Results"), await server.stored(1)
    best, other = sorted(first.results, key=lambda each: each.place)
    assert (
        f"- **{first.names[best.seat]}** {best.score}, {first.names[other.seat]} {other.score}"
        in results.text
    )
    assert "- **Ben** won, Cho forfeited" in results.text
    assert any("Cho" in row and "forfeits 1" in row for row in server.again(sign_up).rows)
    for game_id in (1, 2):
        await server.tap_stale(mod, sign_up, f"d1 voided {game_id}")
    results = await server.tap(ben, server.again(sign_up), "Results")
    assert results.text.count(": voided") == 2 and "Ann is above Cho on fewer forfeits" in results.text


async def test_a_barred_champion_loses_the_title_until_readmitted(server, mod):
    ann, ben, _ = people = server.people[:3]
    sign_up = await begun(server, mod, people)
    await play_in_order(server, people)
    await server.tap_stale(mod, sign_up, f"d1 barred {ann.id} 1")
    assert (
        "**Ben** is the champion!\n-# Corrected, as a manager barred a player" in server.again(sign_up).text
    )
    assert (
        "is corrected, as a manager barred a player. 🏆 You are the champion!"
        in server.standing(ben)[-1].text
    )
    assert "champion" not in (await server.slash(mod, "stats", player=ann)).text
    assert any("You are barred, so you have no place" in each.text for each in server.standing(ann))
    await server.tap_stale(mod, sign_up, f"d1 barred {ann.id} 0")
    assert (
        "**Ann** is the champion" in server.again(sign_up).text
        and "You came 2nd" in server.standing(ben)[-1].text
    )
    await server.tap_stale(mod, sign_up, f"d1 barred {ann.id} 1")
    await server.tap(ann, await server.slash(ann, "forget-me"), "Confirm")
    await server.tap_stale(mod, sign_up, "d1 voided 2")
    assert "**Ben** is the champion" in server.again(sign_up).text


async def test_voiding_a_division_winners_games_undoes_their_promotion(server, mod):
    people = [*server.people, mod]
    eve, fay = people[4:6]
    sign_up = await begun(server, mod, people, repeat=True)
    await play_in_order(server, people)
    second = server.table()
    assert "You are due to go up a division" in server.standing(eve)[-1].text
    for game_id in games_of(server, eve):
        await server.tap_stale(mod, sign_up, f"d1 voided {game_id}")
    assert any("voided a result. You came 1st in division 2" in each.text for each in server.standing(fay))
    await server.tap(mod, await server.tap(mod, second, "Start now"), "Confirm")
    assert [sorted(each) for each in divisions(server.again(second))] == [
        ["Ann", "Ben", "Cho", "Fay"],
        ["Dev", "Eve", "Mod"],
    ]


async def test_start_now_asks_first(server, mod):
    sign_up = await signed_up(server, mod, server.people[:3])
    question = await server.tap(mod, sign_up, "Start now")
    assert "now, with 3 players?" in question.text and not server.sql("SELECT 1 FROM games")


async def test_any_season_can_be_reached_however_many_came_after_it(server, mod):
    sign_up = await begun(server, mod, server.people[:3])
    for person in server.people[:2]:
        await server.tap_stale(person, sign_up, "d1 retired 1")
    columns = [name for _, name, *_ in server.sql("PRAGMA table_info(leagues)")]
    for number in range(2, 42):
        changes = {"id": str(number), "game": "'quincunx'", "season": str(number)}
        copied = ", ".join(changes.get(name, name) for name in columns)
        server.sql(f"INSERT INTO leagues SELECT {copied} FROM leagues WHERE id = 1")
        server.sql(
            "INSERT INTO entrants VALUES (?, 1, 0, 1, 0, 0, 0, 0)",
            number,
        )
    assert "Thricewise league" in (await server.slash(mod, "league table", game="thricewise")).text
    shown = await server.slash(mod, "league table")
    while "Thricewise league · season 1" not in shown.options:
        shown = await server.use(mod, shown, shown.controls("league")[-1])


@pytest.mark.parametrize("is_started", [False, True])
async def test_downtime_is_given_back_to_a_sign_up_and_a_season(server, mod, is_started):
    people = server.people[:3]
    await (begun(server, mod, people, pace="relaxed") if is_started else signed_up(server, mod, people[:2]))
    for _ in range(12 if is_started else 1):
        await server.wait(2 * DAY)
        for game_id in (1, 2, 3) if is_started else ():
            await server.move_unseen(game_id, Random(1), 2)
    before = server.sql("SELECT stage FROM leagues")
    await server.restart(after=10 * DAY)
    await server.wait(DAY - HOUR)
    assert server.sql("SELECT stage FROM leagues") == before
    assert f"<t:{int(server.env.now().timestamp()) + HOUR}:" in server.table().text
    await server.wait(HOUR + MINUTE)
    assert server.sql("SELECT stage FROM leagues") == [("finished" if is_started else "too few",)]


async def test_every_entrant_is_told_by_their_own_means_after_their_quiet_hours(server, mod):
    ann, ben, cho = people = server.people[:3]
    await server.slash(ann, "settings", notify="dm")
    await server.slash(ben, "settings", timezone="UTC", quiet_hours="23:00-08:00")
    sign_up = await begun(server, mod, people)
    assert "has started. You play Ben and Cho" in server.alerts(ann.user.dm_channel)[0].text
    await play_in_order(server, people)
    assert not server.told(ben) and "You came 3rd, with 0 points" in server.told(cho)[-1]
    await server.wait(8 * HOUR)
    [said] = server.told(ben)
    assert "is over. You came 2nd, with 2 points. There is no next season" in said and "started" not in said
    await server.tap(ann, server.alerts(ann.user.dm_channel)[-1], "Standings")
    assert not any("is over" in each.text for each in server.alerts(ann.user.dm_channel))
    assert "**Ann** is the champion" in server.again(sign_up).text


@pytest.mark.parametrize("is_mended", [True, False])
async def test_no_clock_runs_for_someone_who_could_not_be_alerted(server, mod, is_mended):
    await server.prefer_mentions()
    ann, ben, cho = people = server.people[:3]
    sign_up = await signed_up(server, mod, people)
    server.refuse(f"<@{cho.id}>|You play Ann and Ben", 50013)
    await server.tap(mod, await server.tap(mod, sign_up, "Start now"), "Confirm")
    for game_id, person in (2, ann), (3, ben):
        await server.move(person, panel=await server.tap_stale(person, sign_up, f"d1 play {game_id}"))
    await server.wait(10 * DAY)
    assert await makers(server, 2) == ["player"]
    if is_mended:
        server.env.backend.faults.clear()
        while not server.standing(cho):
            await server.wait(HOUR)
        assert "due in 24 hours" in server.standing(cho)[0].text
        await server.wait(DAY - HOUR - MINUTE)
        assert await makers(server, 2) == ["player"]
        await server.wait(2 * HOUR)
        assert "stand-in" in await makers(server, 2)
    else:
        await server.wait(16 * DAY)
        assert (await server.stored(2)).closed_for == "unreached"
        assert any("Cho: points 0, played 0/0, forfeits 0" in row for row in server.again(sign_up).rows)
