"""A game waits for someone who is away."""

from tests.bot.shortcuts import ben_awaited, makers
from tests.bot.sim import DAY, HOUR, MINUTE


async def leave_for(server, person, days):
    await server.until_local("UTC", 0)
    return await server.slash(person, "settings", away_until=f"{days} days")


async def test_the_game_waits_with_no_clock_and_starts_a_fresh_one_at_the_return(server):
    ben = server.people[1]
    await leave_for(server, ben, 7)
    await ben_awaited(server)
    assert "**Ben** is away until" in server.table().text and "due" not in server.table().text
    assert "waiting for someone who is away" in (await server.slash(server.people[0], "games")).text
    assert "who is away" in (await server.more(server.people[0], "Nudge")).text
    await server.wait(7 * DAY - HOUR)
    await server.restart()
    assert not any("our move" in words for words in server.told(ben))
    await server.wait(HOUR)
    assert "Your move in Thricewise against Ann, due in 24 hours" in server.told(ben)[-1]
    assert "away" not in server.table().text and "due" in server.table().text
    await server.wait(DAY - HOUR)
    assert await makers(server) == ["player"]


async def test_all_the_others_must_choose_the_stand_in(server):
    ann, ben, cho = server.people[:3]
    await leave_for(server, ben, 7)
    await server.start(people=3)
    panels = [await server.move(person) for person in (ann, cho)]
    assert "Go on with the stand-in" not in (await server.panel(ben)).labels
    assert "isn't waiting for someone" in (await server.tap_stale(ben, server.table(), "d1 standin 1")).text
    assert "once the others" in (await server.tap(ann, server.again(panels[0]), "Go on")).text
    assert "stand-in" not in await makers(server)
    await server.tap(cho, server.again(panels[1]), "Go on")
    assert "stand-in" in await makers(server) and "until they are back" in server.table().text
    await server.tap(ben, server.table(), "Take back my seat")
    await server.slash(ben, "settings", away_until="3 days")  # a new holiday is a new choice
    stood_in = (await makers(server)).count("stand-in")
    await server.play_on(absent=[ben])
    assert (await makers(server)).count("stand-in") == stood_in and server.awaited() == [ben]


async def test_fourteen_days_are_the_most_in_one_game_however_they_are_taken(server):
    ben = server.people[1]
    await leave_for(server, ben, 10)
    await ben_awaited(server)
    await server.wait(10 * DAY)
    for _ in range(7):  # coming back for a moment starts a fresh clock, at the holiday's expense
        await server.wait(12 * HOUR)
        await server.slash(ben, "settings", away_until="30 days")
        await server.slash(ben, "settings", away_until="off")
    await server.slash(ben, "settings", away_until="30 days")
    await server.wait(12 * HOUR - MINUTE)
    assert await makers(server) == ["player"]
    await server.wait(2 * MINUTE)
    assert await makers(server) == ["player", "stand-in"] and "has your seat" in server.told(ben)[-1]


async def test_with_nobody_left_to_play_against_the_game_waits_longer(server):
    ann, ben = server.people[:2]
    await leave_for(server, ben, 60)
    await ben_awaited(server)
    await server.slash(ann, "settings", away_until="20 days")
    await server.wait(20 * DAY - HOUR)
    assert await makers(server) == ["player"]
    await server.wait(HOUR)
    assert server.awaited() == [ann]


async def test_with_no_clock_a_long_wait_uses_up_no_holiday(server):
    _, ben = await ben_awaited(server, pace="none")
    await server.wait(20 * DAY)
    await leave_for(server, ben, 13)
    await server.wait(13 * DAY)
    assert await makers(server) == ["player"] and "your move" in server.told(ben)[-1]


async def test_a_seat_comes_back_by_itself_at_the_end_of_a_holiday(server):
    ann, ben = server.people[:2]
    await leave_for(server, ben, 3)
    await server.start(pace="none")
    await server.tap(ann, await server.move(ann), "Go on")
    await server.wait(2 * DAY)
    assert "has your seat" in server.standing(ben)[0].text
    await server.wait(DAY)
    assert server.standing(ben) == [] and "Take back my seat" not in server.table().labels


async def test_time_in_which_the_bot_was_down_uses_up_no_holiday(server):
    await leave_for(server, server.people[1], 30)
    await ben_awaited(server)
    await server.restart(after=5 * DAY)
    await server.wait(14 * DAY - HOUR)
    assert await makers(server) == ["player"]
    await server.wait(2 * HOUR)
    assert await makers(server) == ["player", "stand-in"]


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
