"""Nothing stays stuck."""

from functools import partial
from random import Random

import pytest

from tests.bot.shortcuts import ben_awaited, makers
from tests.bot.sim import DAY, HOUR, MINUTE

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
        "reminder" in server.standing(ben)[-1].text
        and "waited 14 days for Ben" in server.standing(ann)[-1].text
    )
    assert STAND_IN not in (await server.panel(ben)).labels
    await server.wait(HOUR)
    alert = server.standing(ann)[-1]
    await server.tap(ann, alert, STAND_IN)
    assert (await makers(server))[:2] == ["player", "stand-in"] and server.awaited() == [ann]
    await server.tap(ben, server.standing(ben)[-1], "Take back my seat")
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
    assert ["has ended" in each.text for each in server.standing(ben)] == [True]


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


async def test_an_untouched_game_closes_after_90_days_and_a_warning_unless_someone_moves(server):
    ann = server.people[0]
    await server.start(pace="none")
    await server.wait(83 * DAY - HOUR)
    assert not any("closes" in words for words in server.told(ann))
    await server.wait(2 * HOUR)
    assert "Thricewise against Ben closes in 7 days, unless someone moves" in server.told(ann)[-1]
    assert "This game closes" in server.table().text and "closes" in (await server.slash(ann, "games")).text
    await server.move(ann)
    assert "closes" not in server.table().text and not server.standing(ann)
    await server.restart(after=200 * DAY)
    await server.wait(90 * DAY - HOUR)
    assert "This game closes" in server.table().text
    await server.wait(2 * HOUR)
    assert "Nobody moved for 90 days" in server.table().text and "has ended" in server.standing(ann)[-1].text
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
            in server.alerts(person.user.dm_channel)[-1].text
        )
    if is_moved:
        elsewhere = server.guild.create_text_channel("elsewhere")
        await server.wait(7 * DAY - 2 * HOUR)
        await server.tap(ben, await server.slash(ben, "games", elsewhere), "Thricewise, game 1")
        await server.wait(2 * HOUR)
        assert "closes" not in server.table(elsewhere).text and "closes" not in str(server.standing(ann))
    else:
        await server.wait(7 * DAY)
        assert "post this game for 30 days" in server.alerts(ann.user.dm_channel)[-1].text
    assert (await server.stored(1)).is_open is is_moved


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
    assert "suspended" in server.table().text and "suspended" in server.standing(ben)[-1].text
    answers = [await server.use(ben, panel, panel.controls("step")[0]), await server.slash(ben, "games")]
    answers += [await server.tap_stale(ben, table, f"d1 {verb} 1") for verb in ("play", "more", "resigned")]
    assert all("suspended" in each.text for each in answers)
    assert " 1** idle" in (await server.tap_stale(mod, table, "d1 opengames 0")).text
    await server.tap(cho, await server.slash(cho, "forget-me"), "Confirm")
    assert {each.getMessage()[:6] for each in caplog.records if each.levelname == "ERROR"} == {"Game 1"}
    caplog.clear()

    await server.restart(meanwhile=partial(server.sql, BREAKS[fault][1]))
    assert server.awaited() == [ben] and "due in 24 hours" in server.standing(ben)[-1].text
    await server.move(ben)
    assert (await makers(server))[:3] == ["player", "computer", "player"]


async def test_a_game_that_never_replays_again_closes(server, caplog):
    await server.start()
    await server.restart(meanwhile=partial(server.sql, BREAKS["its options"][0]))
    await server.wait(95 * DAY)
    assert server.sql("SELECT closed_for FROM games") == [("no replay",)]
    errors = [each.getMessage() for each in caplog.records if each.levelname == "ERROR"]
    assert errors and all("can't be read" in each for each in errors)
    caplog.clear()
