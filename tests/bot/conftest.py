import logging

import pytest

from tests.bot.sim import running


@pytest.fixture
async def server(tmp_path, caplog):
    """A server with the bot in it. A test that expects an error in the log clears it."""
    async with running(tmp_path / "games.db") as server:
        yield server
    errors = [r.getMessage() for r in caplog.get_records("call") if r.levelno >= logging.ERROR]
    assert not errors
