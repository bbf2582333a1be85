"""Heavy work in a process of its own: in a thread it would starve the event loop and the database.

Run as a module, this is that process. It answers pickled calls in order until its input closes.
"""

import asyncio
import os
import pickle
import signal
import sys
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import ParamSpec, TypeVar, cast

P = ParamSpec("P")
T = TypeVar("T")


class SidecarFailed(Exception):
    """The message names the kind of fault only: its details could hold cards."""


def _framed(value: object) -> bytes:
    data = pickle.dumps(value)
    return len(data).to_bytes(4) + data


class Sidecar:
    """A job may take `patience` seconds, and wait twice that for its turn. The process starts on demand."""

    def __init__(self, patience: float, niceness: int = 15, depth: int = 1) -> None:
        self.patience, self._niceness = patience, niceness
        self.process: asyncio.subprocess.Process | None = None
        self._room = asyncio.Semaphore(depth)  # jobs sent ahead, so that the process is never idle
        self._starting, self._reading = asyncio.Lock(), asyncio.Lock()

    async def _started(self) -> asyncio.subprocess.Process:
        async with self._starting:
            if self.process is None:
                env = {key: value for key, value in os.environ.items() if key != "DISCORD_TOKEN"}
                self.process = await asyncio.create_subprocess_exec(
                    *(sys.executable, "-P", "-m", __name__, str(self._niceness)),
                    stdin=asyncio.subprocess.PIPE,
                    stdout=asyncio.subprocess.PIPE,
                    env=env | {"PYTHONPATH": os.pathsep.join(sys.path)},
                )
            return self.process

    async def run(self, job: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
        request = _framed(partial(job, *args, **kwargs))
        try:
            async with asyncio.timeout(2 * self.patience):
                await self._room.acquire()
        except TimeoutError:
            raise SidecarFailed("too many jobs are waiting") from None
        try:
            fault, answer = await self._exchange(request)
        except (OSError, EOFError) as error:
            raise SidecarFailed(type(error).__name__) from None
        finally:
            self._room.release()
        if fault:
            raise SidecarFailed(fault)
        return cast(T, answer)

    async def _exchange(self, request: bytes) -> tuple[str, object]:
        process = await self._started()
        assert process.stdin and process.stdout
        try:
            process.stdin.write(request)
            async with self._reading, asyncio.timeout(self.patience):
                if process is not self.process:
                    raise EOFError
                size = int.from_bytes(await process.stdout.readexactly(4))
                return cast(tuple[str, object], pickle.loads(await process.stdout.readexactly(size)))
        except BaseException:
            # An answer left unread would go to the next job.
            if process is self.process:
                await self.stop()
            raise

    async def stop(self) -> None:
        if process := self.process:
            self.process = None
            with suppress(ProcessLookupError):
                process.kill()
            await process.wait()


def _serve(niceness: int) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if hasattr(os, "nice"):
        os.nice(niceness)
    requests = sys.stdin.buffer
    with suppress(BrokenPipeError), open(sys.stdout.fileno(), "wb", closefd=False) as answers:
        while size := int.from_bytes(requests.read(4)):
            try:
                answer = "", pickle.loads(requests.read(size))()
            except Exception as error:
                answer = type(error).__name__, None
            answers.write(_framed(answer))
            answers.flush()


if __name__ == "__main__":
    _serve(int(sys.argv[1]))
