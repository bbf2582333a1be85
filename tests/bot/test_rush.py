"""Work that can wait does so while many taps are unanswered."""

import asyncio

from bot.chat.pending_taps import PendingTaps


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
