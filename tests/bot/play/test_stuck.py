"""Nothing stays stuck."""

import asyncio
import sqlite3
import time
from contextlib import closing
from functools import partial
from random import Random

import pytest

from bot.runtime.clock import SteadyClock
from bot.runtime.process_pool import ProcessPool
from bot.store import files
from tests.bot.play import test_across_the_day
from tests.bot.play.test_across_the_day import ben_awaited, makers
from tests.bot.sim import DAY, HOUR, MINUTE, running
from tests.bot.store.test_coming_back import finished

STAND_IN = "Go on with the stand-in"


async def test_after_14_days_with_no_clock_the_others_can_hand_a_seat_to_the_stand_in(server):
    ann, ben = await ben_awaited(server, pace="none")
    await server.wait(13 * DAY)
    await server.restart(after=2 * DAY)  # which isn't charged
    panel = await server.panel(ann)
    assert (
        STAND_IN not in panel.labels
        and "isn't waiting" in (await server.tap_stale(ann, panel, "d1 standin 1")).text
    )
    await server.wait(DAY + MINUTE)
    assert (
        "reminder" in server.mentions(ben)[-1].text
        and "waited 14 days for Ben" in server.mentions(ann)[-1].text
    )
    assert STAND_IN not in (await server.panel(ben)).labels
    await server.wait(HOUR)
    alert = server.mentions(ann)[-1]
    await server.answer_alert(ann, alert, STAND_IN)
    assert (await makers(server))[:2] == ["player", "stand-in"] and server.awaited() == [ann]
    await server.answer_alert(ben, server.mentions(ben)[-1], "Take back my seat")
    assert "stand-in plays" not in server.table().text


async def test_coming_back_again_and_again_puts_that_off_for_one_holidays_length_at_most(server):
    ann, ben = await ben_awaited(server, pace="none")
    for _ in range(2):
        await server.wait(13 * DAY)
        for until in ("2 days", "off"):
            await server.slash(ben, "settings", away_until=until)
    await server.wait(2 * DAY + HOUR)
    panel = await server.panel(ann)
    assert STAND_IN in panel.labels and "no move from" in panel.text


async def test_a_deleted_channel_is_noticed_at_once_and_nobody_goes_missing_meanwhile(server):
    ann, _ = await ben_awaited(server, pace="none")
    elsewhere = server.guild.create_text_channel("elsewhere")
    await server.delete_channel(server.channel)
    await server.wait(20 * DAY)
    listing = await server.slash(ann, "games", elsewhere)
    assert "paused" in listing.text
    await server.tap(ann, listing, "Thricewise, game 1")
    assert STAND_IN not in (await server.panel(ann, elsewhere)).labels
    await server.delete_channel(elsewhere)
    await server.wait(30 * DAY + HOUR)
    assert (await server.stored(1)).closed_for == "cut off"


async def test_a_game_that_goes_on_without_its_table_is_not_closed(server):
    await server.start()
    server.env.inject_error("*", f"/channels/{server.channel.id}/*", status=400, code=200000, times=None)
    for _ in range(2):
        await server.move_unseen(1, Random(1), moves=1)
        await server.wait(24 * DAY)
        assert "as AutoMod blocks its table" in server.told(server.people[0])[-1]
    assert (await server.stored(1)).is_open


@pytest.mark.parametrize("asked_first", [True, False])
async def test_someone_missing_has_no_say_in_cancelling(server, asked_first):
    ann, ben = await ben_awaited(server, pace="none")
    await server.wait(0 if asked_first else 15 * DAY)
    await server.more(ann, "Ask to cancel")
    await server.wait(15 * DAY if asked_first else 0)
    assert "The players cancelled" in server.table().text
    assert ["has ended" in each.text for each in server.mentions(ben)] == [True]


@pytest.mark.parametrize("leaves", ["resigns", "is forgotten"])
async def test_two_ask_to_cancel_and_the_third_leaves(server, leaves):
    ann, ben, cho = server.people[:3]
    await server.start(people=3)
    for person in (ann, ben):
        await server.more(person, "Ask to cancel")
    if leaves == "resigns":
        await server.resign(cho)
    else:
        await server.tap(cho, await server.slash(cho, "forget-me"), "Confirm")
    assert "The players cancelled" in server.table().text


@pytest.mark.parametrize("solitaire", [False, True])
async def test_an_untouched_game_closes_after_90_days_and_a_warning_unless_someone_moves(server, solitaire):
    ann = server.people[0]
    await (server.slash(ann, "quincunx solitaire") if solitaire else server.start(pace="none"))
    name = "your Quincunx solitaire" if solitaire else "Thricewise against Ben"
    await server.wait(83 * DAY - HOUR)
    assert not any("closes" in words for words in server.told(ann))
    await server.wait(2 * HOUR)
    assert f"{name} closes in 7 days, unless someone moves" in server.told(ann)[-1]
    assert "This game closes" in server.table().text and "closes" in (await server.slash(ann, "games")).text
    await server.move(ann)
    assert "closes" not in server.table().text and not server.mentions(ann)
    await server.restart(after=200 * DAY)
    await server.wait(90 * DAY - HOUR)
    assert "This game closes" in server.table().text
    await server.wait(2 * HOUR)
    assert "Nobody moved for 90 days" in server.table().text and "has ended" in server.mentions(ann)[-1].text
    assert server.sql("SELECT status, act_at, post_at FROM games") == [("closed", None, None)]


@pytest.mark.parametrize("is_moved", [False, True])
async def test_a_game_whose_channel_is_gone_closes_after_30_days_and_a_direct_warning(server, is_moved):
    ann, ben = server.people[:2]
    await server.start()
    server.env.inject_error("*", f"/channels/{server.channel.id}/*", status=404, code=10003, times=None)
    await server.move(ann)
    await server.wait(23 * DAY + HOUR)
    for person in (ann, ben):
        assert (
            "closes in 7 days, as I can't post in its channel"
            in server.alerts(person.user.dm_channel)[0].text
        )
    if is_moved:
        elsewhere = server.guild.create_text_channel("elsewhere")
        await server.wait(7 * DAY - 2 * HOUR)
        await server.tap(ben, await server.slash(ben, "games", elsewhere), "Thricewise, game 1")
        await server.wait(2 * HOUR)
        assert "closes" not in server.table(elsewhere).text and not server.alerts(ann.user.dm_channel)
    else:
        await server.wait(7 * DAY)
        assert "post this game for 30 days" in server.alerts(ann.user.dm_channel)[-1].text
    assert (await server.stored(1)).is_open is is_moved


async def test_games_from_before_the_upgrade_are_warned_before_they_close(server):
    ann, _ = await ben_awaited(server, pace="none")

    def as_schema_6():
        server.sql("UPDATE seats SET since = since - ?, remind_at = NULL, ping_at = NULL", 200 * DAY)
        server.sql("UPDATE games SET act_at = NULL")
        today = server.database.rename(server.database.with_name("today.db"))
        with closing(sqlite3.connect(server.database)) as old:
            old.executescript("".join(script.read_text() for script in files.scripts()[:6]))
            old.executescript(
                f"PRAGMA user_version = 6; PRAGMA journal_mode = WAL; ATTACH '{today}' AS today"
            )
            for table in ("guilds", "members", "games", "seats", "moves"):
                sql = """SELECT name FROM pragma_table_info(?1, 'main')
                         INTERSECT SELECT name FROM pragma_table_info(?1, 'today')"""
                columns = ", ".join(name for (name,) in old.execute(sql, (table,)))
                old.executescript(f"INSERT INTO main.{table} ({columns}) SELECT {columns} FROM today.{table}")

    await server.restart(meanwhile=as_schema_6)
    await server.wait(7 * DAY - HOUR)
    assert "closes in 7 days" in server.told(ann)[-1] and STAND_IN in (await server.panel(ann)).labels
    await server.wait(2 * HOUR)
    assert not (await server.stored(1)).is_open


async def test_forgetting_frees_every_place_that_someone_held(server, monkeypatch):
    monkeypatch.setattr("bot.play.service.admission.GAMES_PER_PERSON", 4)
    monkeypatch.setattr("bot.play.service.admission.GAMES_PER_SERVER", 5)
    ann, ben = server.people[:2]
    for _ in range(2):
        await server.tap(ann, await server.slash(ann, "thricewise start"), "Leave")
        await server.slash(ann, "thricewise start", opponent=ben)
        await server.slash(ann, "quincunx solitaire")
        await server.start(people=1, computers=1)
        assert "You have 4 open games" in (await server.slash(ann, "thricewise start")).text
        await server.tap(ann, await server.slash(ann, "forget-me"), "Confirm")
        assert not server.sql("SELECT 1 FROM games WHERE status IN ('lobby', 'playing')")


BREAKS = {
    "a move": ("UPDATE moves SET move = 'x' || move", "UPDATE moves SET move = substr(move, 2)"),
    "its options": ("UPDATE games SET options = '{'", "UPDATE games SET options = '{}'"),
}


@pytest.mark.parametrize("fault", BREAKS)
async def test_a_game_that_does_not_replay_is_suspended_until_it_does(server, mod, caplog, fault):
    ann, ben, cho = server.people[:3]
    await server.start(people=3)
    await server.move(ann)
    table, panel = server.table(), await server.panel(ben)
    await server.restart(meanwhile=partial(server.sql, BREAKS[fault][0]))
    await server.wait(10 * DAY)
    assert "suspended" in server.table().text and "suspended" in server.mentions(ben)[-1].text
    answers = [await server.use(ben, panel, panel.controls("step")[0]), await server.slash(ben, "games")]
    answers += [await server.tap_stale(ben, table, f"d1 {verb} 1") for verb in ("play", "more", "resigned")]
    assert all("suspended" in each.text for each in answers)
    assert " 1** idle" in (await server.tap_stale(mod, table, "d1 opengames 0")).text
    await server.tap(cho, await server.slash(cho, "forget-me"), "Confirm")
    assert {each.getMessage()[:6] for each in caplog.records if each.levelname == "ERROR"} == {"Game 1"}
    caplog.clear()

    await server.restart(meanwhile=partial(server.sql, BREAKS[fault][1]))
    assert server.awaited() == [ben] and "due in 24 hours" in server.mentions(ben)[-1].text
    await server.move(ben)
    assert (await makers(server))[:3] == ["player", "computer", "player"]


async def test_a_game_that_never_replays_again_closes_and_its_league_ends(server, mod, caplog):
    await server.slash(mod, "league start", game="thricewise")
    for person in server.people[:3]:
        await server.tap(person, server.table(), "Join")
    await server.tap(mod, await server.tap(mod, server.table(), "Start now"), "Confirm")
    await server.start()
    await server.restart(meanwhile=partial(server.sql, BREAKS["its options"][0]))
    await server.wait(20 * DAY)
    assert server.sql("SELECT stage FROM leagues") == [("playing",)]
    await server.wait(75 * DAY)
    assert server.sql("SELECT stage FROM leagues") == [("finished",)]
    assert server.sql("SELECT DISTINCT closed_for FROM games") == [("no replay",)]
    assert all("can't be read" in each.getMessage() for each in caplog.records if each.levelname == "ERROR")
    caplog.clear()


async def test_one_persons_jobs_make_another_wait_for_one_at_most_and_never_time_out_in_the_queue():
    pool, done = ProcessPool(timeout=60), []

    async def job(owner):
        await pool.run_for(owner, partial(time.sleep, 0.005))
        done.append(owner)

    await asyncio.gather(*(job("greedy") for _ in range(50)), job("other"))
    await pool.stop()
    assert done.index("other") == 1 and len(done) == 51


async def test_hard_moves_and_reviews_are_queued_by_person_and_a_review_a_move_at_a_time(server, monkeypatch):
    owners = []

    async def run_here(_, owner, job):
        owners.append(owner)
        return job()

    monkeypatch.setattr(ProcessPool, "run_for", run_here)
    ann, ben = server.people[:2]
    await server.start(people=[ben], level="hard")
    assert owners == [ben.id]
    table = await finished(server, ann, ben, moves=8)
    await server.tap_stale(ann, server.table(), f"d1 review {table.id}")
    assert set(owners[1:]) == {ann.id} and 4 <= len(owners[1:]) <= 8  # and a second look at the doubtful


@pytest.mark.parametrize("jumps", [[-HOUR], [365 * DAY, 0], [-365 * DAY]], ids=str)
async def test_setting_the_hosts_clock_changes_nothing(tmp_path, repeatable, jumps):
    async with running(tmp_path / "games.db", clock=(host := test_across_the_day.Clock())) as server:
        ann, ben = await ben_awaited(server)
        deadline = server.sql("SELECT max(deadline) FROM seats")
        for error in jumps:
            host.skipped = error
            await server.wait(7 * HOUR)  # past the wait between nudges
            assert "Nudged" in (await server.more(ann, "Nudge")).text
            assert (await server.panel(ben)).controls("step")
        assert server.sql("SELECT max(deadline) FROM seats") == deadline and await makers(server) == [
            "player"
        ]
        await server.wait(DAY)
        assert await makers(server) == ["player", "stand-in"]


def test_discords_word_sets_the_clock_but_a_slow_answer_does_not():
    clock = SteadyClock(lambda: 1000.0)
    clock.heard(900, asked_at=time.monotonic() - 120)
    assert clock() == 1000
    for second in (5000, 300):
        clock.heard(second, asked_at=time.monotonic())
        assert clock() == pytest.approx(second, abs=3)
