"""The week's post. The simulator begins on a Thursday."""

import re
from random import Random

import pytest

from bot.features.weekly import model
from bot.features.weekly.model import Showing
from rules.registry import GAMES
from tests.bot.features.daily.test_daily import finish
from tests.bot.features.races import test_races as races
from tests.bot.shortcuts import finished
from tests.bot.sim import DAY, HOUR, is_silent
from tests.released.kept import upgraded


def weeks(server, channel=None):
    return [each for each in server.messages(channel) if each.text.startswith("### Last week")]


@pytest.mark.parametrize("name", GAMES)
async def test_it_tells_the_weeks_games_and_shows_the_best_move(server, mod, name):
    await server.slash(mod, "server-settings", champions_channel=server.channel)
    await server.play_out(await server.start(name))
    table = await server.stored(1)
    await server.wait(4 * DAY - HOUR)
    assert not weeks(server)
    await server.wait(HOUR)
    [post] = weeks(server)
    first, second = sorted(table.results, key=lambda each: each.place)
    names = [table.names[each.seat] for each in (first, second)]
    scores = f"**{names[0]}** {first.score}, **{names[1]}** {second.score}".replace("-", "−")
    assert f"Finished: 1 game.\n⚔️ Closest: {scores}, at " in post.text
    assert f"**{names[0]}** climbed {first.rating_after - 1000} at" in post.text
    [(points,)] = server.sql("SELECT max(best_play) FROM results")
    assert (
        re.search(rf"Best move, .*\b{points}\b", post.text)
        and post.pictures
        and is_silent(server.posts()[-1])
    )
    assert "Your hand" not in post.pictures[0].description
    assert "Players" in (await server.tap(mod, post, f"Start {table.short_title}")).text


async def test_it_comes_once_a_week_wherever_the_regular_posts_go_unless_nobody_played(
    server, mod, quick_par
):
    ann, ben, cho = server.people[:3]
    news = server.guild.create_text_channel("news")
    await server.slash(mod, "server-settings", champions_channel=server.channel)
    await finish(server, ann, "quincunx")
    await races.begin(server, ann, ben)
    for person in ann, ben:
        await races.finish(server, person)
    await server.slash(mod, "league start", game="quincunx")
    await server.wait(2 * DAY)
    await server.slash(mod, "league start", game="ziggurat")
    await server.wait(2 * DAY)
    [post] = weeks(server)
    assert "Finished: 1 daily deal and 1 race.\n🏆 Ziggurat league: starts" in post.text and not post.pictures
    assert "You're in" in (await server.tap(cho, post, "Join the league")).text
    assert "One attempt" in (await server.tap(cho, post, "Today's deal")).text

    settings = await server.slash(mod, "server-settings", daily_channel=news)
    await server.start(people=[ann], computers=1)
    await server.resign_alone(ann)
    await server.wait(8 * DAY)
    assert len(weeks(server)) == 1 and not weeks(server, news)
    await finished(server, ann, ben)
    await server.restart(after=8 * DAY)
    [post] = weeks(server, news)
    assert "Finished: 1 game." in post.text and "Closest" not in post.text
    for label in "Stop the daily post", "Stop announcing":
        settings = await server.tap(mod, settings, label)
    assert not server.sql("SELECT 1 FROM posts")


async def test_it_says_who_leads_the_league(server, mod):
    await server.slash(mod, "server-settings", champions_channel=server.channel)
    await server.slash(mod, "league start", game="thricewise", pace="relaxed")
    sign_up = server.table()
    for person in server.people[:3]:
        await server.tap(person, sign_up, "Join")
    await server.wait(3 * DAY)
    await server.play_out(1)
    table = await server.stored(1)
    [winner] = [table.names[each.seat] for each in table.results if each.won]
    await server.wait(DAY)
    assert f"Thricewise league: led by **{winner}**, 2 games to go." in weeks(server)[0].text


def test_games_are_compared_by_their_own_scale():
    def game(number, name, scores, plays, is_played=True):
        return [
            Showing(number, name, seat, seat, score, seat + 1, is_played, plays[seat], 0, seat, f"P{seat}")
            for seat, score in enumerate(scores)
        ]

    week = [*game(1, "quincunx", (200, 196), (30, 32)), *game(2, "ziggurat", (9, 8), (6, 2))]
    week += game(3, "thricewise", (5, 5), (0, 0), is_played=False)
    assert model.closest(week)[0].game_id == 1 and model.best_play(week).best_play == 6
    assert model.best_play([each._replace(name=None) for each in week]) is None and model.climb(week) is None


async def test_a_server_that_had_regular_posts_gets_it_from_the_monday_after_the_upgrade(tmp_path):
    async with upgraded("1106193", tmp_path) as server:
        [(channel, due_at)] = server.sql("SELECT channel, due_at FROM posts WHERE kind = 'week'")
        assert [(channel,)] == server.sql("SELECT channel FROM posts WHERE kind = 'daily'")
        assert 0 < due_at - server.env.now().timestamp() <= 7 * DAY and due_at % (7 * DAY) == 4 * DAY


async def test_a_game_under_way_counts_only_while_people_move(server, mod):
    await server.slash(mod, "server-settings", champions_channel=server.channel)
    await server.wait(3.9 * DAY)
    await server.move_unseen(await server.start("ziggurat", pace="relaxed"), Random(1), 4)
    await server.wait(8 * DAY)
    [post] = weeks(server)
    assert "Under way: 1 game." in post.text and (await server.stored(1)).is_open
