"""Test this channel: each kind of request that a game makes, for real and with no retry."""

import platform
from collections.abc import Awaitable, Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from typing import Literal, NamedTuple

import discord

from bot.alerts.sender import Sender, nonce_for
from bot.chat import errors
from bot.chat.emojis import Emojis
from bot.chat.parts import Button, Row, Screen, control, lines, plain, screen
from bot.chat.payload import Payload, payload_for
from bot.chat.remedies import remedy
from bot.games.registry import presenter_for
from bot.limits import RateLimit, Refusal
from bot.play.commands.tap import GameTap
from bot.runtime.pictures import PictureService
from bot.version import VERSION
from render.language import lowered, tr
from rules.registry import GAMES

_MARKS = {"passed": "✅", "failed": "❌", "skipped": "➖"}


class Step(NamedTuple):
    name: str
    outcome: Literal["passed", "failed", "skipped"]
    detail: str = ""


def sample(number: int) -> Screen:
    """Made like a table. Each number has another picture than the last."""
    game = list(GAMES.values())[number % len(GAMES)]
    presenter = presenter_for(game)
    picture = next(filter(None, map(presenter.illustration, presenter.guide.pages)), None)
    said = lines(tr("### Testing this channel"), tr("This message will remove itself."))
    return screen(said, picture, Row([Button(tr("Rules"), control("rules", game.name))]))


def sample_alert(user: int | None = None) -> Screen:
    words = tr("This is a test of an alert. It will remove itself.")
    return replace(plain(f"<@{user}> {lowered(words)}" if user else words), pings_user=user)


def _lines(steps: Sequence[Step]) -> Iterator[str]:
    """A remedy is given once, however many steps in a row it is for."""
    last = ""
    for step in steps:
        said = f"{_MARKS[step.outcome]} {step.name}"
        if step.detail:
            why = tr("as above") if step.detail == last else step.detail
            said = (
                tr("{step} failed: {why}", step=said, why=why)
                if step.outcome == "failed"
                else tr("{step} skipped: {why}", step=said, why=why)
            )
            last = step.detail
        yield said


def report(steps: Sequence[Step], versions: str) -> Screen:
    """Not in a code block, where a phone would cut the remedies off."""
    failed = sum(step.outcome == "failed" for step in steps)
    title = tr("### Channel test: passed")
    if failed:
        title = tr("### Channel test: {failed} of {steps} steps failed", failed=failed, steps=len(steps))
    hint = tr("-# For a bug report, copy all of this. It names nobody.") if failed else ""
    return screen(lines(title, *_lines(steps), f"-# {versions}", hint))


async def run_test(limit: RateLimit, pictures: PictureService, sender: Sender, tap: GameTap) -> None:
    limit.spend(tap.user)
    await tap.reply.defer()
    private = [await payload_for(sample(each), pictures, Emojis()) for each in (0, 1)]
    async with tap.in_public():
        public = [await payload_for(sample(each), pictures, Emojis()) for each in (0, 1)]
    test = _ChannelTest(tap, private, public)
    await test.run(sender)
    channel = tap.interaction.channel
    versions = f"decktet-bot {VERSION}, discord.py {discord.__version__}, Python {platform.python_version()}"
    await tap.reply.private(report(test.steps, f"{versions}; channel type {channel and channel.type}"))


class _ChannelTest:
    def __init__(self, tap: GameTap, private: Sequence[Payload], public: Sequence[Payload]) -> None:
        """Two of each: one to send, and one to edit it into."""
        self._tap, self._interaction, self._public = tap, tap.interaction, public
        self._first, self._second = private
        self._client: discord.Client = tap.interaction.client
        here = tap.interaction.channel_id or 0
        self._channel: discord.PartialMessageable = self._client.get_partial_messageable(here)
        self._removals: list[tuple[str, Callable[[], Awaitable[object]]]] = []
        self.steps: list[Step] = []

    @contextmanager
    def _step(self, name: str, quietly: bool = False) -> Iterator[None]:
        """`quietly` reports it only if it fails."""
        try:
            yield
        except Refusal as refusal:
            self.steps.append(Step(name, "failed", str(refusal)))
        except errors.FAILURES as error:
            detail = f"{errors.described(error)}. {remedy(errors.code(error))}"
            self.steps.append(Step(name, "failed", detail))
        else:
            if not quietly:
                self.steps.append(Step(name, "passed"))

    def _skip(self, name: str, why: str) -> None:
        self.steps.append(Step(name, "skipped", why))

    async def run(self, sender: Sender) -> None:
        try:
            with self._step(tr("permissions")):
                await self._tap.channel()
            await self._private_pictures()
            await self._thread(await self._table())
            with self._step(tr("alert posted and removed")):
                message = await self._channel.send(**Payload(sample_alert(self._tap.user)).to_send())
                await message.delete()
            with self._step(tr("direct message")):
                message = await sender.direct(self._tap.user, sample_alert(), nonce_for(self._interaction.id))
                self._removals.append((tr("removing the direct message"), message.delete))
        finally:
            for what, remove in reversed(self._removals):
                with self._step(what, quietly=True):
                    await remove()

    async def _private_pictures(self) -> None:
        with self._step(tr("picture in a deferred reply")):
            await self._interaction.edit_original_response(**self._first.to_edit())
        if self.steps[-1].outcome == "failed":  # until it is filled, a follow-up would be taken as its edit
            with self._step(tr("words in a deferred reply")):
                await self._interaction.edit_original_response(**self._first.in_words().to_edit())
        message, followup = None, self._interaction.followup
        with self._step(tr("picture in a follow-up")):
            message = await followup.send(ephemeral=True, wait=True, **self._first.to_send())
            self._removals.append((tr("removing the follow-up"), message.delete))
        with self._step(tr("private picture edited")):
            edit = message.edit if message else self._interaction.edit_original_response
            await edit(**self._second.to_edit())

    async def _table(self) -> discord.Message | None:
        message: discord.Message | None = None
        with self._step(tr("table posted")):
            message = await self._channel.send(nonce=f"t{self._interaction.id}", **self._public[0].to_send())
            self._removals.append((tr("removing the table"), message.delete))
        if not message:
            self._skip(tr("table edited"), tr("there is no table"))
            return None
        with self._step(tr("table edited")):
            await self._channel.get_partial_message(message.id).edit(**self._public[1].to_edit())
        return message

    async def _thread(self, table: discord.Message | None) -> None:
        if not table or not isinstance(self._interaction.channel, discord.TextChannel):
            self._skip(tr("thread"), tr("this channel can't have one") if table else tr("there is no table"))
            return
        with self._step(tr("thread")):
            start = self._client.http.start_thread_with_message
            await start(self._channel.id, table.id, name=tr("Decktet test"), auto_archive_duration=60)
            self._removals.append((tr("removing the thread"), lambda: self._close_thread(table.id)))
            await self._client.http.add_user_to_thread(table.id, self._tap.user)
            message = await self._client.get_partial_messageable(table.id).send(**self._public[0].to_send())
            self._removals.append((tr("removing the thread's table"), message.delete))

    async def _close_thread(self, thread: int) -> None:
        if self._interaction.app_permissions.manage_threads:
            await self._client.http.delete_channel(thread)
        else:
            await self._client.http.edit_channel(thread, archived=True)
            self._skip(
                tr("deleting the empty thread"), tr("it is archived, as deleting needs Manage Threads")
            )
