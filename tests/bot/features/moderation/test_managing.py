"""A manager's tools."""

from random import Random

import pytest

from bot.features.ratings.rebuild import Rebuild
from tests.bot.shortcuts import finished, rows_changed_by_rebuilding
from tests.bot.sim import DAY, HOUR, Server


async def tool(server, mod, label):
    return await server.tap(mod, await server.slash(mod, "server-settings"), label)


async def test_every_tool_needs_manage_server_at_the_tap_and_stays_in_its_server(server):
    ann, ben = server.people[:2]
    await finished(server, ann, ben)
    await server.start()
    taps = ["opengames 0", "stop 2", "stopped 2", "stopidle", "stoppedidle 9999999999", "results 0", "void 1"]
    taps += ["voided 1", "bars", f"bar {ben.id}", f"barred {ben.id} 1", "season", "seasoned 1", "server"]
    taps += ["nochampions"]
    page = await server.slash(ann, "help")
    for control in taps:
        assert "needs the Manage Server" in (await server.tap_stale(ann, page, f"d1 {control}")).text
    abroad = Server(server.env, server.database, "Elsewhere")
    stranger = abroad.member("Mod", manage_guild=True)
    page = await abroad.slash(stranger, "help")
    for control in taps:
        assert "Thricewise" not in (await abroad.tap_stale(stranger, page, f"d1 {control}")).text
    assert (await server.stored(1)).results and (await server.stored(2)).is_open


async def test_open_games_are_listed_longest_idle_first_and_cancelled_one_or_many(server, mod):
    ann, ben, cho = server.people[:3]
    for _ in range(3):
        await server.start(pace="none")
        await server.wait(8 * DAY)
    await server.move_unseen(1, Random(1), 2)
    await server.wait(DAY)
    await server.start(people=[ann, cho], pace="none")
    await server.slash(cho, "ziggurat start")
    games = await tool(server, mod, "Open games")
    assert games.options == [*(f"Thricewise {number}" for number in (2, 3, 1, 4)), "Ziggurat 5 (lobby)"]
    assert "**Thricewise 2** idle 17 days" in games.text
    question = await server.tap(mod, games, "Cancel all idle")
    assert "Cancel 1 game idle" in question.text and (await server.stored(2)).is_open
    games = await server.tap(mod, await server.tap(mod, question, "Confirm"), "Open games")
    question = server.answer(
        await mod.select(games.message, ["3", "5"], custom_id=games.selects[0].custom_id)
    )
    assert "Thricewise 3 and Ziggurat 5 (lobby)?" in question.text
    assert "Cancelled 2 games" in (await server.tap(mod, question, "Confirm")).text
    assert [(await server.stored(each)).is_open for each in range(1, 6)] == [True, False, False, True, False]
    await server.wait(HOUR)
    assert "".join(each.text for each in server.standing(ben)).count("A server manager cancelled") == 2


@pytest.mark.parametrize("threads", [False, True])
async def test_a_void_rebuilds_the_ratings_as_if_the_game_had_never_been(server, mod, threads):
    ann, ben, cho = server.people[:3]
    await server.slash(mod, "server-settings", threads=threads)
    await server.start()
    await server.move_unseen(1, Random(1), 22)
    await server.tap_stale(ben, server.table(), "d1 resigned 1")
    assert "**Ann** wins" in server.table().text
    await finished(server, ann, cho)
    assert (await server.stored(2)).results[0].rating_after == 1039
    await server.wait(HOUR)
    question = await server.tap(mod, await tool(server, mod, "Void a result"), "Thricewise 1")
    assert (await server.stored(1)).results
    await server.tap(mod, question, "Confirm")
    assert "voided this game's result" in server.table().text
    assert all("voided the result of Thricewise against" in server.told(each)[-1] for each in (ann, ben))
    assert (await server.slash(ann, "leaderboard")).rows == [
        "1. Ann: rating 1020, won 1/1",
        "2. Cho: rating 980, won 0/1",
    ]
    assert "hasn't finished a game" in (await server.slash(ben, "stats")).text
    past = await server.tap(mod, await server.slash(mod, "history", player=ann), "Thricewise 2")
    assert "rating 1020 (+20)" in past.text and "Void" in past.labels
    assert "voided already" in (await server.tap_stale(mod, past, "d1 voided 1")).text
    assert await rows_changed_by_rebuilding(server) == 0


async def test_a_barred_player_is_told_resigns_and_cannot_play_until_readmitted(server, mod):
    ann, ben = server.people[:2]
    await finished(server, ben, ann)
    game_id = await server.start()
    await server.wait(HOUR)

    async def decide():
        question = await server.invite(mod, await tool(server, mod, "Bar or readmit"), ben)
        return await server.tap(mod, question, "Confirm")

    assert "is barred, and has been told" in (await decide()).text
    assert "barred you from my games in Club" in "".join(server.told(ben))
    assert (await server.stored(game_id)).status == "finished" and "who resigned" in server.told(ann)[-1]
    assert len((await server.slash(ann, "leaderboard")).rows) == 1
    await server.slash(ann, "thricewise start")
    lobby = server.table()
    refused = [await server.slash(ben, each) for each in ("thricewise start", "quincunx solitaire")]
    assert all("barred you" in each.text for each in (*refused, await server.tap(ben, lobby, "Join")))
    assert "can't play in this server" in (await server.invite(ann, lobby, ben)).text
    assert "is readmitted" in (await decide()).text and "readmitted you" in server.told(ben)[-1]
    assert len((await server.slash(ann, "leaderboard")).rows) == 2
    await decide()
    assert "barred you" in (await server.tap(ben, await server.slash(ben, "forget-me"), "Confirm")).text
    assert "barred you" in (await server.tap(ben, server.again(lobby), "Join")).text


async def test_a_fresh_season_starts_ratings_again_and_keeps_the_old(server, mod):
    ann, ben = server.people[:2]
    await finished(server, ann, ben)
    question = await tool(server, mod, "Fresh season")
    news = await server.tap(mod, question, "Confirm")
    assert not news.private and "Season 2 has begun" in news.text
    assert "already ended" in (await server.tap_stale(mod, question, "d1 seasoned 1")).text
    assert [each.rating_after for each in (await finished(server, ben, ann)).results] == [1020, 980]
    board = await server.slash(ann, "leaderboard")
    assert "Season 2" in board.text and board.rows[0] == "1. Ben: rating 1020, won 1/1"
    assert (await server.tap(ann, board, "Season 1")).rows[0] == "1. Ann: rating 1020, won 1/1"
    assert (await server.tap(ann, news, "Season 1")).rows[0] == "1. Ann: rating 1020, won 1/1"
    assert (await server.tap(ann, board, "All time")).rows[0] == "1. Ben: rating 1002, won 1/2"
    assert "rating 980" in (await server.slash(ann, "stats")).text


async def test_a_void_lets_a_later_game_between_the_same_opponents_count(server, mod):
    ann, ben = server.people[:2]
    tables = [await finished(server, ann, ben) for _ in range(7)]
    assert [table.unrated for table in tables[4:]] == [None, "same opponents", "same opponents"]
    await server.tap_stale(mod, await server.slash(mod, "help"), "d1 voided 2")
    sixth, seventh = await server.stored(6), await server.stored(7)
    assert (sixth.unrated, seventh.unrated) == (None, "same opponents")
    assert sixth.results[0].rating_after == tables[4].results[0].rating_after
    assert "won 5/5" in (await server.slash(ann, "leaderboard")).rows[0]


async def test_ratings_come_right_whatever_happens_between_the_steps_of_a_rebuild(server, monkeypatch):
    monkeypatch.setattr("bot.features.ratings.sql._ROWS", 3)
    monkeypatch.setattr("bot.features.ratings.rebuild._ROWS", 7)
    rng, database = Random(1), server.core.database
    for _ in range(6):
        await finished(server, *rng.sample(server.people, 2))
    server.sql("DELETE FROM results WHERE game_id = 1")
    rebuild, steps = Rebuild(server.guild.id), 0
    while True:
        async with database.session() as session:
            if not await rebuild.step(session):
                break
        if (steps := steps + 1) % 4 == 0 and steps < 40:
            await finished(server, *rng.sample(server.people, 2))
    assert steps > 20 and rebuild.rows_changed and await rows_changed_by_rebuilding(server) == 0
