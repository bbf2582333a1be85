"""A screen as Components V2."""

from collections.abc import Awaitable, Callable, Iterator, Sequence
from functools import partial
from hashlib import sha256
from io import BytesIO
from random import randrange
from typing import Any, TypeVar

import discord
from discord import ui

from bot.chat import errors
from bot.chat.emojis import Emojis
from bot.chat.parts import (
    MAX_TEXT,
    Attachment,
    Button,
    Part,
    PeopleSelect,
    Row,
    Screen,
    Section,
    Select,
    Text,
    clipped,
    length,
)
from bot.runtime.pictures import PictureService
from render.language import in_language, lazy

T = TypeVar("T")
_ACCENT = 0xFCD058


class Payload:
    """Keyword arguments for discord.py, made afresh for each attempt because a file is read once."""

    def __init__(self, screen: Screen, pictures: Sequence[bytes] = (), emojis: Emojis | None = None) -> None:
        self._screen, self._emojis = screen, emojis or Emojis()
        # Named by content, so that no client can show a cached picture for a new one.
        self._pictures = [
            Attachment(f"{sha256(data).hexdigest()[:12]}.{'gif' if data[:3] == b'GIF' else 'png'}", data)
            for data in pictures
        ]

    def in_words(self) -> "Payload":
        return Payload(
            self._screen.without_pictures(lazy("-# Discord refused the picture.")), (), self._emojis
        )

    async def deliver(self, request: Callable[["Payload"], Awaitable[T]]) -> T:
        """If Discord refuses its pictures, once more with words in their place."""
        try:
            return await request(self)
        except discord.HTTPException as error:
            if not (self._pictures and error.code in errors.MAYBE_THE_PICTURE):
                raise
            errors.report("A message with a picture was refused, so it goes in words", error)
        return await request(self.in_words())

    def to_send(self) -> dict[str, Any]:
        return self._arguments("files")

    def to_edit(self) -> dict[str, Any]:
        return self._arguments("attachments")

    def _arguments(self, files_key: str) -> dict[str, Any]:
        screen, mentions = self._screen, discord.AllowedMentions.none()
        mentions.users = [discord.Object(screen.pings_user)] if screen.pings_user else False
        mentions.roles = [discord.Object(screen.pings_role)] if screen.pings_role else False
        if screen.is_plain:
            return {"content": screen.text, "view": _plain_view(screen), "allowed_mentions": mentions}
        pictures, view = iter(self._pictures), ui.LayoutView(timeout=None)
        # An application emoji counts as some 30 characters.
        emojis = self._emojis if length(self._emojis.in_text(screen.text)) <= MAX_TEXT else Emojis()
        items = (_item(part, pictures, emojis) for part in screen.parts)
        view.add_item(ui.Container(*items, accent_colour=_ACCENT))
        view.stop()  # so that discord.py stores nothing: every tap goes to the router
        attached = [*self._pictures, *(part for part in screen.parts if isinstance(part, Attachment))]
        files = [discord.File(BytesIO(each.content), each.name) for each in attached]
        return {"view": view, files_key: files, "allowed_mentions": mentions}


async def payload_for(
    screen: Screen, pictures: PictureService, emojis: Emojis, urgent: bool = True
) -> Payload:
    drawings = [partial(in_language, screen.language, picture.draw) for picture in screen.pictures]
    return Payload(screen, await pictures.draw(drawings, urgent), emojis)


def _button(button: Button, emojis: Emojis | None = None) -> ui.Button[Any]:
    label, emoji = emojis.on_button(button.label) if emojis else (button.label, None)
    label, style = clipped(label, 80), discord.ButtonStyle[button.style]
    if button.style == "link":
        return ui.Button(label=label, url=button.target)
    return ui.Button(label=label, emoji=emoji, custom_id=button.target, style=style, disabled=button.disabled)


def _plain_view(screen: Screen) -> ui.View:
    view = ui.View(timeout=None)
    for number, row in enumerate(part for part in screen.parts if isinstance(part, Row)):
        for button in map(_button, row.buttons):
            button.row = number
            view.add_item(button)
    view.stop()
    return view


def _select(part: Select | PeopleSelect) -> ui.Item[Any]:
    shared: dict[str, Any] = {"custom_id": part.control, "placeholder": part.placeholder}
    # To a client, a select with the same id is the old one, with its last choice still made.
    shared |= {"max_values": part.most, "id": randrange(100, 2**31)}
    if isinstance(part, PeopleSelect):
        return ui.UserSelect(**shared)
    options = [
        discord.SelectOption(label=clipped(label, 100), value=value, description=clipped(detail, 100) or None)
        for label, value, detail in part.options
    ]
    return ui.Select(options=options, **shared)


def _item(part: Part, pictures: Iterator[Attachment], emojis: Emojis) -> ui.Item[Any]:
    if isinstance(part, Text):
        return ui.TextDisplay(emojis.in_text(part.words))
    if isinstance(part, Section):
        return ui.Section(part.words, accessory=_button(part.button))
    if isinstance(part, Row):
        return ui.ActionRow(*(_button(each, emojis) for each in part.buttons))
    if isinstance(part, Select | PeopleSelect):
        return ui.ActionRow(_select(part))
    if isinstance(part, Attachment):
        return ui.File(f"attachment://{part.name}")
    picture = f"attachment://{next(pictures).name}"
    return ui.MediaGallery(discord.MediaGalleryItem(picture, description=clipped(part.alt, 1024)))
