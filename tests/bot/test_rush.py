"""Work that can wait does so while many taps are unanswered."""

import asyncio
from functools import partial
from types import SimpleNamespace

from bot.chat.pending_taps import PendingTaps
from bot.services.pictures import PictureService


def unanswered(taps, count):
    answers = [asyncio.Event() for _ in range(count)]
    for answer in answers:
        taps.keep(asyncio.create_task(answer.wait()))
    return answers


async def test_other_work_waits_for_a_rush_to_pass():
    taps = PendingTaps(rush=2, longest_wait=600)
    answers = unanswered(taps, 4)
    post = asyncio.create_task(taps.give_way())
    answers[0].set()
    assert not (await asyncio.wait([post], timeout=0.05))[0]
    answers[1].set()
    await asyncio.wait_for(post, 30)
    assert len(taps) == 2
    await taps.finish(0)


async def test_a_rush_that_never_passes_holds_nothing_up_for_ever():
    taps = PendingTaps(rush=2, longest_wait=0.01)
    unanswered(taps, 3)
    await asyncio.wait_for(taps.give_way(), 30)
    assert taps.in_a_rush
    await taps.finish(0)


async def test_redraws_wait_to_gather_moves_only_while_many_taps_came_in_the_last_second(monkeypatch):
    now = [100.0]
    monkeypatch.setattr("bot.chat.pending_taps.time", SimpleNamespace(monotonic=lambda: now[0]))
    taps = PendingTaps(busy_at=5)

    async def waits():
        redraw = asyncio.create_task(taps.let_changes_gather())
        await asyncio.wait([redraw], timeout=0.05)
        return redraw.cancel()

    unanswered(taps, 4)
    assert not await waits()
    unanswered(taps, 1)
    assert await waits()
    now[0] += 1.5
    assert not await waits()
    await taps.finish(0)


async def test_pictures_for_taps_go_first_and_the_others_still_get_their_turn():
    pictures, drawn = PictureService(in_process=True), []

    async def draw(number, urgent):
        assert await pictures.draw([partial(bytes, [number])], urgent) == [bytes([number])]
        drawn.append(urgent)

    await asyncio.gather(*(draw(number, urgent=number >= 20) for number in range(41)))
    await pictures.stop()
    assert drawn[:24] == ([True] * 7 + [False]) * 3
