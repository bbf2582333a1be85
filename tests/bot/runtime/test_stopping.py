"""Work that is cancelled at a shutdown stops, whatever else happens in that instant."""

import asyncio

import discord
import pytest

from bot.runtime.tasks import Alarm


async def cancelled_as(sleeping, wake, ticks):
    """Whether a task ends as cancelled, when it is woken and then cancelled some turns of the loop later."""

    async def work():
        await sleeping()
        await asyncio.Event().wait()

    task = asyncio.create_task(work())
    await asyncio.sleep(0)
    wake()
    for _ in range(ticks):
        await asyncio.sleep(0)
    task.cancel()
    await asyncio.wait([task], timeout=1)
    return not task.cancel() and task.cancelled()


@pytest.mark.parametrize("ticks", range(4))
async def test_an_alarm_that_has_just_rung(ticks):
    async with discord.Client(intents=discord.Intents.none()) as client:
        alarm = Alarm(client, "work")
        assert await cancelled_as(lambda: alarm.sleep(600), alarm.ring, ticks)
