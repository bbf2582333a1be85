"""A server's own posts are tried again by the one policy, and given up in the end."""

import pytest

from tests.bot.shortcuts import finished
from tests.bot.sim import DAY, MINUTE, is_silent

PASSING, REFUSAL = {"status": 429}, {"status": 403, "code": 50013}


async def welcome(server):
    await server.join_again(server.guild)


async def champions(server):
    """Last month has a champion, and so will this one."""
    for days in (32, 0):
        for loser in server.people[1:4]:
            await finished(server, server.people[0], loser)
        await server.wait(days * DAY)
    await server.slash(
        server.member("Mod", manage_guild=True), "server-settings", champions_channel=server.channel
    )
    server.sql("DELETE FROM posts WHERE kind = 'week'")  # it would come between them


every_post = pytest.mark.parametrize("send", [welcome, champions])


def posts(server):
    return [each for each in server.posts() if str(server.channel.id) in each.path]


def fail(server, fault, times):
    server.env.inject_error("POST", f"/channels/{server.channel.id}/messages", times=times, **fault)


async def assert_tried_again_after(server, pauses):
    for tries, pause in enumerate(pauses, 1):
        await server.wait(pause - 0.5)
        assert len(posts(server)) == tries and not server.latest(server.channel, 1)
        await server.wait(0.5)
        assert len(posts(server)) == tries + 1


@every_post
@pytest.mark.parametrize(
    ("fault", "pauses"),
    [(PASSING, [2, 4, 8, 16, 32, 64, 128, 256, 300, 300]), (REFUSAL, [10 * MINUTE, 20 * MINUTE])],
    ids=["passing", "refusal"],
)
async def test_a_post_that_fails_is_tried_again_later_each_time_and_comes_once(server, send, fault, pauses):
    fail(server, fault, len(pauses))
    await send(server)
    await assert_tried_again_after(server, pauses)
    await server.restart()
    await server.wait(2 * DAY)
    assert all(map(is_silent, posts(server)))
    assert len(posts(server)) == len(pauses) + 1 and len(server.latest(server.channel, 2)) == 1


@every_post
async def test_a_post_that_is_always_refused_is_given_up_and_only_a_regular_one_comes_next_time(server, send):
    fail(server, REFUSAL, None)
    await send(server)
    await assert_tried_again_after(server, [10 * MINUTE * 2**each for each in range(8)])
    server.env.backend.faults.clear()
    await server.wait(20 * DAY)
    assert len(posts(server)) == 9
    await server.wait(20 * DAY)
    assert len(server.latest(server.channel, 2)) == (send is champions)
