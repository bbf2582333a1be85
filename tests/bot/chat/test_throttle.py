"""Requests that Discord counts are paced, and answers to taps are not."""

import asyncio
import time

import aiohttp
from aiohttp import web
from aiohttp.test_utils import TestServer

from bot.chat.rate_limits import throttle


async def test_no_second_holds_more_than_48_requests_and_answers_go_straight_past():
    left, began = [], time.monotonic()

    async def answer(_):
        return web.Response()

    async def note(_session, _context, request):
        left.append((request.url.path, time.monotonic() - began))

    app, trace = web.Application(), throttle()
    app.router.add_get("/{path:.*}", answer)
    trace.on_request_start.append(note)
    paths = ["/channels/1/messages"] * 55 + ["/interactions/1/token/callback", "/webhooks/1/token"]
    async with TestServer(app) as discord, aiohttp.ClientSession(trace_configs=[trace]) as session:
        await asyncio.gather(*(session.get(discord.make_url(path)) for path in paths))
    counted = [at for path, at in left if path == paths[0]]
    # A busy machine only makes requests later, so this can't fail by chance.
    assert len(counted) == 55 and counted[48] > 1
    assert [path for path, _ in left].index(paths[-1]) < 30
