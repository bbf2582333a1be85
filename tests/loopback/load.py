"""Taps that arrive on a schedule, whether or not the bot keeps up."""

import asyncio
import time
from collections import deque
from itertools import cycle
from math import inf
from random import Random

from tests.loopback.club import Sitting

_AT_ONCE = 150  # games being played at any moment
_VISIT = 20  # taps, after which a game is left for another


def delays(taps, stage):
    """Sorted milliseconds until each tap was "acknowledged" or "answered"."""
    return sorted((getattr(tap, stage) or inf) * 1000 - tap.sent * 1000 for tap in taps)


class Crowd:
    def __init__(self, club, games, patience=20):
        self.club, self.patience = club, patience
        self._games = cycle(Random(1).sample(range(1, games + 1), games))
        self._idle = deque()

    def _sitting(self):
        return Sitting(self.club, next(self._games))

    async def _one(self, sitting):
        while not (tap := await sitting.tap(self.patience)):
            sitting = self._sitting()
        if sitting.taps < _VISIT and tap.answered:
            self._idle.append(sitting)
        return tap

    async def steady(self, rate, seconds, at_once=_AT_ONCE):
        began, tasks = time.monotonic(), []
        for number in range(int(rate * seconds)):
            await asyncio.sleep(max(began + number / rate - time.monotonic(), 0))
            sitting = self._idle.popleft() if len(self._idle) >= at_once else self._sitting()
            tasks.append(asyncio.create_task(self._one(sitting)))
        return await asyncio.gather(*tasks)

    async def burst(self, size):
        sittings = [self._idle.popleft() if self._idle else self._sitting() for _ in range(size)]
        return await asyncio.gather(*map(self._one, sittings))
