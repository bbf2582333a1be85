"""The order in which pictures are drawn."""

import asyncio
from functools import partial

from bot.runtime.pictures import PictureService


async def test_pictures_for_taps_go_first_and_the_others_still_get_their_turn():
    pictures, drawn = PictureService(in_process=True), []

    async def draw(number, urgent):
        assert await pictures.draw([partial(bytes, [number])], urgent) == [bytes([number])]
        drawn.append(urgent)

    await asyncio.gather(*(draw(number, urgent=number >= 20) for number in range(41)))
    await pictures.stop()
    assert drawn[:24] == ([True] * 7 + [False]) * 3
