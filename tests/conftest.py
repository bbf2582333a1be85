import gc
import logging
from random import Random

import pytest
from hypothesis import settings

from bot.tuning import SIMULATED
from render.canvas import Canvas
from tests.bot.sim import running

# The simulator makes many objects, which needn't be collected so often.
gc.set_threshold(50_000, 20, 20)
settings.register_profile("quick", derandomize=True, deadline=None, database=None, max_examples=150)
settings.load_profile("quick")


@pytest.fixture
def repeatable(caplog, monkeypatch, request):
    """Deals, seating and computers repeat, and ids count from 1 unless a test is marked `real_ids`.

    A test that expects an error in the log clears it.
    """
    if not request.node.get_closest_marker("real_ids"):
        monkeypatch.setattr("bot.store.ids.after", lambda last: last + 1)
    monkeypatch.setattr("random._urandom", Random(0).randbytes)
    yield
    errors = [r.getMessage() for r in caplog.get_records("call") if r.levelno >= logging.ERROR]
    assert not errors


@pytest.fixture
def tuning():
    return SIMULATED


@pytest.fixture
async def server(tmp_path, repeatable, tuning):
    """A server with the bot in it."""
    async with running(tmp_path / "games.db", tuning) as server:
        yield server


@pytest.fixture
def mod(server):
    return server.member("Mod", manage_guild=True)


@pytest.fixture
def lettering(monkeypatch):
    """Draws a picture, and gives each piece of its lettering with where it stands: (words, x, y)."""
    found = {}
    stamp, overlay = Canvas.stamp, Canvas.overlay

    def note(stamps):
        found.update({(sprite, x, y): sprite.words for sprite, x, y in stamps})
        return stamps

    monkeypatch.setattr(Canvas, "stamp", lambda canvas, *one: stamp(canvas, *note([one])[0]))
    monkeypatch.setattr(Canvas, "overlay", lambda canvas, many: overlay(canvas, note(list(many))))

    def read(draw):
        found.clear()
        draw()
        return [(words, x - sprite.width / 2, y) for (sprite, x, y), each in found.items() for words in each]

    return read
