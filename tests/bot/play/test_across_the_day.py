"""Clocks, the stand-in and plans, in virtual time."""

from collections import Counter
from datetime import datetime, timedelta
from random import Random
from zoneinfo import ZoneInfo

import pytest

from bot.tuning import SIMULATED
from tests.bot.shortcuts import Clock, ben_awaited, makers
from tests.bot.sim import DAY, HOUR, MINUTE, running


@pytest.mark.parametrize(
    ("pace", "present", "seconds", "pings"),
    [
        ("daily", False, 0, 1),
        ("daily", False, 17 * HOUR, 1),
        ("daily", False, DAY - 5, 2),
        ("daily", True, 55, 0),
        ("daily", True, 65, 1),
        ("daily", True, DAY - 5, 2),
        ("hours", False, 4 * HOUR - 5, 2),
        ("relaxed", False, 2 * DAY, 1),
        ("relaxed", False, 3 * DAY - 5, 2),
        ("live", False, 115, 2),
        ("live", True, 55, 0),
        ("live", True, 115, 1),
        ("none", False, 4 * DAY, 1),
    ],
)
async def test_pings_per_decision(server, pace, present, seconds, pings):
    await server.start(pace=pace)  # Ann pressed Start, so she is at the table and Ben is not
    await server.wait(seconds)
    assert Counter(server.buzzes())[server.people[0 if present else 1].id] == pings
    assert await makers(server) == [] and len(server.messages()) == 1 and "Play" in server.table().labels


async def test_players_at_the_table_are_not_pinged_and_it_is_edited_in_place(server):
    await server.start()
    table = server.table()
    await server.play_on(12)
    assert server.table().id == table.id and server.buzzes() == [server.people[1].id]


async def test_reminder_and_deadline_survive_restarts_and_fire_once(server):
    _, ben = await ben_awaited(server)
    for _ in range(3):
        await server.wait(8 * HOUR - 20)
        await server.restart()
    assert server.buzzes().count(ben.id) == 2 and await makers(server) == ["player"]
    await server.wait(2 * MINUTE)
    await server.restart()
    assert await makers(server) == ["player", "stand-in"]
    assert "The stand-in moved for" in server.table().text


@pytest.mark.real_waits
async def test_a_move_and_its_deadline_at_the_same_instant_give_one_move(tmp_path, repeatable):
    async with running(tmp_path / "games.db", clock=(clock := Clock())) as server:
        _, ben = await ben_awaited(server)
        panel = await server.panel(ben)
        clock.skip(server, DAY)
        with server.as_bot():
            server.core.scheduler.wake()
        await server.at_once((ben, panel, panel.controls("step")[0][1]))
        assert len(await makers(server)) == 2


@pytest.mark.parametrize("game", ["thricewise", "quincunx"])
async def test_a_game_with_one_player_absent_throughout_ends_within_ten_days(server, game):
    await server.start(game, 3, **({"rounds": 1} if game == "quincunx" else {}))
    cho, began = server.people[2], server.env.now()
    while "Rematch" not in server.table().labels:
        await server.move_unseen(1, Random(1), 200, people=server.people[:2])
        await server.wait(6 * HOUR)
        assert server.env.now() - began < timedelta(days=10)
    said = " ".join(server.told(cho))
    assert [said.count(words) for words in ("reminder", "moved for you", "has your seat")] == [2, 1, 1]
    table = await server.stored(1)
    result = table.results[table.names.index("Cho")]
    assert result.rating_after <= result.rating_before


async def test_a_seat_is_taken_back_with_one_tap_and_a_recap(server):
    ann, ben = await ben_awaited(server)
    while "Take back my seat" not in (await server.play_on(3, absent=[ben])).labels:
        await server.wait(DAY if server.awaited() == [ben] else 0)
    assert "already yours" in (await server.tap(ann, server.table(), "Take back my seat")).text
    panel = await server.tap(ben, server.table(), "Take back my seat")
    assert "Welcome back" in panel.text and "The stand-in moved for" in panel.text
    stood_in = (await makers(server)).count("stand-in")
    await server.play_on(8)
    assert (await makers(server)).count("stand-in") == stood_in
    assert "Take back my seat" not in server.table().labels


async def test_a_game_that_everyone_has_left_is_closed_unrated(server):
    await server.start(pace="live")
    await server.wait(15 * MINUTE)
    assert "Everyone has left" in server.table().text and (await server.stored(1)).results == ()


async def test_a_turn_that_just_misses_a_digest_leaves_time_after_the_next(server):
    await server.slash(server.people[1], "settings", notify="digest")
    await server.until_local("UTC", 9)
    await server.wait(2 * MINUTE)
    await ben_awaited(server)
    await server.wait(DAY + 11 * HOUR)
    assert await makers(server) == ["player"]


async def test_while_nothing_can_be_saved_nobody_is_nagged_or_charged(server, caplog):
    _, ben = await ben_awaited(server)

    async def set_read_only(value):
        async with server.core.database.session() as session:
            await session.all(f"PRAGMA query_only = {value}")

    await server.wait(17 * HOUR)
    await set_read_only(1)
    await server.wait(9 * HOUR)
    await set_read_only(0)
    await server.wait(5 * HOUR)
    assert server.buzzes().count(ben.id) == 2 and len(server.messages()) == 1
    assert await makers(server) == ["player"]
    await server.wait(3 * HOUR)
    assert await makers(server) == ["player", "stand-in"]
    caplog.clear()


@pytest.mark.parametrize("pulse", [True, False])
async def test_the_pulse_keeps_time_in_which_the_machine_slept_off_the_clock(tmp_path, repeatable, pulse):
    async with running(tmp_path / "games.db", SIMULATED._replace(pulse=pulse), clock := Clock()) as server:
        await ben_awaited(server, pace="live")
        await server.wait(MINUTE)
        clock.skip(server, HOUR)
        await server.wait(MINUTE - 5 if pulse else MINUTE + 5)
        assert ("stand-in" in await makers(server)) is not pulse
        await server.wait(20)
        assert "stand-in" in await makers(server)


async def test_a_pause_is_not_credited_to_a_turn_that_began_after_it(server):
    ann, ben = server.people[:2]
    await server.start(pace="live")
    server.env.inject_error("*", "/channels/*", status=403, code=50013, times=None)
    await server.move(ann)
    await server.wait(2 * DAY)
    await server.move(ben)
    server.env.backend.faults.clear()
    for person in (ann, ben):
        await server.panel(person)
    await server.wait(2 * MINUTE + 1)
    assert "stand-in" in await makers(server)


async def test_in_quiet_hours_no_ping_is_sent_and_the_clock_stops(server):
    ben, zone = server.people[1], "Asia/Singapore"
    await server.slash(ben, "settings", timezone="singapore", quiet_hours="11pm-8am")
    await server.until_local(zone, 23)
    await ben_awaited(server, pace="hours")
    await server.wait(9 * HOUR - 3 * MINUTE - 5)
    assert ben.id not in server.buzzes()
    await server.wait(10)
    assert server.buzzes() == [ben.id]
    deadline = (await server.stored(1)).seats[(await server.stored(1)).people[ben.id]].wait.deadline
    assert f"{datetime.fromtimestamp(deadline, ZoneInfo(zone)):%H:%M}" == "12:00"
    assert f"<t:{int(deadline)}:R>" in server.table().text


async def test_text_only_leaves_pictures_out_and_the_board_in(server):
    ann = server.people[0]
    await server.slash(ann, "settings", text_only=True)
    await server.start()
    panel = await server.panel(ann)
    assert not panel.pictures and "e5: " in panel.text and "Your hand" in panel.text
    await server.restart()
    assert not (await server.panel(ann)).pictures and (await server.panel(server.people[1])).pictures


async def test_a_nudge_pings_once_and_then_cools_down(server):
    ann, ben = await ben_awaited(server)

    async def nudge(person):
        return await server.tap(person, await server.tap(person, server.table(), "More"), "Nudge")

    assert "nobody to nudge" in (await nudge(ben)).text
    await server.wait(2 * MINUTE)
    await nudge(ann)
    assert "not long ago" in (await nudge(ann)).text
    assert server.buzzes() == [ben.id, ben.id] and "A nudge" in server.standing(ben)[0].text


async def test_all_players_together_or_a_manager_may_cancel(server):
    await server.start()
    for person, expected in zip(server.people, ("asked to cancel", "players cancelled"), strict=False):
        await server.tap(person, await server.tap(person, server.table(), "More"), "Ask to cancel")
        assert expected in server.table().text
    await server.start()
    mod = server.member("Mod", manage_guild=True)
    question = await server.tap(mod, await server.tap(mod, server.table(), "More"), "Cancel as manager")
    await server.tap(mod, question, "Confirm")
    assert "manager cancelled" in server.table().text


async def test_games_lists_mine_by_deadline_and_the_panel_offers_the_next(server):
    ann = server.people[0]
    await ben_awaited(server)
    await server.start(pace="relaxed")
    await server.start(pace="hours")
    listing = await server.slash(ann, "games")
    assert listing.labels == ["Play Thricewise 3", "Play Thricewise 2", "Play Thricewise 1"]
    panel = await server.move(ann, panel=await server.tap(ann, listing, "Play Thricewise 3"))
    assert (await server.tap(ann, panel, "Next game")).controls("step")[0][1].split()[2] == "2"


async def test_downtime_is_not_charged(server):
    await ben_awaited(server)
    await server.wait(20 * HOUR)
    await server.restart(after=3 * DAY)
    await server.wait(4 * HOUR - MINUTE)
    assert await makers(server) == ["player"]
    await server.wait(HOUR + 2 * MINUTE)
    assert await makers(server) == ["player", "stand-in"]


async def test_a_channel_that_refuses_stops_the_clock_and_the_table_can_move(server):
    ann, ben = server.people[:2]
    await server.start()
    server.env.inject_error("*", f"/channels/{server.channel.id}/*", status=403, code=50001, times=None)
    await server.move(ann)
    requests = len(server.env.http_requests)
    await server.wait(3 * DAY)
    assert await makers(server) == ["player"] and len(server.env.http_requests) - requests < 20
    elsewhere = server.guild.create_text_channel("elsewhere")
    listing = await server.slash(ben, "games", elsewhere)
    assert "paused" in listing.text
    await server.tap(ben, listing, "Thricewise, game 1")
    assert server.awaited(server.table(elsewhere)) == [ben]
    await server.wait(DAY - MINUTE)
    assert await makers(server) == ["player"]
    await server.wait(2 * MINUTE)
    assert await makers(server) == ["player", "stand-in"]


@pytest.mark.parametrize(("status", "code"), [(404, 10008), (400, 50083), (429, 30046)])
async def test_a_table_that_cant_be_edited_is_posted_again(server, status, code):
    await server.start()
    old = server.table()
    server.env.inject_error("PATCH", "/channels/*", status=status, code=code)
    await server.move(server.people[0])
    assert server.table().id != old.id and server.awaited() == [server.people[1]]


async def test_a_thread_per_game_and_the_default_pace(server):
    ann, mod = server.people[0], server.member("Mod", manage_guild=True)
    settings = await server.slash(mod, "server-settings", threads=True, pace="hours")
    assert "**Default pace:** hours, 4 hours a move" in settings.text
    await server.start()
    [thread] = server.channel.threads
    assert f"<#{thread.id}>" in server.table().text
    assert "4 hours a move" in (await server.tap(ann, server.table(thread), "More")).text
    await server.move(ann, panel=await server.panel(ann, thread))
    assert server.awaited(server.table(thread)) == [server.people[1]]
    server.env.inject_error("POST", "/channels/*/threads", status=400, code=160006)
    await server.start()
    assert server.awaited() and len(server.channel.threads) == 1


async def test_the_turn_follows_the_daylight(server):
    zones = ("America/Los_Angeles", "Asia/Singapore", "Europe/London", "America/Sao_Paulo")
    for person, zone in zip(server.people, zones, strict=False):
        await server.slash(person, "settings", timezone=zone)
    for _ in range(4):
        names = (await server.stored(await server.start(people=4))).names
        assert "Ben Cho Dev Ann" in " ".join(names * 2)
