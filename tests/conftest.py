import gc
import logging
import os
import shutil
from random import Random

import pytest
from hypothesis import settings

from bot.store import startup
from bot.tuning import SIMULATED
from render import language
from render.canvas import Canvas
from tests.bot import pseudo
from tests.bot.quick import QuickConnection, draw_once
from tests.bot.sim import running

# The simulator makes many objects, which are cheapest to collect between tests.
gc.set_threshold(500_000, 50, 50)
# No test trusts a real certificate, and each new process would spend a tenth of a second reading them.
os.environ["SSL_CERT_FILE"] = os.devnull
settings.register_profile("quick", derandomize=True, deadline=None, database=None, max_examples=150)
settings.load_profile("quick")


def pytest_collection_modifyitems(items):
    """Tests that mostly wait go first, so that the other workers have the cores meanwhile."""
    items.sort(key=lambda item: not item.nodeid.startswith(("tests/loopback/", "tests/bot/cli/test_browser")))
    gc.freeze()


def pytest_runtest_logstart():
    gc.collect(1)


@pytest.fixture
def repeatable(caplog, monkeypatch, request):
    """Deals, seating and computers repeat, and ids count from 1 unless a test is marked `real_ids`.

    Only in a test marked `real_waits` does SQLite have a thread and wait for the disk, and is a picture
    drawn again.
    A test that expects an error in the log clears it.
    """
    if not request.node.get_closest_marker("real_ids"):
        monkeypatch.setattr("bot.store.ids.after", lambda last: last + 1)
    if not request.node.get_closest_marker("real_waits"):
        monkeypatch.setattr("aiosqlite.connect", QuickConnection)
        monkeypatch.setattr("bot.runtime.pictures.PictureService.draw", draw_once)
    monkeypatch.setattr("random._urandom", Random(0).randbytes)
    yield
    errors = [r.getMessage() for r in caplog.get_records("call") if r.levelno >= logging.ERROR]
    assert not errors


@pytest.fixture
def tuning():
    return SIMULATED


@pytest.fixture(scope="session")
def empty_database(tmp_path_factory):
    startup.prepare(path := tmp_path_factory.mktemp("empty") / "games.db")
    return path


@pytest.fixture
async def server(tmp_path, repeatable, tuning, empty_database):
    """A server with the bot in it."""
    shutil.copy(empty_database, tmp_path / "games.db")
    async with running(tmp_path / "games.db", tuning) as server:
        yield server


@pytest.fixture(scope="session")
def pseudo_catalogs(tmp_path_factory):
    pseudo.write_catalogs(folder := tmp_path_factory.mktemp("locales"))
    return folder


@pytest.fixture
def pseudo_languages(pseudo_catalogs, monkeypatch):
    """In place of the real ones. Ask for it before `server`."""
    monkeypatch.setattr(language, "CATALOGS", pseudo_catalogs)
    _look_for_catalogs_again()
    yield
    _look_for_catalogs_again()


def _look_for_catalogs_again():
    language.languages.cache_clear()
    language.language_for.cache_clear()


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
