"""/forget-me."""

import asyncio
import re

import pytest

from bot.play.service.departures import Departures
from tests.bot.shortcuts import dump, finished, naming, played_out, rows_changed_by_rebuilding
from tests.bot.sim import HOUR, MINUTE


async def test_forget_me_leaves_no_trace_and_harms_nobody(server):
    ann, ben, cho = server.people[:3]
    await server.slash(ann, "settings", timezone="Asia/Tokyo")
    await finished(server, ben, ann)
    await finished(server, ann, cho)
    await server.start()
    before = (await server.slash(ben, "leaderboard")).rows[0]
    question = await server.slash(ann, "forget-me")
    assert str(ann.id) in dump(server)
    await server.tap(ann, question, "Confirm")
    assert not re.search(rf"{ann.id}|\bAnn\b|Tokyo", dump(server))
    table = server.messages()[0]
    words = (await server.tap(ben, await server.tap(ben, table, "More"), "In words")).text
    assert "Anonymous" in words and "Ann*" not in words and server.awaited(table) == [ben]
    assert await rows_changed_by_rebuilding(server) == 0
    board = await server.slash(ben, "leaderboard")
    assert board.rows == [before, "2. Cho: rating 979, won 0/1"] and "Ben" in before


async def test_a_forgotten_name_leaves_every_message_that_the_bot_keeps(server):
    ann, ben = server.people[:2]
    zed = server.member("Zebedee")
    await server.slash(ben, "settings", notify="dm")
    await played_out(server, [zed, ann])
    await server.delete(await played_out(server, [zed, ann]))
    await server.tap(zed, await server.slash(ben, "quincunx start", opponent=zed), "Decline")
    await server.start(people=[zed, ann, ben])
    await server.wait(HOUR)

    assert len(naming(server, "Zebedee")) >= 5
    posts = len(server.messages())
    direct = server.answer(await zed.user.slash("forget-me"))
    await server.tap(zed.user, direct, "Confirm")
    await server.wait(HOUR)
    assert naming(server, "Zebedee") == [] and len(server.messages()) == posts and not server.standing(zed)


async def test_a_forgotten_name_leaves_an_archived_thread(server, mod):
    zed = server.member("Zebedee")
    await server.slash(mod, "server-settings", threads=True)
    await played_out(server, [zed, server.people[0]])
    [thread] = server.channel.threads
    server.env.inject_error("PATCH", f"/channels/{thread.id}/messages/*", status=400, code=50083, times=1)
    since = len(server.env.http_requests)
    await server.tap(zed, await server.slash(zed, "forget-me"), "Confirm")
    await server.wait(MINUTE)
    assert "Anonymous" in server.table(thread).text and "Zebedee" not in server.table().text
    changes = [
        each.json for each in server.env.http_requests[since:] if each.path == f"/channels/{thread.id}"
    ]
    assert changes == [{"archived": False}, {"archived": True}]


@pytest.mark.real_waits
async def test_nobody_is_seated_while_they_are_being_forgotten(server, monkeypatch):
    ann, ben = server.people[:2]
    await finished(server, ann, ben)
    lobby, question = await server.slash(ben, "thricewise start"), await server.slash(ann, "forget-me")
    erase = Departures._erase

    async def slowly(*arguments):
        await asyncio.sleep(0.05)
        await erase(*arguments)

    async def join_meanwhile(*_, **__):
        await asyncio.sleep(0.02)
        return False

    monkeypatch.setattr(Departures, "_erase", slowly)
    monkeypatch.setattr("bot.play.commands.lobby.opened_panel", join_meanwhile)
    _, joined = await server.at_once((ann, question, "d1 forget"), (ann, lobby, "d1 join 2"))
    assert "still erasing" in joined.text and (await server.stored(2)).names == ("Ben",)


async def test_forgetting_that_is_cut_short_is_finished(server, mod, monkeypatch, caplog):
    ann, ben = server.people[:2]
    await finished(server, ann, ben)
    await finished(server, ann, ben)
    with monkeypatch.context() as patched:
        patched.setattr("bot.play.sql.departures.forget", None)
        assert "Sorry" in (await server.tap(ann, await server.slash(ann, "forget-me"), "Confirm")).text
    caplog.clear()
    await server.tap_stale(mod, await server.slash(mod, "help"), "d1 voided 1")  # which rates her alias
    await server.restart()
    await server.wait(MINUTE)
    assert not re.search(rf"{ann.id}|\bAnn\b", dump(server))


async def test_forgetting_frees_every_place_that_someone_held(server, monkeypatch):
    monkeypatch.setattr("bot.play.service.admission.GAMES_PER_PERSON", 4)
    monkeypatch.setattr("bot.play.service.admission.GAMES_PER_SERVER", 5)
    ann, ben = server.people[:2]
    for _ in range(2):
        await server.host(ann, await server.slash(ann, "thricewise start"), "Leave")
        await server.slash(ann, "thricewise start", opponent=ben)
        await server.slash(ann, "quincunx solitaire")
        await server.start(people=1, computers=1)
        assert "You have 4 open games" in (await server.slash(ann, "thricewise start")).text
        await server.tap(ann, await server.slash(ann, "forget-me"), "Confirm")
        assert not server.sql("SELECT 1 FROM games WHERE status IN ('lobby', 'playing')")
