"""Work that can wait does so while many taps are unanswered."""

import asyncio
from functools import partial

from bot.chat.pending_taps import PendingTaps
from bot.services.pictures import PictureService
from bot.tuning import SIMULATED
from tests.bot.sim import running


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


async def test_a_busy_bot_gathers_moves_into_one_redraw_of_the_table(tmp_path, repeatable):
    async with running(tmp_path / "games.db", SIMULATED._replace(busy_at=5)) as server:
        ann, ben = server.people[:2]
        await server.start()
        panels = [await server.panel(person) for person in (ann, ben)]
        for _ in range(5):
            await server.slash(ann, "help")
        since = len(server.env.http_requests)
        for person, panel in zip((ann, ben), panels, strict=True):
            await server.move(person, panel=panel)
        assert server.awaited() == [ann, ben]
        await server.wait(11)
        edits = [
            each for each in server.env.http_requests[since:] if each.path.endswith(str(server.table().id))
        ]
        assert len(edits) == len(server.awaited()) == 1
        [first] = server.awaited()
        await server.move(first)
        assert server.awaited() != [first]  # at once, now that it is calm


async def test_pictures_for_taps_go_first_and_the_others_still_get_their_turn():
    pictures, drawn = PictureService(in_process=True), []

    async def draw(number, urgent):
        assert await pictures.draw([partial(bytes, [number])], urgent) == [bytes([number])]
        drawn.append(urgent)

    await asyncio.gather(*(draw(number, urgent=number >= 20) for number in range(41)))
    await pictures.stop()
    assert drawn[:24] == ([True] * 7 + [False]) * 3
