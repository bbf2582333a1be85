"""Answering one interaction, in time."""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import suppress
from functools import partial
from typing import TypeVar

from discord import Interaction, ui

from bot.chat import errors
from bot.chat.emojis import Emojis
from bot.chat.parts import Screen, say
from bot.chat.payload import Payload, payload_for
from bot.chat.people import People
from bot.limits import Refusal
from bot.runtime.pictures import PictureService
from render.language import tr

T = TypeVar("T")
_TRIES = 3


class Undelivered(Exception):
    """Discord would not take an answer. Whatever the tap did stands."""

    def __init__(self, cause: BaseException) -> None:
        self.code = errors.code(cause)
        # Discord refused this answer, and might take another.
        self.leaves_tap_open = errors.is_lasting(cause) and self.code not in errors.NO_WAY_BACK


class Reply:
    """The first answer fixes who sees the reply, so the right kind of defer is chosen up front."""

    def __init__(
        self,
        interaction: Interaction,
        people: People,
        pictures: PictureService,
        emojis: Emojis,
        public: bool,
        apart: bool,
    ) -> None:
        self._interaction, self._people = interaction, people
        self._payload = partial(payload_for, pictures=pictures, emojis=emojis)
        self.user, self.guild = interaction.user.id, interaction.guild_id
        message = interaction.message
        self.in_private = bool(message and message.flags.ephemeral) and not apart
        self._public = public and not self.in_private  # deferring keeps the tapped or coming message public
        self._lock = asyncio.Lock()
        self._acknowledged = False
        self._thinking = False  # a deferred message is waiting to be filled
        self._target: int | None = None  # a follow-up that `refresh` edits instead of the original
        self.wants_pictures = False  # whatever this person's settings say
        self.tapped_id = message.id if message else None
        self.message_id = self.tapped_id  # of what `show` showed

    async def _call(self, request: Callable[[], Awaitable[T]]) -> T:
        for left in reversed(range(_TRIES)):
            try:
                return await request()
            except errors.FAILURES as error:
                if errors.is_lasting(error) or not left:
                    errors.report("Could not answer a tap", error)
                    raise Undelivered(error) from None
        raise AssertionError

    async def _first(self, request: Callable[[], Awaitable[T]]) -> T | None:
        """The first answer. None if an attempt that seemed to fail had arrived after all."""
        self._acknowledged = True
        try:
            return await self._call(request)
        except Undelivered as error:
            if error.code == errors.ALREADY_ANSWERED:
                return None
            self._acknowledged = not error.leaves_tap_open
            raise

    async def defer(self) -> None:
        async with self._lock:
            if not self._acknowledged:
                self._thinking = not (self._interaction.message and (self.in_private or self._public))
                response = self._interaction.response
                await self._first(lambda: response.defer(ephemeral=not self._public, thinking=self._thinking))

    async def as_preferred(self, screen: Screen) -> Screen:
        if screen.pictures and not self.wants_pictures and (await self._people.prefs(self.user)).text_only:
            return screen.without_pictures()
        return screen

    async def prepare(self, screen: Screen, urgent: bool = True) -> Payload:
        """A screen as this person is shown it in private."""
        return await self._payload(await self.as_preferred(screen), urgent=urgent)

    async def _send(self, payload: Payload, private: bool) -> int | None:
        interaction = self._interaction
        async with self._lock:
            if not self._acknowledged:
                send = partial(interaction.response.send_message, ephemeral=private, silent=not private)
                answer = await self._first(partial(payload.deliver, lambda each: send(**each.to_send())))
                return answer.message_id if answer else None
            if not self._thinking:
                return await self._follow_up(payload, private)
            if private != self._public:
                return await self._fill(payload)
            # The wrong people would see the waiting message, and until it is filled Discord takes any
            # follow-up as an edit of it.
            await self._fill(Payload(say("…")))
            try:
                return await self._follow_up(payload, private)
            finally:
                with suppress(Undelivered):
                    await self._call(interaction.delete_original_response)

    async def _fill(self, payload: Payload) -> int:
        edit = self._interaction.edit_original_response
        message = await self._call(partial(payload.deliver, lambda each: edit(**each.to_edit())))
        self._thinking = False
        return message.id

    async def _follow_up(self, payload: Payload, private: bool) -> int:
        send = partial(self._interaction.followup.send, ephemeral=private, silent=not private, wait=True)
        message = await self._call(partial(payload.deliver, lambda each: send(**each.to_send())))
        self._target = message.id
        return message.id

    async def _replace(self, payload: Payload) -> None:
        edit = self._interaction.response.edit_message
        async with self._lock:
            if self._acknowledged:
                await self._fill(payload)
            else:
                await self._first(partial(payload.deliver, lambda each: edit(**each.to_edit())))

    async def private(self, screen: Screen) -> None:
        """A new message that only this person sees."""
        await self._send(await self.prepare(screen), private=True)

    async def show(self, screen: Screen) -> None:
        """In place of the tapped message if that is private, else as a new private message."""
        payload = await self.prepare(screen)
        if self.in_private:
            await self._replace(payload)
        else:
            self.message_id = await self._send(payload, private=True)

    async def publish(self, screen: Screen) -> int | None:
        """A new message for the whole channel, which buzzes nobody. Returns its id."""
        self.in_private = False  # from now on the original response may be this public one
        return await self._send(await self._payload(screen), private=False)

    async def update(self, screen: Screen) -> None:
        """Change the public message that was tapped."""
        await self._replace(await self._payload(screen))

    async def refresh(self, payload: Payload) -> None:
        """Change the private message that this reply last showed, later on."""
        edit, target = self._interaction.followup.edit_message, self._target
        if target:
            await self._call(partial(payload.deliver, lambda each: edit(target, **each.to_edit())))
        else:
            await self._fill(payload)

    async def show_later(self, screen: Screen) -> None:
        await self.refresh(await self.prepare(screen))

    async def ask(self, title: str, label: str, target: str, longest: int = 20, example: str = "") -> None:
        """Open a modal for one short answer."""
        modal = ui.Modal(title=title[:45], custom_id=target)
        box = ui.TextInput[ui.Modal](custom_id="answer", max_length=longest, placeholder=example or None)
        modal.add_item(ui.Label(text=label[:45], component=box))
        modal.stop()
        async with self._lock:
            if self._acknowledged:  # a modal can't follow a defer
                raise Refusal(tr("I was too slow to open the box. Please tap again."))
            await self._first(lambda: self._interaction.response.send_modal(modal))
