"""Discord's 429s and Cloudflare's, through discord.py's own handling of them."""

import asyncio
from collections import defaultdict
from datetime import UTC, datetime, timedelta

import aiohttp
import discord
import pytest
from aiohttp import web
from aiohttp.test_utils import TestServer

from bot.app import DecktetBot
from bot.chat import errors, rate_limits
from bot.chat.slash import sync_commands
from bot.tuning import SIMULATED
from tests.loopback.discord_stand_in import APP, Discord, blocked, reply, too_many, user_of

NOW = datetime.now(UTC)
OLD, NEW = (discord.utils.time_snowflake(NOW - timedelta(minutes=age)) for age in (61, 50))


class Rig:
    """The bot's client, and a server that gives the answers in `script` and then says yes."""

    def __init__(self, bot):
        self.bot, self.script, self.asked = bot, [], []

    async def answer(self, request):
        if request.path == "/users/@me":
            return reply(user_of(APP))
        self.asked.append(f"{request.method} {request.path}")
        return self.script.pop(0) if self.script else reply(Discord().message(1, {}))

    async def post(self, channel=1):
        return await asyncio.wait_for(self.bot.get_partial_messageable(channel).send("hello"), 5)

    async def edit(self, channel, message):
        partial = self.bot.get_partial_messageable(channel).get_partial_message(message)
        return await asyncio.wait_for(partial.edit(content="hello"), 5)

    async def follow_up(self):
        webhook = discord.Webhook.partial(1, "token", client=self.bot)
        return await asyncio.wait_for(webhook.send("hello"), 5)


@pytest.fixture
async def rig(tmp_path, monkeypatch):
    rig, app = Rig(DecktetBot(tmp_path / "games.db", SIMULATED)), web.Application()
    app.router.add_route("*", "/{path:.*}", rig.answer)
    async with TestServer(app) as server, rig.bot:
        rig.address = str(server.make_url(""))
        monkeypatch.setattr(discord.http.Route, "BASE", rig.address)
        await rig.bot.http.static_login("any.token")
        yield rig


def counted(remaining):
    """A yes from a bucket that lasts five minutes, like the one for making threads."""
    limits = {"Limit": 50, "Remaining": remaining, "Reset_After": 300, "Bucket": "long"}
    return reply(Discord().message(1, {}), **{f"X_RateLimit_{name}": each for name, each in limits.items()})


@pytest.mark.parametrize("seconds", [25, 280])  # discord.py would sleep through the first five times
@pytest.mark.parametrize("request_of", [Rig.post, Rig.follow_up])
async def test_a_long_wait_is_a_passing_failure_and_is_not_asked_for_twice(rig, request_of, seconds):
    rig.script = [too_many(seconds)]
    for _ in range(2):
        with pytest.raises(errors.FAILURES) as failure:
            await request_of(rig)
        assert seconds - 20 < failure.value.retry_after <= seconds and not errors.is_lasting(failure.value)
    await rig.post(channel=2)
    assert len(rig.asked) == 2


async def test_a_short_wait_is_waited_and_a_long_global_one_holds_all_but_answers(rig):
    rig.script = [too_many(0.01), reply(Discord().message(1, {})), too_many(600, everywhere=True)]
    await rig.post()
    for channel in (1, 2):
        with pytest.raises(discord.RateLimited):
            await rig.post(channel)
    await rig.follow_up()
    assert rig.asked == ["POST /channels/1/messages"] * 3 + ["POST /webhooks/1/token"]


async def test_a_long_bucket_is_used_to_its_end_and_never_slept_on(rig):
    rig.script = [counted(2), counted(1), counted(0), too_many(300)]
    for _ in range(3):
        await rig.post()
    with pytest.raises(discord.RateLimited):
        await rig.post()


async def test_a_long_wait_for_too_many_edits_still_asks_for_a_new_message(rig):
    rig.script = [too_many(3000, code=30046)]
    with pytest.raises(discord.HTTPException) as failure:
        await rig.edit(1, OLD)
    assert errors.needs_new_message(failure.value)


@pytest.mark.parametrize(("wait", "seconds"), [("3000", 3000), (None, 600), ("soon", 600)])
async def test_cloudflares_block_is_named_and_stops_every_request(rig, wait, seconds):
    rig.script = [blocked(wait)]
    for request in (rig.post, lambda: rig.post(2), rig.follow_up):
        with pytest.raises(errors.FAILURES) as failure:
            await request()
        assert "Cloudflare" in errors.described(failure.value) and not errors.is_lasting(failure.value)
        assert seconds - 60 < failure.value.retry_after <= seconds
    with pytest.raises(aiohttp.ClientError):  # which a shard outlives
        await rig.bot.http.ws_connect(f"{rig.address}/gateway")
    assert len(rig.asked) == 1


async def test_commands_are_registered_once_a_long_wait_is_over(server, monkeypatch):
    bot, answers = server.env.bot, [discord.RateLimited(60), None]

    async def sync():
        if error := answers.pop(0):
            raise error

    monkeypatch.setattr(bot.tree, "sync", sync)
    server.sql("DELETE FROM facts WHERE name = 'commands'")
    with server.as_bot():
        await sync_commands(bot.tree, bot.core.database, bot.core.tasks)
    await server.wait(61)
    assert not answers and server.sql("SELECT 1 FROM facts WHERE name = 'commands'")


async def test_old_messages_are_edited_three_in_six_seconds_for_each_channel(rig, monkeypatch):
    waits = defaultdict(list)

    async def edit(channel, message):
        async def note(seconds):
            waits[channel, message].append(seconds)

        monkeypatch.setattr(rate_limits, "sleep", note)
        await rig.edit(channel, message)

    monkeypatch.setattr(rate_limits, "monotonic", lambda: 1000)
    for _ in range(18):
        await edit(1, OLD)
    with pytest.raises(discord.RateLimited):  # so that the table's clock stops
        await edit(1, OLD)
    await edit(1, NEW)
    await edit(2, OLD)
    assert waits == {(1, OLD): sorted([0, 6, 12, 18, 24, 30] * 3), (2, OLD): [0]} and len(rig.asked) == 20


async def test_commands_are_synced_only_when_they_changed(server):
    def syncs():
        return sum(request.method == "PUT" for request in server.env.http_requests)

    await server.restart()
    assert syncs() == 1
    async with server.core.database.session() as session:
        await session.set_fact("commands", "those of an older release")
    await server.restart()
    assert syncs() == 2
    assert server.env.bot.intents == discord.Intents(guilds=True)
