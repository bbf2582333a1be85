"""Searches, in a process of their own: in a thread they would starve the database."""

import asyncio
import multiprocessing
import os
import signal
import threading
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from typing import ParamSpec, TypeVar

P = ParamSpec("P")
T = TypeVar("T")


class SearchFailed(Exception):
    """The message names the kind of fault only: its details could hold cards."""


def _prepare() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if hasattr(os, "nice"):
        os.nice(10)  # taps come first

    def die_with_parent() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(0)

    threading.Thread(target=die_with_parent, daemon=True).start()


class Searcher:
    """Runs one job at a time. A job may take `patience` seconds, and wait twice that for its turn."""

    def __init__(self, patience: float) -> None:
        self.patience = patience
        self._pool: ProcessPoolExecutor | None = None
        self._turn = asyncio.Lock()

    async def run(self, search: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
        try:
            async with asyncio.timeout(2 * self.patience):
                await self._turn.acquire()
        except TimeoutError:
            raise SearchFailed("too many searches are waiting") from None
        try:
            if self._pool is None:
                self._pool = ProcessPoolExecutor(1, multiprocessing.get_context("spawn"), _prepare)
            async with asyncio.timeout(self.patience):
                return await asyncio.wrap_future(self._pool.submit(search, *args, **kwargs))
        except Exception as error:
            self.stop()
            raise SearchFailed(type(error).__name__) from None
        finally:
            self._turn.release()

    def stop(self) -> None:
        """End the process. The next search starts another."""
        if pool := self._pool:
            self._pool = None
            # Before Python 3.14 a pool has no public way to stop a running job.
            for process in list((pool._processes or {}).values()):
                process.kill()
            pool.shutdown(wait=False, cancel_futures=True)
