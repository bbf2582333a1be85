"""The time is Discord's, not the host's."""

import time

import pytest

from bot.runtime.clock import SteadyClock
from tests.bot.shortcuts import Clock, ben_awaited, makers
from tests.bot.sim import DAY, HOUR, running


@pytest.mark.parametrize("jumps", [[-HOUR], [365 * DAY, 0], [-365 * DAY]], ids=str)
async def test_setting_the_hosts_clock_changes_nothing(tmp_path, repeatable, jumps):
    async with running(tmp_path / "games.db", clock=(host := Clock())) as server:
        ann, ben = await ben_awaited(server)
        deadline = server.sql("SELECT max(deadline) FROM seats")
        for error in jumps:
            host.skipped = error
            await server.wait(7 * HOUR)  # past the wait between nudges
            assert "Nudged" in (await server.more(ann, "Nudge")).text
            assert (await server.panel(ben)).controls("step")
        assert server.sql("SELECT max(deadline) FROM seats") == deadline and await makers(server) == [
            "player"
        ]
        await server.wait(DAY)
        assert await makers(server) == ["player", "stand-in"]


def test_discords_word_sets_the_clock_but_a_slow_answer_does_not():
    clock = SteadyClock(lambda: 1000.0)
    clock.heard(900, asked_at=time.monotonic() - 120)
    assert clock() == 1000
    for second in (5000, 300):
        clock.heard(second, asked_at=time.monotonic())
        assert clock() == pytest.approx(second, abs=3)
