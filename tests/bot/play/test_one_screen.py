"""A decision fits a phone's screen, and what was taken off it is still to be had."""

from itertools import islice, pairwise
from random import Random

import pytest

from bot.chat.parts import Picture, Row, Select, Text
from bot.games.card_words import short
from bot.games.registry import presenter_for
from bot.play.screens.news import scene_of
from bot.play.screens.table import table_screen
from rules.registry import GAMES
from tests.bot.seeded import NOW, decision_panels, panel, plan_panels, positions, table_at
from tests.bot.shortcuts import finished
from tests.bot.sim import DAY, direct_and_deferred
from tests.cases import CASES, case_id, shortened


def assert_one_screen(screen):
    """benchmarks/screens.py measures the height."""
    heading, picture, *rest = screen.parts
    assert len(screen.text.split()) <= 70, screen.text
    assert heading.words.startswith("### ") and len(heading.words.splitlines()) <= 4, heading
    assert isinstance(picture, Picture)
    controls = rest[1:] if isinstance(rest[0], Text) else rest
    assert controls and all(isinstance(part, Row | Select) for part in controls)


@pytest.mark.parametrize("case", CASES, ids=case_id)
def test_a_table_or_panel_is_70_words_at_most_and_ends_with_its_controls(case):
    name, players, _ = case
    game = islice(positions(name, players, 1, shortened(*case)), 70)
    moves = list(enumerate(pairwise(game)))
    # Options and player counts change few of a game's words, so each case takes a third of the moves.
    for at, (before, after) in Random(case_id(case)).sample(moves, len(moves) // 3):
        for screen in decision_panels(before, after):
            assert_one_screen(screen)
        for screen in plan_panels(after, Random(at)) if at % 5 == 0 else ():
            assert_one_screen(screen)
        if after.waiting:
            assert_one_screen(table_screen(table := table_at(after), NOW))
            assert_one_screen(panel(table, at % players))


async def test_tips_stop_after_a_first_game_of_that_kind(server):
    ann, ben = server.people[:2]
    await server.start()
    assert "💡" in (await server.panel(ann)).text
    await server.resign(ben)
    await server.start()
    assert "💡" not in (await server.panel(ann)).text
    assert "💡" in (await server.tap(ann, await server.slash(ann, "quincunx solitaire"), "")).text


@direct_and_deferred
async def test_a_rounds_end_is_a_screen_of_its_own_that_holds_nobody_up(server):
    await server.start("quincunx", at_once=False)
    await server.move_unseen(1, Random(1), 19)
    await server.play_on(1)
    [mover] = server.awaited()
    [other] = set(server.people[:2]) - {mover}
    ended = await server.panel(mover)
    assert "End of round 1" in ended.text and ended.labels == ["Continue"] and len(ended.pictures) == 1
    first = await server.tap(mover, ended, "Continue")
    assert "which card" in first.text and "placed" in ended.text and "placed" not in first.text
    await server.restart()
    assert "Continue" not in (await server.panel(mover)).labels
    await server.move(mover)
    assert server.awaited() == [other] and "Round 2" in server.table().text
    assert (await server.panel(other)).labels == ["Continue"]


@pytest.mark.parametrize("name", GAMES)
async def test_a_spectator_reads_the_whole_log_and_the_board_but_no_hand(server, name):
    await server.start(name, pace="live")
    await server.move_unseen(1, Random(1), 18)
    watcher, table = server.people[3], await server.stored(1)
    assert (await server.tap(watcher, server.table(), "More")).labels == [
        "In words",
        "Unseen cards",
        "Log",
        "Rules",
    ]
    public, own = await server.words(watcher), await server.words(server.people[0])
    assert "Ann" in public and "Ben" in public and "Your" not in public and "Your" in own

    page = await server.more(watcher, "Log")
    log = page.text
    while "Earlier" in page.labels:
        page = await server.tap(watcher, page, "Earlier")
        log = f"{page.text}\n{log}"
    scene, narrator = scene_of(table, None), presenter_for(table.rules).narrator
    told = [narrator.tell(scene, event) for played in table.position.history for event in played.events]
    assert [line for line in log.splitlines() if not line.startswith("###")] == [
        line for said in told for line in said.splitlines()
    ]


async def test_a_player_is_told_of_a_move_that_the_stand_in_made(server):
    ann, ben = server.people[:2]
    await server.start()
    await server.move(ann)
    await server.wait(DAY + 60)
    assert "The stand-in moved for you" in (await server.panel(ben)).text
    assert "for you" not in (await server.panel(ann)).text


@pytest.mark.parametrize("name", GAMES)
async def test_text_only_has_all_that_in_words_has(server, name):
    await server.start(name, pace="live")
    await server.move_unseen(1, Random(1), 5)
    person = server.awaited()[0]
    await server.slash(person, "settings", text_only=True)
    shown, words = await server.panel(person), (await server.words(person)).splitlines()[1:-1]
    assert not shown.pictures and set(words) <= set(shown.text.splitlines())
    table = await server.stored(1)
    view = table.position.view(table.people[person.id])
    assert all(
        short(card) in shown.text for card in (view.shown.cards if name == "centrifuge" else view.hand)
    )


async def test_text_only_has_the_board_in_a_review_once(server):
    ann = server.people[0]
    await server.slash(ann, "settings", text_only=True)
    await finished(server, ann, server.people[1], "quincunx", moves=8)
    past = await server.tap(ann, await server.slash(ann, "history"), "Quincunx 1")
    review = await server.tap(ann, past, "Review")
    assert not review.pictures and "Your lead over the game" in review.text
    review = await server.tap(ann, review, "Mistake 1")
    assert not review.pictures and review.text.count("Open cells") == review.text.count("Your hand") == 1
