"""benchmarks/monkey.py runs many more seeds."""

import pytest

from tests.bot.monkey import Monkey
from tests.bot.shortcuts import rows_changed_by_rebuilding


@pytest.mark.real_ids
async def test_every_tap_is_answered_and_every_game_ends(server):
    # As if the hard computer had already played each day's deals, which would take most of the time.
    server.sql("CREATE TRIGGER played AFTER INSERT ON days BEGIN UPDATE days SET par = 0; END")
    server.sql("CREATE TRIGGER raced AFTER INSERT ON races BEGIN UPDATE races SET par = 0; END")
    monkey = Monkey(server, seed=1)
    await monkey.run(steps=60)
    assert not monkey.unused and await rows_changed_by_rebuilding(server) == 0
    assert monkey.events["games closed"]
