"""The settings screen, and the one offer to set a time zone."""

from datetime import datetime
from zoneinfo import ZoneInfo

import pytest

from tests.bot.sim import HOUR, direct_and_deferred


async def prefs(server, person):
    return await server.core.people.prefs(person.id)


@direct_and_deferred
async def test_a_first_slow_game_offers_the_time_the_place_and_quiet_hours(server):
    ann = server.people[0]
    await server.start(pace="live")
    assert "Set my time zone" not in (await server.panel(ann)).labels
    await server.start()
    panel = await server.panel(ann)
    times = await server.tap(ann, panel, "Set my time zone")
    assert times.id != panel.id and "What time is it" in times.text
    now = f"{server.env.now().astimezone(ZoneInfo('Asia/Tokyo')):%H:%M}"
    places = await server.tap(ann, times, next(label for label in times.options if label.endswith(now)))
    quiet = await server.tap(ann, places, "Seoul")
    assert f"It is **{now}** for you" in quiet.text and quiet.id == times.id
    assert "23:00 to 08:00" in (await server.tap(ann, quiet, "Yes")).text
    saved = await prefs(server, ann)
    assert (saved.zone, saved.quiet_from, saved.quiet_to) == ("Asia/Seoul", 23 * 60, 8 * 60)
    assert "Set my time zone" not in (await server.panel(ann)).labels


async def test_the_offer_is_not_made_again(server):
    ben = server.people[1]
    await server.start()
    await server.wait(HOUR)
    assert "Set my time zone" in (await server.panel(ben)).labels
    await server.wait(HOUR)
    await server.restart()
    assert "Set my time zone" not in (await server.panel(ben)).labels
    await server.start()
    assert "Set my time zone" not in (await server.panel(ben)).labels


@direct_and_deferred
async def test_every_setting_has_a_control(server):
    ann = server.people[0]
    shown = first = await server.slash(ann, "settings")
    shown = await server.fill(ann, await server.tap(ann, shown, "Set my time zone"), "Type a place", "Mumbai")
    assert "Add am and pm" in (await server.fill(ann, shown, "Other hours", "11-8")).text
    shown = await server.fill(ann, shown, "Other hours", "midnight-7am")
    shown = await server.fill(ann, shown, "I'll be away", "2 weeks")
    for label in ("Text only", "Always by direct message", "Never", "Stop plan offers"):
        shown = await server.tap(ann, shown, label)
    saved = await prefs(server, ann)
    assert (saved.zone, saved.quiet_to, saved.notify, saved.text_only) == ("Asia/Kolkata", 420, "dm", True)
    assert (saved.confirm, saved.plan_offers) == ("never", False)
    assert shown.id == first.id and f"<t:{int(saved.away_until)}" in shown.text
    assert f"it is {server.env.now().astimezone(saved.tz):%H:%M}" in shown.text
    for label in ("I'm back", "Show pictures"):
        shown = await server.tap(ann, shown, label)
    assert "**Away:** no" in shown.text and "**Text only:** no" in shown.text


async def test_an_ambiguous_zone_is_asked_about_and_the_other_options_are_kept(server):
    ann = server.people[0]
    asked = await server.slash(ann, "settings", timezone="MST", quiet_hours="11-7am", notify="dm")
    assert asked.options == ["Denver, Colorado", "Phoenix, Arizona"] and not (await prefs(server, ann)).zone
    shown = await server.tap(ann, asked, "Phoenix")
    assert all(words in shown.text for words in ("America/Phoenix", "23:00 to 07:00", "by direct message"))
    [choice, *_] = await ann.autocomplete(server.channel, "settings", "timezone", "Seatt")
    assert choice["name"].startswith("Seattle, Washington · ") and choice["value"] == "America/Los_Angeles"


async def test_quiet_hours_without_a_zone_ask_for_one_and_do_nothing_until_then(server):
    ben = server.people[1]
    await server.until_local("UTC", 1)
    assert "What time is it" in (await server.slash(ben, "settings", quiet_hours="23-8")).text
    await server.start()
    assert server.buzzes() == [ben.id]


async def test_a_bad_option_leaves_the_good_ones_saved(server, mod):
    ann = server.people[0]
    said = (await server.slash(ann, "settings", timezone="Oslo", quiet_hours="never mind", notify="dm")).text
    assert said.startswith("⚠️ `quiet_hours` is unchanged. I can't read") and "The rest is saved" in said
    assert server.sql("SELECT zone, notify FROM users") == [("Europe/Oslo", "dm")]
    said = (
        await server.slash(mod, "server-settings", lobby_role=server.guild.default_role, threads=True)
    ).text
    assert "`lobby_role` is unchanged" in said and server.sql("SELECT threads FROM guilds") == [(1,)]


@pytest.mark.parametrize("place", ["Los Angeles", "Tokyo", "CST"])
async def test_a_holiday_that_was_set_before_the_time_zone_ends_at_midnight_there(server, place):
    ann = server.people[0]
    await server.slash(ann, "settings", away_until="15 January")
    if (shown := await server.slash(ann, "settings", timezone=place)).controls("place"):
        await server.use(ann, shown, shown.controls("place")[0])
    [(zone, until)] = server.sql("SELECT zone, away_until FROM users")
    assert f"{datetime.fromtimestamp(until, ZoneInfo(zone)):%d %B %H:%M}" == "15 January 00:00"
