"""Sleeping until a time, or until woken."""

import asyncio
from collections.abc import Awaitable
from contextlib import suppress
from typing import Any, Protocol


class Events(Protocol):
    """A discord.py client's own events. A simulator knows that such a wait is idle, unlike asyncio's."""

    def dispatch(self, event: str, /) -> None: ...

    def wait_for(self, event: str, /, *, timeout: float | None = None) -> Awaitable[Any]: ...


class Alarm:
    def __init__(self, events: Events, name: str) -> None:
        self._events, self._event = events, f"wake_{name.lower()}"  # discord.py only hears lower case

    async def sleep(self, seconds: float | None) -> None:
        with suppress(TimeoutError):
            await self._events.wait_for(self._event, timeout=seconds)
        # Before Python 3.12, wait_for loses a cancellation that meets a ring.
        if (task := asyncio.current_task()) and task.cancelling():
            raise asyncio.CancelledError

    def ring(self) -> None:
        self._events.dispatch(self._event)
