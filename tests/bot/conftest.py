import logging
from random import Random

import pytest

from tests.bot.sim import running


@pytest.fixture
async def server(tmp_path, caplog, monkeypatch):
    """A server with the bot in it. A test that expects an error in the log clears it."""
    monkeypatch.setattr("random._urandom", Random(0).randbytes)  # deals, seating and computers repeat
    async with running(tmp_path / "games.db") as server:
        yield server
    errors = [r.getMessage() for r in caplog.get_records("call") if r.levelno >= logging.ERROR]
    assert not errors
