"""What Discord's errors mean for us."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager

import aiohttp
import discord

# discord.py lets rate limits and broken connections through as classes of their own.
FAILURES = (discord.HTTPException, discord.RateLimited, aiohttp.ClientError, OSError)

MESSAGE_GONE = 10008
PERSON_GONE = (10007, 10013)  # from the server, or from Discord
ALREADY_ANSWERED = 40060
THREAD_EXISTS = 160004
_CANT_EDIT = (MESSAGE_GONE, 50083, 30046)  # deleted; in an archived thread; too many edits to old messages
_OUR_BUG = (50035, 40005)

log = logging.getLogger(__name__)


def code(error: BaseException) -> int:
    return error.code if isinstance(error, discord.HTTPException) else 0


def needs_new_message(error: BaseException) -> bool:
    return code(error) in _CANT_EDIT


def is_lasting(error: BaseException) -> bool:
    """Whether trying again soon would only fail again."""
    return isinstance(error, discord.HTTPException) and error.status < 500 and error.status != 429


def report(doing: str, error: BaseException) -> None:
    """Log a fault by its kind and codes alone: its text may hold an interaction's token or a payload."""
    status = f" {error.status}, code {error.code}" if isinstance(error, discord.HTTPException) else ""
    level = logging.ERROR if code(error) in _OUR_BUG else logging.WARNING
    log.log(level, "%s: %s%s", doing, type(error).__name__, status)


@contextmanager
def unless_passing(outcome: str) -> Iterator[None]:
    """For a request that can be done without: log a lasting refusal, and let a passing fault through."""
    try:
        yield
    except discord.HTTPException as error:
        if not is_lasting(error):
            raise
        report(outcome, error)
