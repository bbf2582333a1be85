"""How tall each decision panel is in the demo's page at 390×844, over whole seeded games.

The height is from the top of the picture to the end of the message. Every player is a newcomer, so has tips.
"""

import argparse
import asyncio
import logging
from collections.abc import AsyncIterator, Callable, Iterable, Iterator, Sequence
from contextlib import asynccontextmanager
from dataclasses import replace
from functools import partial
from itertools import chain
from pathlib import Path
from random import Random
from statistics import median
from tempfile import TemporaryDirectory
from typing import Any

from playwright.async_api import Page, async_playwright

from bot.chat.parts import Screen, control
from bot.chat.payload import Payload
from bot.cli.demo import club
from bot.cli.demo_page import demo_page
from bot.features import help
from bot.features.daily.model import DailyDeal
from bot.games.registry import presenter_for
from bot.play.model.attempts import SETUPS
from bot.play.screens.beside import beside_screen
from bot.play.screens.one_screen import MOST_WORDS, word_count
from render.language import ENGLISH, languages, lazy, speaking
from rules.game import AT_ONCE
from rules.registry import GAMES
from tests.bot.browser import CHROMIUM, QUIET
from tests.bot.features.club_screens import club_screens
from tests.bot.features.learn.walk import every_screen
from tests.bot.seeded import game_panels, positions, review_pages, slow_decisions, table_at, turn_endings

ONE_SCREEN, TALLEST = 624, 800
_BATCH = 40  # the page shows the last 50 messages
_LOADED = """(count) => {
    const messages = [...document.querySelectorAll('[role=log] article.channel-message')];
    const pictures = [...document.querySelectorAll('[role=log] img')];  // emojis too
    return messages.length == count && pictures.every(each => each.complete && each.naturalWidth);
}"""
_HEIGHTS = """() => [...document.querySelectorAll('[role=log] article.channel-message')].map(message => {
    const top = (message.querySelector('img.gallery-image') || message).getBoundingClientRect().top;
    return Math.round(message.getBoundingClientRect().bottom - top);
})"""


class Phone:
    def __init__(self, env: Any, channel: Any, preview: Any, page: Page) -> None:
        self._env, self._channel, self._preview, self.page = env, channel, preview, page

    async def heights(self, screens: Sequence[Screen]) -> list[int]:
        """The screens stay on the page until the next call."""
        channel = self._env.bot.get_partial_messageable(self._channel.id)
        heights = []
        for at in range(0, len(screens), _BATCH):
            self._env.backend.messages.get(channel.id, {}).clear()
            for each in (batch := screens[at : at + _BATCH]):
                await channel.send(
                    **Payload(
                        each, [picture.draw() for picture in each.pictures], self._env.bot.core.emojis
                    ).to_send()
                )
            await self._preview.refresh()
            await self.page.goto("about:blank")
            await self.page.goto(self._preview.url)
            await self.page.wait_for_function(_LOADED, arg=len(batch))
            heights += await self.page.evaluate(_HEIGHTS)
        return heights


@asynccontextmanager
async def phone() -> AsyncIterator[Phone]:
    logging.getLogger("discord.client").setLevel(logging.ERROR)
    with TemporaryDirectory() as folder:
        async with (
            async_playwright() as playwright,
            club(Path(folder) / "screens.db") as (env, channel, viewers),
            demo_page(env, channel, viewers[:1], asyncio.Lock()) as preview,
        ):
            browser = await playwright.chromium.launch(executable_path=CHROMIUM, args=QUIET)
            yield Phone(env, channel, preview, await browser.new_page(viewport={"width": 390, "height": 844}))
            await browser.close()


def _teaching() -> Iterator[Screen]:
    yield help.help_screen(["`/settings`"] * 6)
    for game in GAMES.values():
        yield from (help.rules_screen(game, at) for at in range(len(presenter_for(game).guide.pages)))


def _report(name: str, screens: Sequence[Screen], heights: Sequence[int]) -> bool:
    words = [word_count(each.text) for each in screens]
    fits = [
        height <= ONE_SCREEN and count <= MOST_WORDS for height, count in zip(heights, words, strict=True)
    ]
    print(
        f"{name}: {len(screens)} panels, {sum(fits) / len(fits):.1%} on one screen, median "
        f"{median(heights):.0f} px, tallest {max(heights)} px; "
        f"median {median(words):.0f} words, most {max(words)}",
        flush=True,
    )
    return sum(fits) >= 0.97 * len(fits) and max(heights) <= TALLEST


def _kinds(name: str) -> dict[str, Callable[[int, int], Iterable[Screen]]]:
    """Ways to get panels, from the players and a seed."""
    kinds = {
        "moves": partial(game_panels, name),
        "plans": partial(turn_endings, name),
        "slow visits": partial(slow_decisions, name),
        "review": partial(review_pages, name),
    }
    if any(option.name == AT_ONCE for option in GAMES[name].options):
        kinds["all at once"] = lambda players, seed: chain(
            game_panels(name, players, seed, {AT_ONCE: True}),
            slow_decisions(name, players, seed, {AT_ONCE: True}),
        )
    return kinds


def _beside(name: str) -> Iterator[Screen]:
    players, options = SETUPS[name]
    *_, last = positions(name, players, 1, options)
    table = (
        replace(table_at(last), origin=DailyDeal("2027-01-31"))
        .edit_deal(seed="1")
        .edit_terms(options=options)
    )
    best = lazy("This is **{name}**'s game, the day's best.")
    for moves in range(0, 60, 6):
        yield beside_screen(table, table, moves, True, best, partial(control, "beside"))


async def measure(names: Sequence[str], seeds: int, most: int) -> bool:
    met = []
    async with phone() as shown:
        for name in names:
            for kind, panels in _kinds(name).items():
                every: list[Screen] = []
                heights: list[int] = []
                for players in GAMES[name].players:
                    if players == 1 and kind != "moves":
                        continue
                    screens = [each for seed in range(seeds) for each in panels(players, seed)]
                    screens = Random(0).sample(screens, min(most, len(screens)))
                    every += screens
                    heights += await shown.heights(screens)
                    _report(f"  {name}, {kind}, {players} playing", screens, heights[-len(screens) :])
                met.append(_report(f"{name}, {kind}", every, heights))
        beside = [screen for name in names for screen in _beside(name)]
        met.append(_report("a daily deal beside the best", beside, await shown.heights(beside)))
        club_life = [screen for name in names for seed in range(3) for screen in club_screens(name, seed)]
        met.append(_report("races, autojoin and regular posts", club_life, await shown.heights(club_life)))
        lessons = [screen for name in names for screen in every_screen(GAMES[name])]
        met.append(_report("the lessons", lessons, await shown.heights(lessons)))
        teaching = list(_teaching())
        met.append(_report("help and the rules", teaching, await shown.heights(teaching)))
    return all(met)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("games", nargs="*", default=list(GAMES))
    parser.add_argument("--seeds", type=int, default=1, help="games at each player count")
    parser.add_argument("--most", type=int, default=120, help="panels of each kind at each count, at random")
    parser.add_argument("--language", choices=languages(), default=ENGLISH)
    args = parser.parse_args()
    with speaking(args.language):
        return 0 if asyncio.run(measure(args.games, args.seeds, args.most)) else 1


if __name__ == "__main__":
    raise SystemExit(main())
