"""What Discord's errors mean for us."""

import logging
import re
from collections.abc import Iterator
from contextlib import contextmanager
from math import ceil

import aiohttp
import discord

from bot.limits import Refusal
from render.language import tr

# discord.py lets rate limits and broken connections through as classes of their own.
FAILURES = (discord.HTTPException, discord.RateLimited, aiohttp.ClientError, OSError)

MESSAGE_GONE = 10008
PERSON_GONE = (10007, 10013)  # from the server, or from Discord
ALREADY_ANSWERED = 40060
NOT_OUR_CHANNEL = (10003, 50001)  # unknown, or no access
THREAD_ARCHIVED = 50083
THREAD_EXISTS = 160004
_CANT_EDIT = (MESSAGE_GONE, THREAD_ARCHIVED, 30046)  # the last is for too many edits of old messages
_OUR_BUG = (50035, 40005)
AUTOMOD = (200000, 200001)
# The server's uploads are limited, its filter objects, or Attach Files has been taken away.
MAYBE_THE_PICTURE = (400001, 20009, 50013, *_OUR_BUG)
NO_WAY_BACK = (10062, 10015, 50027, ALREADY_ANSWERED)  # to an interaction: too late, or already answered

log = logging.getLogger(__name__)


class MustWait(discord.RateLimited, aiohttp.ClientError):
    """Also a ClientError, since a shard reconnects after one of those, and would end after this."""


class AddressBlocked(MustWait):
    def __str__(self) -> str:
        return f"Cloudflare has blocked this address from Discord for {ceil(self.retry_after / 60)} min more"


def code(error: BaseException) -> int:
    return error.code if isinstance(error, discord.HTTPException) else 0


def needs_new_message(error: BaseException) -> bool:
    return code(error) in _CANT_EDIT


def is_lasting(error: BaseException) -> bool:
    """Whether trying again soon would only fail again."""
    return isinstance(error, discord.HTTPException) and error.status < 500 and error.status != 429


def described(error: BaseException) -> str:
    """By its kind, codes and fields alone: its text may hold an interaction's token or a card."""
    if isinstance(error, AddressBlocked):
        return str(error)
    if isinstance(error, discord.RateLimited):
        return f"rate limited for {ceil(error.retry_after)} s"
    if not isinstance(error, discord.HTTPException):
        return type(error).__name__
    fields = ", ".join(re.findall(r"(?m)^In ([\w.]+):", error.text))
    return f"HTTP {error.status}, code {error.code}{f' in {fields}' if fields else ''}"


def report(doing: str, error: BaseException) -> None:
    log.log(logging.ERROR if code(error) in _OUR_BUG else logging.WARNING, "%s: %s", doing, described(error))


@contextmanager
def unless_passing(outcome: str) -> Iterator[None]:
    """For a request that can be done without: log a lasting refusal, and let a passing fault through."""
    try:
        yield
    except discord.HTTPException as error:
        if not is_lasting(error):
            raise
        report(outcome, error)


@contextmanager
def needed_for_tap(doing: str) -> Iterator[None]:
    """For a look-up that a tap can't do without. Its failure is no bug of ours."""
    try:
        yield
    except FAILURES as error:
        report(doing, error)
        raise Refusal(tr("Discord didn't answer me just now. Try again in a minute.")) from None
