"""Blocks, namesakes, settings, rematches, resigning and being forgotten."""

import asyncio
import re
from datetime import datetime
from random import Random
from zoneinfo import ZoneInfo

import pytest

from bot.cli import main
from bot.features.review.replay import export_screen
from bot.play.screens.table import table_screen
from bot.play.service.departures import Departures
from bot.text import clean_name, defused, short_name, told_apart
from render.text import drawable
from rules.registry import GAMES
from tests.bot.features.leagues.test_leagues import begun
from tests.bot.play.test_across_the_day import makers
from tests.bot.sim import DAY, HOUR, MINUTE
from tests.bot.store.test_coming_back import dump, finished
from tests.released.test_released import upgraded

NOT_NOW = "Ben can't be invited just now."


async def ended(server, people):
    """The table of a game that they have all played."""
    game_id = await server.start(people=people)
    while (await server.stored(game_id)).is_open:
        await server.move_unseen(game_id, Random(1), 200)
    return server.table()


async def test_a_block_stops_challenges_and_rematches_without_saying_why_until_it_is_lifted(server):
    ann, ben, cho = server.people[:3]
    result = await ended(server, [ann, ben])
    lobbies = [await server.slash(ann, f"{game} start", opponent=ben) for game in ("quincunx", "ziggurat")]
    await server.wait(2 * MINUTE)
    assert "can no longer invite you" in (await server.tap(ben, server.mentions(ben)[-1], "Block")).text
    assert not any("invited" in server.again(each).text for each in lobbies)
    await server.wait(2 * DAY)
    since = len(server.env.http_requests)
    assert (await server.slash(ann, "thricewise start", opponent=ben)).text == NOT_NOW
    assert (await server.tap(ann, result, "Rematch")).text == NOT_NOW
    assert not server.told(ben, since) and "lock" not in "".join(server.told(ann))
    assert "Ben is invited" in (await server.slash(cho, "thricewise start", opponent=ben)).text
    await server.tap(ann, await server.slash(ann, "forget-me"), "Confirm")
    assert (await server.slash(ann, "thricewise start", opponent=ben)).text == NOT_NOW
    settings = await server.slash(ben, "settings")
    assert f"**Blocked:** <@{ann.id}>" in settings.text
    assert "Blocked" not in (await server.use(ben, settings, settings.controls("unblock")[0])).text
    assert "Ben is invited" in (await server.slash(ann, "thricewise start", opponent=ben)).text
    assert "no invitation" in (await server.tap(cho, server.table(), "Block")).text


async def test_invitations_can_be_turned_off(server):
    ann, ben = server.people[:2]
    settings = await server.slash(ben, "settings", invitations=False)
    assert (await server.invite(ann, await server.slash(ann, "thricewise start"), ben)).text == NOT_NOW
    assert "**Invitations:** yes" in (await server.tap(ben, settings, "Allow invitations")).text
    assert "Ben is invited" in (await server.invite(ann, server.table(), ben)).text


@pytest.mark.parametrize("obstacle", ["barred", "left", "declined", "blocks"])
async def test_a_rematch_invites_those_whom_it_can(server, mod, obstacle):
    ann, ben, cho = server.people[:3]
    result = await ended(server, [ann, ben, cho])
    if obstacle == "barred":
        await server.tap_stale(mod, result, f"d1 barred {ben.id} 1")
    elif obstacle == "left":
        server.guild.remove_member(ben)
    else:
        lobby = await server.slash(ann, "quincunx start", opponent=ben)
        await server.tap(ben, lobby, "Decline" if obstacle == "declined" else "Block")
    lobby = await server.tap(ann, result, "Rematch")
    assert "Cho is invited" in lobby.text and "Ben" not in lobby.text
    if obstacle == "declined":
        await server.tap(ben, result, "Rematch")
        assert "👤 **Ben**" in server.again(lobby).text


async def test_two_people_with_one_name_are_told_apart_everywhere(server, lettering):
    ann, ben, cho = server.people[:3]
    for person in (ann, ben):
        server.rename(person, "Alex")
    lobby = await server.slash(ann, "thricewise start", opponent=ben)
    assert "**Alex (Ann)**" in lobby.text and "Alex (Ben) is invited" in lobby.text
    await server.wait(2 * MINUTE)
    assert "Alex (Ann) invites you" in server.told(ben)[-1]
    await server.tap(ben, lobby, "Join")
    table = await server.stored(1)
    [picture] = table_screen(table, await server.tables.moment(table)).pictures
    assert {"Alex (Ann)", "Alex (Ben)"} <= {words for words, *_ in lettering(picture.draw)}
    await server.move_unseen(1, Random(1), 44)
    await server.resign(ben)
    assert "**Alex (Ann)** wins" in server.table().text
    rows = (await server.slash(cho, "leaderboard")).rows
    assert [row.partition(":")[0] for row in rows] == ["1. Alex (Ann)", "2. Alex (Ben)"]
    assert "against Alex (Ben)" in (await server.slash(ann, "history")).text
    await server.start(people=[cho, ben])
    assert "with Alex (Ben)" in (await server.slash(cho, "games")).text


@pytest.mark.parametrize(
    ("people", "shown"),
    [
        ([("Alex", "a"), ("Ben", "b")], ["Alex", "Ben"]),
        ([("Alex", "a"), ("alex 🔥", "b")], ["Alex (a)", "alex 🔥 (b)"]),
        ([("Computer", "a"), ("Computer", "")], ["Computer (a)", "Computer"]),
        ([("A", "a"), ("A", "b"), ("A (a)", "c")], ["A (a)", "A (b)", "A (a) (c)"]),
        (
            [("Alexander the Great", "a"), ("Alexander the Grey", "b")],
            ["Alexander the G… (a)", "Alexander the G… (b)"],
        ),
    ],
)
def test_a_username_is_added_only_where_names_could_be_confused(people, shown):
    assert [short_name(each) for each in told_apart(tuple(people))] == shown


@pytest.mark.parametrize(
    "name", ["علی\u200cرضا", "👩\u200d💻 Jo", "🏴\U000e0067\U000e0062\U000e0073\U000e007f Jo"]
)
def test_joiners_stay_in_a_name(name):
    assert clean_name(f"\u202e{name}\u200b") == name and clean_name("\u200d\u200c") == "Player"
    assert drawable("Jo\u200cAnn") == "JoAnn"


async def test_a_lock_screen_gets_no_backslashes_and_a_name_still_cannot_format(server):
    ann, ben = server.people[:2]
    server.rename(ann, "jo_anne-b")
    await server.slash(ben, "settings", notify="dm")
    await server.slash(ann, "thricewise start", opponent=ben)
    assert server.told(ben)[-1].startswith("jo_anne-b invites you")
    for typed in ("_a_", "__a__", "é_a_é", "**a**", "`a`", "||a||", "~~a~~", "[a](b)", "a\\"):
        assert not re.search(r"[\\*_~|`\[\]]", defused(typed))
    assert all(defused(typed)[0] == "\u200b" for typed in ("# a", "- a", "> a", "1. a"))


async def test_taking_one_seat_back_leaves_the_holiday_in_the_other_games(server):
    ann, ben, cho = server.people[:3]
    await server.slash(ben, "settings", away_until="10 days")
    await server.start(people=[cho, ben])
    await server.move(cho)
    await server.start()
    await server.tap(ann, await server.move(ann), "Go on")
    assert "still away" in (await server.tap(ben, server.table(), "Take back my seat")).text
    await server.play_on(absent=[ben])
    assert "due" in server.table().text and "away" not in server.table().text
    await server.wait(5 * DAY)
    assert await makers(server, 1) == ["player"]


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


@pytest.mark.parametrize("name", GAMES)
async def test_resigning_against_several_computers_is_a_loss(server, name, tmp_path, capsys):
    ann = server.people[0]
    await server.start(name, people=1, computers=2)
    await server.move_unseen(1, Random(1), 3)
    question = await server.more(ann, "Resign")
    assert "The game ends, and you lose it" in question.text
    await server.tap(ann, question, "Confirm")
    assert re.search(r"3rd . \*\*Ann\*\* .* resigned", server.table().text) and "🏆" in server.table().text
    assert ", resigned" in (await server.slash(ann, "history")).text
    assert "won 0 of 1" in (await server.slash(ann, "stats")).text
    (record := tmp_path / "game.json").write_bytes(export_screen(await server.stored(1)).parts[-1].content)
    assert main(["replay", str(record)]) == 0 and "resigned.\nGame over. Won by" in capsys.readouterr().out


async def test_a_forgotten_name_leaves_every_message_that_the_bot_keeps(server, mod):
    ann, ben = server.people[:2]
    zed = server.member("Zebedee")
    await server.slash(ben, "settings", notify="dm")
    await ended(server, [zed, ann])
    await server.delete(await ended(server, [zed, ann]))
    await server.tap(zed, await server.slash(ben, "quincunx start", opponent=zed), "Decline")
    await server.start(people=[zed, ann, ben])
    await begun(server, mod, [zed, ann, ben], "centrifuge")
    await server.wait(HOUR)

    def naming():
        shown = [*server.messages(), *server.alerts(), *server.alerts(ben.user.dm_channel)]
        return [each for each in shown if "Zebedee" in f"{each}{each.rows}"]

    assert len(naming()) >= 8
    posts = len(server.messages())
    direct = server.answer(await zed.user.slash("forget-me"))
    await server.tap(zed.user, direct, "Confirm")
    await server.wait(HOUR)
    assert naming() == [] and len(server.messages()) == posts and not server.standing(zed)


async def test_a_forgotten_name_leaves_an_archived_thread(server, mod):
    zed = server.member("Zebedee")
    await server.slash(mod, "server-settings", threads=True)
    await ended(server, [zed, server.people[0]])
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


@pytest.mark.usefixtures("repeatable")
async def test_the_upgrade_gives_a_computer_a_seat_that_had_nobody(tmp_path, caplog):
    emptied = "UPDATE seats SET user = NULL, alias = -5, name = 'Anonymous' WHERE (game_id, seat) = (42, 0)"
    async with upgraded("1106193", tmp_path, emptied) as server:
        await server.wait(2 * DAY)
        table = await server.stored(42)
    assert table.seats[0].level and "computer" in [entry.by for entry in table.log]
    assert "LeftItsRowDue" not in caplog.text
    caplog.clear()
