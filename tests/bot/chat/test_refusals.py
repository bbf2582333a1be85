"""Places where a game wouldn't work, and messages that Discord won't take."""

import logging
from datetime import timedelta
from types import SimpleNamespace

import discord
import pytest

from bot.chat import errors
from tests.bot.shortcuts import ben_awaited, makers
from tests.bot.sim import DAY, HOUR, MINUTE, direct_and_deferred


async def test_a_private_thread_without_the_bot_is_refused_before_a_lobby_opens(server):
    ann = server.people[0]
    thread = await server.private_thread(ann, with_bot=False)
    answer = await server.slash(ann, "thricewise start", thread)
    assert answer.private and f"Mention <@{server.env.bot.user.id}> here" in answer.text
    assert not server.sql("SELECT id FROM games")
    assert "Join" in (await server.slash(ann, "thricewise start", await server.private_thread(ann))).labels


async def test_a_voice_channels_chat_needs_connect(server):
    ann = server.people[0]
    closed = await server.channel_where_bot(server.guild.create_voice_channel, connect=False)
    assert "without **Connect**" in (await server.slash(ann, "thricewise start", closed)).text
    assert (
        "Join" in (await server.slash(ann, "thricewise start", server.guild.create_voice_channel("v"))).labels
    )


async def test_commands_added_without_the_bot_give_the_invite_link(server, monkeypatch):
    monkeypatch.setattr(server.env.bot, "get_guild", lambda _: None)
    for command in ("thricewise start", "quincunx solitaire", "leaderboard"):
        answer = await server.slash(server.people[0], command)
        assert answer.private and "oauth2/authorize?client_id=" in answer.text and "scope=bot" in answer.text
    assert "Confirm" in (await server.slash(server.people[0], "forget-me")).labels


async def test_a_table_that_goes_back_and_forth_has_a_new_nonce_each_time(server):
    ann, there = server.people[0], server.guild.create_text_channel("there")
    await server.start()
    for channel in (there, server.channel, there, there):
        await server.tap(ann, await server.slash(ann, "games", channel), "Thricewise, game 1")
    nonces = [post.json["nonce"] for post in server.posts() if not post.json.get("content")]
    assert len(set(nonces)) == len(nonces) == 4
    tables = [[each for each in server.messages(place) if each.pictures] for place in (server.channel, there)]
    assert list(map(len, tables)) == [0, 1] and f"has moved to <#{there.id}>" in server.table().text


async def test_a_table_moves_only_where_every_player_can_follow(server):
    ann, ben, cho = server.people[:3]
    await server.start(people=3)
    server.guild.remove_member(cho)
    hidden = server.guild.create_text_channel(
        "x", overwrites={ben: discord.PermissionOverwrite(view_channel=False)}
    )
    for place in (hidden, await server.private_thread(ann)):
        answer = await server.tap(ann, await server.slash(ann, "games", place), "Thricewise, game 1")
        assert "Ben can't see this channel" in answer.text and not server.messages(place)
    shared = await server.private_thread(ann, ben)
    await server.tap(ann, await server.slash(ann, "games", shared), "Thricewise, game 1")
    assert server.table(shared).pictures


@direct_and_deferred
@pytest.mark.parametrize("code", [400001, 20009, 50013])
async def test_refused_pictures_become_words(server, code):
    ann, ben = server.people[:2]
    await server.start()
    server.refuse("attachment://", code)
    panel = await server.panel(ann)
    assert not panel.pictures and "Your hand" in panel.text and "refused the picture" in panel.text
    await server.move(ann, panel=panel)
    table = server.table()
    assert not table.pictures and "Your hand" not in table.text and server.awaited() == [ben]
    assert not (await server.stored(1)).posting.paused_at
    solitaire = await server.slash(ben, "quincunx solitaire")
    assert solitaire.controls("step") and not solitaire.pictures


@direct_and_deferred
async def test_an_answer_that_automod_blocks_is_explained_in_private(server):
    rude = server.member("Rude")
    server.refuse(f"Rude|<@{rude.id}>", 200000)
    answer = await server.slash(rude, "thricewise start")
    assert answer.private and "code 200000" in answer.text and "exempt my role" in answer.text
    assert not server.messages()


async def test_what_automod_keeps_from_a_channel_is_told_directly_and_stops_the_clock(server):
    ann, ben = server.people[:2]
    await server.prefer_mentions(ann, ben)
    await server.start("quincunx", at_once=False)
    [first] = server.awaited()
    second = ben if first is ann else ann
    await server.wait(5 * MINUTE)
    server.env.inject_error("*", f"/channels/{server.channel.id}/*", status=400, code=200000, times=None)
    await server.move(first)
    await server.wait(3 * DAY)
    assert "our move" in server.alerts(second.user.dm_channel)[0].text and await makers(server) == ["player"]
    assert "AutoMod blocks" in (await server.panel(second)).text
    assert "AutoMod blocks" in (await server.slash(first, "games")).text


def test_a_bad_payload_is_logged_with_its_fields_and_none_of_their_values(caplog):
    wrong = {"_errors": [{"code": "BAD", "message": 'Value "5YK" is wrong.'}]}
    body = {
        "code": 50035,
        "message": "Invalid Form Body",
        "errors": {"components": {"0": wrong}, "nonce": wrong},
    }
    errors.report("Posting", discord.HTTPException(SimpleNamespace(status=400, reason=""), body))
    [(_, level, logged)] = caplog.record_tuples
    assert (level, logged) == (logging.ERROR, "Posting: HTTP 400, code 50035 in components.0, nonce")


async def test_a_direct_channel_is_opened_once_and_again_only_if_it_is_no_longer_ours(server):
    def opened():
        return sum(each.path == "/users/@me/channels" for each in server.env.http_requests)

    ann, ben = server.people[:2]
    await server.slash(ben, "settings", notify="dm")
    await ben_awaited(server)
    await server.restart()
    await server.wait(19 * HOUR)
    assert len(server.told(ben)) >= 2 and opened() == 1
    server.sql("UPDATE direct_channels SET channel = 404")
    await server.restart()
    await server.more(ann, "Nudge")
    assert "nudge" in server.alerts(ben.user.dm_channel)[-1].text and opened() == 2


@pytest.mark.parametrize(("is_resumed", "missed", "added"), [(True, 0, 2), (True, 40, 42), (False, 0, 62)])
async def test_a_reconnection_gives_back_the_time_in_which_taps_could_fail(server, is_resumed, missed, added):
    await ben_awaited(server, pace="live")
    bot, before = server.env.bot, server.core.uptime.downtime
    with server.as_bot():
        await bot.on_shard_disconnect(0)
    await server.wait(2)
    with server.as_bot():
        if missed:
            made_at = server.env.now() - timedelta(seconds=2 + missed)
            await bot.on_interaction(SimpleNamespace(created_at=made_at, type=None))
        await (bot.on_shard_resumed if is_resumed else bot.on_shard_connect)(0)
    assert server.core.uptime.downtime - before == pytest.approx(added)
