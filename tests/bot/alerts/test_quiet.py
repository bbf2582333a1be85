"""A quiet channel, and one buzz for each absence."""

from random import Random

import pytest

from tests.bot.shortcuts import ben_awaited
from tests.bot.sim import HOUR, MINUTE, is_silent


def in_channel(server):
    return [each for each in server.posts() if str(server.channel.id) in each.path]


async def another_waits_for_ben(server, **options):
    """Ben joins and goes, and only later is he wanted."""
    ann, ben = server.people[:2]
    return await server.tap(ben, await server.slash(ann, "thricewise start", **options), "Join")


async def started_without_ben(server, count, **options):
    lobbies = [await another_waits_for_ben(server, **options) for _ in range(count)]
    await server.wait(10 * MINUTE)
    return [lambda lobby=lobby: server.tap(server.people[0], lobby, "Start") for lobby in lobbies]


async def test_a_game_makes_three_posts_and_only_the_invitation_buzzes(server):
    ann, ben = server.people[:2]
    lobby = await server.slash(ann, "quincunx start", opponent=ben)
    await server.tap(ben, server.mentions(ben)[0], "Join")
    while (await server.stored(1)).is_open:
        await server.wait(3 * HOUR)
        await server.move_unseen(1, Random(1), 3)
    invitation, result = in_channel(server)
    assert lobby.message.flags.silent and is_silent(result) and "invites you" in invitation.json["content"]
    [shown] = server.messages()
    assert shown.pictures and "Rematch" in shown.labels and "✨" in shown.text and "rating 1020" in shown.text
    first, *later = server.told(ann)
    assert "/settings" in first and later and not any("/settings" in words for words in later)

    await server.tap(ann, shown, "Rematch")
    assert len(in_channel(server)) == 2 and "rematch" in server.standing(ben)[-1].text


async def test_a_live_game_mentions_and_a_slow_one_can_be_played_from_a_direct_message(server):
    _, ben = await ben_awaited(server)
    [alert] = server.alerts(ben.user.dm_channel)
    await server.start(pace="live")
    assert server.pings() == [ben.id]
    await server.move(ben, panel=await server.tap(ben, alert, "Play"))
    assert not server.is_there(alert)


@pytest.mark.parametrize("means", ["usual", "mention"])
async def test_further_games_are_edited_into_an_alert_until_its_owner_has_been_back(server, means):
    ben = server.people[1]
    await server.slash(ben, "settings", notify=means)
    first, second, third, fourth = await started_without_ben(server, 4)
    for start in first, second, third:
        await start()
        await server.wait(2 * HOUR)
        await server.restart()
    [alert] = server.standing(ben)
    assert server.buzzes().count(ben.id) == 1 and alert.text.count("our move in") == 3
    await server.move(ben, panel=await server.tap(ben, alert, "Play"))
    await server.wait(2 * HOUR)
    await fourth()
    assert server.buzzes().count(ben.id) == 2


async def test_only_a_reminder_buzzes_again(server):
    ben = server.people[1]
    first, second = await started_without_ben(server, 2)
    await first()
    await server.wait(10 * HOUR)
    await second()
    await server.wait(9 * HOUR)
    assert ["reminder" in words for words in server.told(ben)] == [False, True]


async def test_old_news_that_nobody_opened_does_not_swallow_a_call(server):
    ann, ben = server.people[:2]
    [start] = await started_without_ben(server, 1, pace="relaxed")
    lobby = await another_waits_for_ben(server)
    await server.wait(HOUR)
    await server.host(ann, lobby, "Remove Ben")
    await server.wait(2 * HOUR)
    await start()
    assert server.buzzes().count(ben.id) == 2


async def test_a_quick_exchange_calls_nobody_back_after_each_move(server):
    await server.start("quincunx", at_once=False)
    since = len(server.env.http_requests)
    for _ in range(11):
        await server.wait(5 * MINUTE)
        await server.move(server.awaited()[0])
    assert all(server.buzzes(since).count(person.id) <= 1 for person in server.people[:2])
    await server.wait(HOUR)
    assert "our move" in server.standing(server.awaited()[0])[0].text


async def test_a_nudge_is_not_held_back(server):
    await server.start("quincunx", at_once=False)
    for _ in range(2):
        await server.wait(5 * MINUTE)
        await server.move(mover := server.awaited()[0])
    await server.wait(5 * MINUTE)
    [waiter] = server.awaited()
    assert not server.standing(waiter)
    await server.more(mover, "Nudge")
    await server.wait(2 * HOUR)
    assert ["nudge" in each.text for each in server.standing(waiter)] == [True]


@pytest.mark.parametrize(
    "fault", [{"status": 503}, {"status": 403, "code": 50007}, {"status": 404, "code": 10008}]
)
async def test_an_alert_whose_edit_fails_still_arrives_once(server, fault):
    ben = server.people[1]
    first, second = await started_without_ben(server, 2)
    await first()
    await server.wait(2 * HOUR)
    if fault["status"] == 404:
        await server.delete(server.standing(ben)[0])
    else:
        server.env.inject_error("PATCH", f"/channels/{ben.user.dm_channel.id}/*", times=2, **fault)
    await second()
    await server.restart()
    await server.wait(2 * HOUR)
    plays = [custom_id for each in server.standing(ben) for _, custom_id, _ in each.controls("play")]
    assert sorted(plays) == ["d1 play 1", "d1 play 2"]


async def test_someone_who_stays_away_is_buzzed_once_and_then_only_reminded(server):
    ann, ben = await ben_awaited(server)
    while "Take back my seat" not in server.table().labels:
        await (server.move(ann) if ann in server.awaited() else server.wait(HOUR))
    await server.wait(HOUR)
    loud = [
        each.json["content"]
        for each in server.posts()
        if str(ben.user.dm_channel.id) in each.path and not is_silent(each)
    ]
    assert ["reminder" in words for words in loud] == [False, True, True]


async def test_mentions_in_several_threads_buzz_once(server, mod):
    ben = server.people[1]
    await server.prefer_mentions(ben)
    await server.slash(mod, "server-settings", threads=True)
    for start in await started_without_ben(server, 3):
        await start()
        await server.wait(2 * HOUR)
    assert (server.pings().count(ben.id), server.buzzes().count(ben.id)) == (3, 1)


async def test_the_start_of_a_game_is_silent_and_its_first_call_is_not(server):
    await server.start("ziggurat", 3)
    [first] = server.awaited()
    waiter = next(each for each in server.people[1:3] if each is not first)
    assert "has started" in server.told(waiter)[0] and waiter.id not in server.buzzes()
    while waiter not in server.awaited():
        await server.move_unseen(1, Random(1), 1)
    assert server.buzzes().count(waiter.id) == 1
