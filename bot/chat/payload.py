"""A screen as Components V2."""

from collections.abc import Awaitable, Callable, Iterator, Sequence
from hashlib import blake2s, sha256
from io import BytesIO
from random import randrange
from typing import Any, TypeVar

import discord
from discord import ui

from bot.chat import errors
from bot.screens.parts import Attachment, Button, Part, PeopleSelect, Row, Screen, Select, Text, clipped
from bot.services.pictures import PictureService

T = TypeVar("T")
_ACCENT = 0xFCD058


class Payload:
    """Keyword arguments for discord.py, made afresh for each attempt because a file is read once."""

    def __init__(
        self, screen: Screen, pictures: Sequence[bytes] = (), mentions: discord.AllowedMentions | None = None
    ) -> None:
        self._screen = screen
        # Named by content, so that no client can show a cached picture for a new one.
        self._pictures = [
            Attachment(f"{sha256(data).hexdigest()[:12]}.{'gif' if data[:3] == b'GIF' else 'png'}", data)
            for data in pictures
        ]
        self._mentions = mentions or discord.AllowedMentions.none()

    def in_words(self) -> "Payload":
        return Payload(self._screen.without_pictures("-# Discord refused the picture."), (), self._mentions)

    async def deliver(self, request: Callable[["Payload"], Awaitable[T]]) -> T:
        """If Discord refuses its pictures, once more with words in their place."""
        try:
            return await request(self)
        except discord.HTTPException as error:
            if not (self._pictures and errors.may_be_the_picture(error)):
                raise
            errors.report("A message with a picture was refused, so it goes in words", error)
        return await request(self.in_words())

    def to_send(self) -> dict[str, Any]:
        return self._arguments("files")

    def to_edit(self) -> dict[str, Any]:
        return self._arguments("attachments")

    def _arguments(self, files_key: str) -> dict[str, Any]:
        if self._screen.is_plain:
            return {
                "content": self._screen.text,
                "view": _plain_view(self._screen),
                "allowed_mentions": self._mentions,
            }
        pictures = iter(self._pictures)
        view = ui.LayoutView(timeout=None)
        view.add_item(
            ui.Container(*(_item(part, pictures) for part in self._screen.parts), accent_colour=_ACCENT)
        )
        view.stop()  # so that discord.py stores nothing: every tap goes to the router
        files = [*self._pictures, *(part for part in self._screen.parts if isinstance(part, Attachment))]
        return {
            "view": view,
            files_key: [discord.File(BytesIO(file.content), file.name) for file in files],
            "allowed_mentions": self._mentions,
        }


async def payload_for(screen: Screen, pictures: PictureService, urgent: bool = True) -> Payload:
    return Payload(screen, await pictures.draw([picture.draw for picture in screen.pictures], urgent))


def nonce_for(*facts: object) -> str:
    """Makes a post that is repeated after a crash return the first one."""
    return blake2s(repr(facts).encode(), digest_size=12).hexdigest()


def _button(button: Button) -> ui.Button[Any]:
    label = clipped(button.label, 80)
    if button.style == "link":
        return ui.Button(label=label, url=button.target)
    return ui.Button(
        label=label,
        custom_id=button.target,
        style=discord.ButtonStyle[button.style],
        disabled=button.disabled,
    )


def _plain_view(screen: Screen) -> ui.View:
    view = ui.View(timeout=None)
    for number, row in enumerate(part for part in screen.parts if isinstance(part, Row)):
        for button in map(_button, row.buttons):
            button.row = number
            view.add_item(button)
    view.stop()
    return view


def _fresh_id() -> int:
    """To a client, a select with the same id is the old one, with its last choice still made."""
    return randrange(100, 2**31)


def _item(part: Part, pictures: Iterator[Attachment]) -> ui.Item[Any]:
    if isinstance(part, Text):
        return ui.TextDisplay(part.words)
    if isinstance(part, Row):
        return ui.ActionRow(*map(_button, part.buttons))
    if isinstance(part, Select):
        options = [
            discord.SelectOption(
                label=clipped(label, 100), value=value, description=clipped(detail, 100) or None
            )
            for label, value, detail in part.options
        ]
        return ui.ActionRow(
            ui.Select(
                custom_id=part.control,
                placeholder=part.placeholder,
                options=options,
                max_values=part.most,
                id=_fresh_id(),
            )
        )
    if isinstance(part, PeopleSelect):
        return ui.ActionRow(
            ui.UserSelect(
                custom_id=part.control, placeholder=part.placeholder, max_values=part.most, id=_fresh_id()
            )
        )
    if isinstance(part, Attachment):
        return ui.File(f"attachment://{part.name}")
    picture = f"attachment://{next(pictures).name}"
    return ui.MediaGallery(discord.MediaGalleryItem(picture, description=clipped(part.alt, 1024)))
