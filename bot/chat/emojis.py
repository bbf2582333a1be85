"""Application emojis that stand in for Unicode ones. Screens are written in Unicode."""

import re
from collections.abc import Mapping

import discord

from bot.chat import errors
from bot.chat.parts import Artwork
from bot.runtime.pictures import PictureService
from bot.text import AS_TYPED


class Emojis:
    def __init__(self) -> None:
        self._own: dict[str, discord.PartialEmoji] = {}  # by what each replaces

    async def upload(
        self, client: discord.Client, pictures: PictureService, wanted: Mapping[str, Artwork]
    ) -> None:
        """Any that are missing. None is used until all are there; the next start tries again."""
        try:
            have = {each.name: each for each in await client.fetch_application_emojis()}
            for name, draw in (each for each in wanted.values() if each.name not in have):
                [image] = await pictures.draw([draw], urgent=False)
                have[name] = await client.create_application_emoji(name=name, image=image)
        except errors.FAILURES as error:
            errors.report("The suits' emojis could not be uploaded, so Unicode's are used", error)
            return
        self._own = {
            key: discord.PartialEmoji(name=name, id=have[name].id) for key, (name, _) in wanted.items()
        }

    def in_text(self, words: str) -> str:
        """Each by itself, and none in a name."""
        if not self._own:
            return words
        shortest_first = "|".join(sorted(self._own, key=len))
        return re.sub(f"(?<!{AS_TYPED})(?:{shortest_first})", lambda found: str(self._own[found[0]]), words)

    def on_button(self, label: str) -> tuple[str, discord.PartialEmoji | None]:
        """A button has one emoji, before its label. So a label with two cards in it stays as it is."""
        words = label.split(" ")
        if len(found := [each for each in words if each in self._own]) != 1:
            return label, None
        return " ".join(each for each in words if each not in found), self._own[found[0]]
