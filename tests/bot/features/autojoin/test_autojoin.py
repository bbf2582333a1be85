"""Standing challenges."""

import re
from random import Random

import discord

from bot.play.model.pace import Pace
from tests.bot.features.removable import assert_few_files_mention
from tests.bot.shortcuts import dump, finished, played_out
from tests.bot.sim import DAY, HOUR, MINUTE, is_silent


async def ask(server, *people, games=1, name="thricewise", channel=None):
    for person in people:
        answer = await server.slash(person, f"{name} autojoin", channel, games=games)
    return answer


def pairs(server, status="playing"):
    """Of the games that the bot started, in order."""
    sql = """SELECT group_concat(name) FROM games JOIN seats ON game_id = id
             WHERE host IS NULL AND ? IN ('', status) GROUP BY id"""
    return [" ".join(sorted(names.split(","))) for (names,) in server.sql(sql, status)]


def pauses(server, person):
    """Each that they were told of, in a new message or by an edit."""
    path = f"/channels/{person.user.dm_channel.id}/messages"
    sent = (
        each.json["content"] for each in server.env.http_requests if each.path.startswith(path) and each.json
    )
    return list(dict.fromkeys(re.findall(r"autojoin.*? is paused, ([^.]*)", " ".join(sent))))


async def resign_all(server, person):
    for (game_id,) in server.sql("SELECT game_id FROM seats WHERE user = ? AND open", person.id):
        await server.tap_stale(person, await server.slash(person, "help"), f"d1 resigned {game_id}")


async def test_it_keeps_people_in_their_games_at_the_servers_pace_until_turned_off(server, mod):
    ann, ben, cho = server.people[:3]
    await server.slash(mod, "server-settings", pace="relaxed")
    assert "Nobody else here" in (await ask(server, ann, games=2, name="quincunx")).text
    await ask(server, cho)
    await server.wait(DAY)
    shown = await ask(server, ben, games=3, name="quincunx")
    assert "**3 games of Quincunx**" in shown.text and "1 other here" in shown.text and not pairs(server)
    await server.wait(HOUR)
    assert pairs(server) == ["Ann Ben"] * 2 and len(server.messages()) == 2
    table = await server.stored(1)
    assert table.pace is Pace.RELAXED and table.position.setup.at_once and len(server.buzzes()) == 2
    assert all(is_silent(each) for each in server.posts() if str(server.channel.id) in each.path)
    await server.play_out(1)
    assert (await server.stored(1)).results[0].rating_after
    games = await server.slash(ann, "games")
    await server.wait(HOUR)
    assert pairs(server) == ["Ann Ben"] * 2 and "keeping you in 2 games" in games.text
    assert "It is off" in (await server.tap(ann, games, "Turn off")).text
    await resign_all(server, ben)
    await server.wait(DAY)
    assert not pairs(server) and "autojoin" not in (await server.slash(ann, "games")).text


async def test_a_result_offers_it_with_one_tap_which_can_be_taken_back(server, mod):
    ann, ben, cho = server.people[:3]
    await server.slash(mod, "server-settings", threads=True, pace="live")
    await played_out(server, [ann, ben])
    [thread] = server.channel.threads
    await server.tap(ann, server.table(thread), "Keep me playing")
    shown = await server.tap(cho, server.table(), "Keep me playing")
    await server.wait(MINUTE)
    await server.tap(cho, shown, "Turn off")
    await server.wait(HOUR)
    assert shown.private and not pairs(server)
    assert "24 hours a move" in (await server.tap(ben, server.table(), "Keep me playing")).text
    await server.wait(HOUR)
    table = await server.stored(2)
    assert pairs(server) == ["Ann Ben"] and (table.pace, table.posting.parent) == (
        Pace.DAILY,
        server.channel.id,
    )
    await server.start(people=1, computers=1)
    assert "Keep me playing" not in (await server.resign_alone(ann)).labels


async def test_it_prefers_someone_not_met_lately_and_then_the_nearest_rating(server):
    ann, ben, cho, dev, eve, fay = server.people
    for winner, loser in (ann, ben), (cho, fay), (eve, dev):
        await finished(server, winner, loser)
    server.sql("UPDATE standings SET rating = 1015 WHERE user = ?", ben.id)
    server.sql("UPDATE standings SET rating = 1100 WHERE user = ?", cho.id)
    server.sql("UPDATE standings SET rating = 1030 WHERE user = ?", eve.id)
    await ask(server, ann, ben, cho, dev, eve)
    await server.wait(HOUR)
    assert pairs(server) == ["Ann Eve", "Ben Dev"]


async def test_it_respects_blocks_bars_limits_and_quiet_hours(server, mod, monkeypatch):
    ann, ben, cho, dev, eve = server.people[:5]
    await server.tap(ben, await server.slash(ann, "quincunx start", opponent=ben), "Block")
    await ask(server, ann, ben, cho)
    await server.tap_stale(mod, server.table(), f"d1 barred {cho.id} 1")
    assert "barred you" in (await ask(server, cho)).text
    await server.slash(dev, "settings", timezone="UTC", quiet_hours="23:00-08:00")
    await ask(server, dev)
    await server.wait(7.9 * HOUR)
    assert not pairs(server)
    for limit in "GAMES_PER_PERSON", "GAMES_PER_SERVER":
        with monkeypatch.context() as patched:
            patched.setattr(f"bot.features.autojoin.service.{limit}", 1)
            await ask(server, ben, games=0)
            await server.wait(HOUR)
            assert not pairs(server)
    await server.wait(HOUR)
    assert pairs(server) == ["Ann Dev"]
    await ask(server, eve, ben)
    await server.wait(HOUR)
    assert pairs(server) == ["Ann Dev", "Ben Eve"]


async def test_a_game_goes_where_both_can_see_it(server):
    ann, ben, cho = server.people[:3]
    staff, doomed = (server.guild.create_text_channel(name) for name in ("staff", "doomed"))
    await server.env.settle(idle=0.001)
    with server.as_bot():
        channel = server.env.bot.get_channel(staff.id)
        await channel.edit(
            overwrites={
                discord.Object(ben.id, type=discord.Member): discord.PermissionOverwrite(view_channel=False)
            }
        )
    await server.start(people=[cho], computers=1)
    await ask(server, cho, channel=doomed)
    await server.delete_channel(doomed)
    await ask(server, ann, channel=staff)
    await ask(server, ben)
    await server.wait(HOUR)
    assert pairs(server) == ["Ann Ben"] and len(server.messages()) == 1 and not server.messages(staff)
    assert pauses(server, cho) == ["as one of us can no longer use its channel"]
    closed = await server.channel_where_bot(send_messages=False)
    assert "can't start your games there" in (await ask(server, cho, channel=closed)).text


async def test_a_lost_seat_pauses_it_and_says_so_once_until_it_is_resumed(server):
    ann, ben = server.people[:2]
    await ask(server, ann, ben)
    await ask(server, ben, name="ziggurat")
    for _ in range(5):
        await server.wait(12 * HOUR)
        await server.move_unseen(1, Random(1), 9, people=[ann])
    await server.play_out(1)
    await server.slash(ann, "games")
    await server.wait(3 * DAY)
    assert pairs(server, "") == ["Ann Ben"] and pauses(server, ben) == ["as you missed your moves in a game"]
    [alert] = [each for each in server.standing(ben) if "autojoin" in each.text]
    assert alert.text.count("autojoin") == 1 and (await server.slash(ben, "games")).text.count("paused") == 2
    assert f"Your Thricewise and Ziggurat autojoin in <#{server.channel.id}> is paused" in alert.text
    await ask(server, ben)
    assert "Your Ziggurat autojoin" in (alert := server.again(alert)).text
    assert "1 game of Ziggurat" in (await server.tap(ben, alert, "Resume")).text
    await server.wait(HOUR)
    assert pairs(server) == ["Ann Ben"] and "autojoin" not in str(server.standing(ben))


async def test_someone_who_has_gone_gets_one_round_however_it_ends(server, mod):
    ann, ben = server.people[:2]
    await server.slash(mod, "server-settings", pace="none")
    await ask(server, ann, ben, games=2)
    for _ in range(8):
        await server.wait(2 * DAY)
        await resign_all(server, ann)
        await server.slash(ann, "games")
    assert pairs(server, "") == ["Ann Ben"] * 2 and not pauses(server, ann)
    assert pauses(server, ben) == ["as I haven't heard from you for 14 days"]
    await server.wait(15 * DAY)
    assert server.sql("SELECT match_at FROM guilds") == [(None,)]


async def test_a_holiday_pauses_it_until_it_is_over_and_leaving_for_good(server):
    ann, ben, cho = server.people[:3]
    await server.start(people=[ben], computers=1)
    await ask(server, ben, games=3)
    await server.slash(ben, "settings", away_until="20 days")
    await ask(server, cho)
    await server.start(people=[cho], computers=1)
    await server.wait(MINUTE)
    server.guild.remove_member(cho)
    await ask(server, ann, games=3)
    for _ in range(2):
        await server.wait(9 * DAY)
        await server.slash(ann, "games")
    assert not pairs(server) and pauses(server, ben) == ["until your holiday is over"]
    assert pauses(server, cho) == ["as you left the server"]
    await server.wait(2 * DAY + 2 * HOUR)
    assert pairs(server) == ["Ann Ben"] and "autojoin" not in str(server.standing(ben))
    await server.slash(ben, "games")
    await server.wait(HOUR)
    assert pairs(server) == ["Ann Ben"] * 3


async def test_a_club_of_twelve_has_all_of_its_games_within_the_hour(server):
    await ask(server, *server.people, *(server.member(f"P{at}") for at in range(6)), games=3)
    await server.wait(HOUR)
    assert len(pairs(server)) == 18


async def test_an_outage_brings_no_wave(server):
    await ask(server, *server.people, games=3)
    await server.restart(after=3 * DAY)
    await server.wait(3 * MINUTE)
    assert len(pairs(server)) == 1
    await server.wait(12 * HOUR)
    assert sorted(" ".join(pairs(server)).split()) == sorted(each.name for each in server.people)


async def test_nobody_is_seated_while_discord_doesnt_say_that_they_are_there(server):
    await ask(server, *server.people[:2])
    server.env.inject_error("GET", f"/guilds/{server.guild.id}/members/*", status=403, code=50001, times=1)
    await server.wait(10 * MINUTE)
    assert not pairs(server)
    await server.wait(HOUR)
    assert pairs(server) == ["Ann Ben"]


async def test_forget_me_erases_it(server):
    ann, ben = server.people[:2]
    await ask(server, ann)
    await server.wait(15 * DAY)
    await ask(server, ann, name="quincunx")
    assert server.standing(ann)
    await server.tap(ann, await server.slash(ann, "forget-me"), "Confirm")
    await ask(server, ben, name="quincunx")
    await server.wait(HOUR)
    assert not re.search(rf"{ann.id}|\bAnn\b", dump(server)) and not pairs(server) + server.standing(ann)


def test_few_files_outside_the_feature_mention_it():
    assert_few_files_mention("autojoin", "autojoin")
