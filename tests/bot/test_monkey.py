"""benchmarks/monkey.py runs many more seeds."""

import pytest

from tests.bot.monkey import Monkey
from tests.bot.store.test_coming_back import rows_changed_by_rebuilding


@pytest.mark.real_ids
async def test_every_tap_is_answered_and_every_game_and_league_ends(server):
    monkey = Monkey(server, seed=1)
    await monkey.run(steps=250)
    assert not monkey.unused and await rows_changed_by_rebuilding(server) == 0
    assert monkey.events["games closed"] and any(name.startswith("leagues") for name in monkey.events)
