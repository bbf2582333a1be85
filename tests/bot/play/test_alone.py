"""A game with only computers: private, unhurried, and playable in a direct message."""

from random import Random

import pytest

from bot.play.model import lobby
from bot.play.model.seat import Seat
from render import scoreboard
from rules.computer import Level
from rules.registry import GAMES
from tests.bot import seeded
from tests.bot.sim import DAY, HOUR, MINUTE, Server, direct_and_deferred


@direct_and_deferred
@pytest.mark.parametrize("way", ["lobby", "start", "full", "solitaire", "direct"])
async def test_ten_days_bring_no_public_message_and_no_alert_and_the_game_still_waits(server, way):
    ann = server.people[0]
    await server.slash(ann, "settings", notify="digest" if way == "start" else "mention")
    if way == "lobby":
        await server.tap(ann, await server.slash(ann, "thricewise start", pace="live"), "Play the computer")
    elif way == "start":
        await server.start("ziggurat", people=1, computers=1, pace="hours")
    elif way == "full":
        await server.slash(ann, "quincunx start", computers=3)
    else:
        await (
            server.direct(ann, "centrifuge start")
            if way == "direct"
            else server.slash(ann, "quincunx solitaire")
        )
    await server.move_unseen(1, Random(1), 2)
    before = await server.stored(1)
    await server.wait(10 * DAY)
    assert server.latest(server.channel, 5) == [] and server.posts() == []
    await server.wait(200 * DAY)
    assert (await server.stored(1)).log == before.log and server.posts() == []
    assert server.sql("SELECT status, act_at, post_at FROM games") == [("playing", None, None)]
    games = await server.direct(ann, "games")
    assert "**your move**" in games.text and "due" not in games.text
    assert (await server.tap(ann, games, "Play")).controls("step", "confirm", "continue")


async def test_a_lobby_that_cannot_be_deleted_at_once_goes_later_and_stops_nothing(server):
    ann = server.people[0]
    shown = await server.slash(ann, "thricewise start")
    server.env.inject_error("DELETE", "/channels/*", status=503, code=0, times=8)
    panel = await server.move(ann, panel=await server.tap(ann, shown, "Play the computer"))
    assert "⚠️" not in panel.text and "paused" not in (await server.slash(ann, "games")).text
    await server.restart()
    await server.wait(DAY)
    assert server.messages() == [] and server.sql("SELECT post_at, old_message FROM games") == [(None, None)]


async def test_a_lobbys_call_for_players_goes_with_it(server):
    ann, mod = server.people[0], server.member("Mod", manage_guild=True)
    await server.slash(
        mod, "server-settings", lobby_role=server.guild.create_role("Players", mentionable=True)
    )
    shown = await server.slash(ann, "thricewise start")
    await server.wait(2 * MINUTE)
    assert len(server.alerts()) == 1
    await server.tap(ann, shown, "Play the computer")
    await server.wait(MINUTE)
    assert server.latest(server.channel, 5) == []


async def test_a_result_is_its_players_own_until_they_share_it(server):
    ann, ben, *_ = server.people
    await server.start(people=1, computers=1, level="easy")
    anchor = await server.slash(ben, "games")
    for words in "more 1", "words 1", "log 1 0":
        assert "not playing" in (await server.tap_stale(ben, anchor, f"d1 {words}")).text
    await server.play_out(1)
    assert "no finished games" in (await server.slash(ben, "history", player=ann)).text
    assert "hasn't finished a game" in (await server.slash(ben, "stats", player=ann)).text
    for words in "past 1", "replay 1 0 x", "export 1", "film 1", "seen 1", "shared 1":
        assert "played privately" in (await server.tap_stale(ben, anchor, f"d1 {words}")).text

    past = await server.tap(ann, await server.slash(ann, "history"), "Thricewise 1")
    assert server.messages() == []
    await server.tap(ann, past, "Share")
    assert "already shared" in (await server.tap(ann, past, "Share")).text
    [shared] = server.messages()
    assert "shared by Ann" in shared.text and "🏆" in shared.text and server.buzzes() == []
    assert (await server.tap(ben, shared, "Replay")).pictures
    assert "Thricewise 1" in (await server.slash(ben, "history", player=ann)).text
    assert "Only its player" in (await server.tap_stale(ben, anchor, "d1 shared 1")).text
    assert (await server.tap(ben, shared, "Play the computer")).private
    assert (await server.stored(2)).names in (("Ben", "Easy"), ("Easy", "Ben"))


@pytest.mark.real_waits
async def test_a_double_tap_deals_one_game(server):
    ann = server.people[0]
    await server.start(people=1, computers=1)
    result = await server.resign_alone(ann)
    [(_, rematch, _)] = result.controls("rematch")
    answers = await server.at_once((ann, result, rematch), (ann, result, rematch))
    assert all(each.controls("step") for each in answers) and len(server.sql("SELECT id FROM games")) == 2


@direct_and_deferred
async def test_a_whole_game_by_direct_message_and_all_that_follows_it(server):
    ann, ben, *_ = server.people
    panel, rng = await server.direct(ann, "thricewise start", level="easy"), Random(1)
    while "Rematch" not in panel.labels:
        panel = await server.move(ann.user, rng, panel)
    assert "Share" not in panel.labels and server.posts() == []
    await server.restart()
    assert "You chose as well as the hard computer" in (await server.tap(ann, panel, "Review")).text
    past = await server.tap(ann, await server.direct(ann, "history"), "Thricewise 1")
    assert (await server.tap(ann, past, "Replay")).pictures
    assert "easy: won" in (await server.direct(ann, "stats")).text
    assert "ladder" in (await server.slash(ann, "stats")).text
    assert (await server.tap(ann, panel, "Rematch")).controls("step")

    # To everyone else it doesn't exist.
    assert (
        "no longer exists"
        in (await server.tap_stale(ben.user, await server.direct(ben, "help"), "d1 past 1")).text
    )
    assert "only your own" in (await server.direct(ben, "history", player=ann)).text
    assert "only your own" in (await server.direct(ben, "stats", player=ann)).text
    assert "no open games" in (await server.direct(ben, "games")).text
    await server.wait(40 * DAY)
    assert len(server.sql("SELECT id FROM games")) == 2  # no server's removal takes them


async def test_what_needs_a_server_says_so_in_a_direct_message_and_the_rest_works(server):
    ann, ben, *_ = server.people
    assert "in a server" in (await server.direct(ann, "ziggurat start", opponent=ben)).text
    assert (
        "That makes no game" in (await server.direct(ann, "centrifuge start", teams=True, computers=2)).text
    )
    assert server.sql("SELECT id FROM games") == []
    assert "Ziggurat 1/" in (await server.direct(ann, "ziggurat rules")).text
    assert (await server.tap(ann, await server.direct(ann, "help"), "Start Centrifuge")).pictures
    assert len((await server.stored(1)).seats) == 3
    assert (await server.direct(ann, "quincunx solitaire")).controls("step")
    assert (await server.direct(ann, "card", name="soldier")).pictures


async def test_history_in_a_direct_message_has_every_servers_games(server):
    ann = server.people[0]
    other = Server(server.env, server.database, "Other")
    there = other.guild.add_member(ann.user)
    await server.env.settle(idle=0.001)
    for place, person in (server, ann), (other, there):
        await place.start(people=[person], computers=1)
        await place.resign_alone(person)
        await server.wait(HOUR)
    assert (await server.direct(ann, "history")).options == ["Thricewise 2", "Thricewise 1"]
    assert (await server.slash(ann, "history")).options == ["Thricewise 1"]


@pytest.mark.parametrize("level", Level)
@pytest.mark.parametrize("name", GAMES)
def test_computers_names_tell_them_apart_and_are_drawn_whole(name, level, monkeypatch):
    drawn = []
    monkeypatch.setattr(
        scoreboard,
        "shortened",
        lambda *how, cut=scoreboard.shortened: drawn.append((how[0], cut(*how))) or drawn[-1][1],
    )
    for players in GAMES[name].players[1:]:
        *_, late, _ = seeded.positions(name, players, 1)
        table = seeded.table_at(late)
        for seat in range(1, players):
            table = table.with_seat(seat, Seat("", level=level if seat > 1 else Level.NORMAL))
        table = lobby.with_names(table)
        assert len(set(table.names)) == players
        seeded.panel(table, 0).pictures[0].draw()
    assert drawn and [pair for pair in drawn if pair[0] != pair[1]] == []


async def test_someone_who_is_barred_cannot_share_and_someone_who_left_keeps_their_own_games(server):
    ann = server.people[0]
    await server.start(people=1, computers=1)
    result = await server.resign_alone(ann)
    with server.as_bot():
        await server.core.roster.set_barred(server.guild.id, ann.id, True)
    assert "barred" in (await server.tap(ann, result, "Share")).text and server.messages() == []
    server.guild.remove_member(ann)
    past = await server.tap(ann, await server.direct(ann, "history"), "Thricewise 1")
    assert (await server.tap(ann, past, "Replay")).pictures


async def test_a_game_begun_by_direct_message_is_in_its_players_lists_in_a_server_too(server):
    ann, ben, *_ = server.people
    await server.direct(ann, "thricewise start")
    assert (await server.tap(ann, await server.slash(ann, "games"), "Play")).controls("step")
    await server.play_out(1)
    assert (await server.slash(ann, "history")).options == ["Thricewise 1"]
    assert (await server.slash(ben, "history", player=ann)).options == []
