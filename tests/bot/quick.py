"""Savings in the simulator, SQLite and drawing. None changes what the bot does, stores or sends."""

import asyncio
import pickle
import sqlite3
from functools import cache, partial
from itertools import count
from types import SimpleNamespace

import aiosqlite
import discord
import simcord
from cachetools import LRUCache

from bot.runtime.pictures import PictureService
from render.language import languages

_settle, _draw = simcord.Env._settle_internal, PictureService.draw
_drawn = LRUCache(2000)
translated = {}


async def _until_quiet(env):
    """Until nothing is ready to run, or is running in a thread."""
    loop = asyncio.get_running_loop()
    selector, quiet, turns = loop._selector, loop.create_future(), count()
    if "select" in vars(selector):  # another task is waiting for the same
        return

    def select(_timeout):
        if loop._ready and next(turns) < 10_000:  # the simulator's own timeout ends anything longer
            return []
        if env._work.executors and not loop._ready and (events := type(selector).select(selector, 0.05)):
            return events
        if not quiet.done():
            quiet.set_result(None)
        return []

    selector.select = select
    try:
        await quiet
    finally:
        del selector.select


async def _settle_when_quiet(env, idle=0.002, **how):
    """The simulator goes over every task at each turn of the loop, which can wait until all is quiet."""
    await _until_quiet(env)
    await _settle(env, idle=idle, **how)


def _copy(payload):
    return pickle.loads(pickle.dumps(payload))


def _monotonic():
    """The simulator's own, less an import at each call."""
    env = simcord._runtime._selected_env(driver=False)
    return simcord._dpy_internals._REAL_MONOTONIC() if env is None else env._virtual_time


def _translated_once(translate):
    """Every bot has the same commands, and discord.py asks for each text in each of 32 locales."""

    async def once(command, tree, translator):
        key = languages(), repr(command.to_dict(tree))
        if key not in translated:
            translated[key] = await translate(command, tree, translator)
        return translated[key]

    return once


def speed_up_simulator():
    simcord._dpy_internals._clock_monotonic = _monotonic
    commands = discord.app_commands.commands
    commands._shorten = cache(commands._shorten)  # each bot has the same descriptions
    for kind in (commands.Command, commands.Group):
        kind.get_translated_payload = _translated_once(kind.get_translated_payload)
    simcord.Env._settle_internal = _settle_when_quiet
    simcord.results.deepcopy = simcord.components.deepcopy = _copy
    simcord.gateway.copy = simcord.http.router.copy = SimpleNamespace(deepcopy=_copy)


class QuickConnection(aiosqlite.Connection):
    """Real SQLite, without the wait for a thread at each statement or for the disk at each commit."""

    def __init__(self, path):
        super().__init__(partial(sqlite3.connect, path, check_same_thread=False), iter_chunk_size=64)

    async def _execute(self, function, *arguments):
        return function(*arguments)

    async def commit(self):
        await super().commit()
        await asyncio.sleep(0)  # other tasks get a turn, as they would have

    def execute_fetchall(self, sql, parameters=()):
        sql = sql.replace("PRAGMA synchronous = FULL", "PRAGMA synchronous = OFF")
        return self._execute(self._execute_fetchall, sql, parameters)


async def draw_once(service, drawings, *how, **named):
    """Deals repeat from test to test, and so does a picture of the same view."""
    key = pickle.dumps(drawings)
    if key not in _drawn:
        _drawn[key] = await _draw(service, drawings, *how, **named)
    return _drawn[key]
