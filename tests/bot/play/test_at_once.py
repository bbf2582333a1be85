"""One game on several boards: one table, alert, clock and result."""

import re
from random import Random

import pytest

from bot.play.model import playing
from tests.bot import seeded
from tests.bot.sim import DAY, HOUR, MINUTE
from tests.cases import random_game


def board_of(panel):
    return int(re.search(r"Board (\d)", panel.text)[1])


@pytest.mark.parametrize(("name", "options"), [("quincunx", {}), ("centrifuge", {"hands": 2})])
async def test_a_whole_game_by_taps_across_a_restart(server, name, options):
    ann, ben = server.people[:2]
    await server.slash(ben, "settings", text_only=True)
    await server.start(name, at_once=True, **options)
    await server.play_on(6)
    person = server.awaited()[0]
    panel, before = await server.panel(person), await server.stored(1)
    await server.restart()
    await server.move(person, panel=panel)
    assert len((await server.stored(1)).log) > len(before.log)
    await server.move_unseen(1, Random(1), 30 if name == "quincunx" else 44)
    result = await server.play_on()
    table = await server.stored(1)
    assert "By board" in result.text and "· rating" in result.text and len(server.messages()) == 1
    assert [each.score for each in table.results] == list(table.record().replay().scores)
    replay = await server.tap_stale(ann, result, "d1 replay 1 3 x")
    assert f"Board {table.position.history[2].board + 1}: " in replay.text


async def test_review_finds_a_costly_move_on_its_own_board(server):
    await server.start("quincunx", 1, computers=3, at_once=True, rounds=2)
    for _ in range(4):
        await server.move(server.people[0])  # always the first choice, which is poor play
    review = await server.tap(server.people[0], await server.resign_alone(server.people[0]), "Review")
    board = re.search(r"1\.\*\* (Board \d, turn \d)", review.text)[1]
    assert board in (await server.tap(server.people[0], review, "Mistake 1")).text


async def test_the_panel_goes_through_the_boards_and_a_move_on_one_leaves_the_others_controls_good(server):
    await server.start("quincunx", at_once=True, rounds=4)
    table = await server.stored(1)
    first, second = sorted(server.people[:2], key=lambda person: table.people[person.id])
    assert server.awaited() == server.people[:2]
    on_one = await server.panel(first)
    on_three = await server.tap(
        first, await server.tap(first, await server.panel(first), "Next board"), "Next board"
    )
    assert (board_of(on_one), board_of(on_three)) == (1, 3)
    on_three = await server.use(first, on_three, on_three.controls("step")[0])
    assert board_of(await server.move(second)) == 4
    assert server.again(on_three).text == on_three.text
    assert board_of(await server.move(first, panel=on_one)) == 3
    after = await server.move(first, panel=on_three)
    assert "⚠️" not in after.text and board_of(after) == 2
    assert [entry.move.split()[1] for entry in (await server.stored(1)).log] == ["2", "1", "3"]
    assert "out of date" in (await server.tap_stale(first, after, on_one.controls("step")[0][1])).text
    words = await server.more(first, "In words")
    assert "Totals: " in words.text and "Board 3 of 4" in (await server.tap(first, words, "Next board")).text


async def test_each_player_has_one_alert_and_one_clock_and_the_stand_in_moves_on_every_board(server):
    await server.start("centrifuge", at_once=True, hands=4)
    ann, ben = server.people[:2]
    await server.wait(5 * MINUTE)
    assert [len(server.standing(person)) for person in (ann, ben)] == [1, 1]
    seat = (table := await server.stored(1)).people[ben.id]
    deadline, told = table.seats[seat].wait.deadline, len(server.told(ben))
    await server.wait(HOUR)
    await server.move(ann, panel=await server.move(ann))
    table = await server.stored(1)
    assert len(table.position.awaiting(seat)) == 4 and table.seats[seat].wait.deadline == deadline
    assert len(server.told(ben)) == told and not server.standing(ann)
    await server.wait(DAY - HOUR)
    table = await server.stored(1)
    assert [entry.by for entry in table.log[2:]] == ["stand-in"] * 4 and table.seats[seat].misses == 1


async def test_a_plan_on_one_board_leaves_the_clock_and_alert_standing_for_another(server):
    await server.start("quincunx", at_once=True)
    table = await server.stored(1)
    first, second = sorted(server.people[:2], key=lambda person: table.people[person.id])
    panel = await server.tap(first, await server.panel(first), "Next board")
    for label in ("Queue a play", "", "c2"):
        panel = await server.tap(first, panel, label)
    assert "Board 2: Place" in (await server.tap(first, server.table(), "More")).text
    await server.wait(HOUR)
    [alert], deadline = server.standing(first), table.seats[0].wait.deadline
    panel = await server.panel(second)
    for label in ("", "e3"):
        panel = await server.tap(second, panel, label)
    table = await server.stored(1)
    assert [entry.by for entry in table.log] == ["player", "plan"]
    assert table.seats[0].wait.deadline == deadline and [each.id for each in server.standing(first)] == [
        alert.id
    ]


async def test_a_slow_lobby_has_it_and_offers_the_other_way_with_its_length(server):
    ann, ben = server.people[:2]
    lobby = await server.slash(ann, "centrifuge start")
    quick = re.search(r"all at once. With 2 people it takes about (\d+) days", lobby.text)[1]
    assert "Press **Join** first" in (await server.host(ben, lobby, "One at a time")).text
    await server.tap(ben, lobby, "Join")
    [offer] = (await server.tap(ben, lobby, "For the host")).options
    usual = re.fullmatch(r"One at a time: about (\d+) days", offer)[1]
    assert (
        int(quick) < int(usual)
        and f"All at once: about {quick} days" in (await server.host(ben, lobby, offer)).options
    )
    assert f"one at a time. With 2 people it takes about {usual} days" in server.again(lobby).text


async def test_it_is_the_default_for_slow_games_between_people_unless_someone_says_otherwise(server, mod):
    async def is_at_once(game, people=2, **options):
        return (await server.stored(await server.start(game, people, **options))).position.setup.at_once

    assert await is_at_once("quincunx") and await is_at_once("centrifuge", computers=1)
    assert await is_at_once("quincunx", 1, computers=1, at_once=True)
    for game, options in [
        ("quincunx", {"at_once": False}),
        ("quincunx", {"pace": "live"}),
        ("quincunx", {"muggins": True}),
        ("quincunx", {"people": 1, "computers": 1}),
        ("centrifuge", {"target": 5}),
        ("thricewise", {}),
    ]:
        assert not await is_at_once(game, **options)
    await server.slash(mod, "server-settings", at_once=False)
    await server.restart()
    assert not await is_at_once("quincunx")


def test_the_end_of_every_board_is_shown_even_after_a_move_on_another():
    last = random_game(("quincunx", 2, {"at_once": True, "rounds": 4}), 1)[-2]
    table, seat, shown = seeded.table_at(last), last.waiting[0], []
    while (button := seeded.buttons(screen := seeded.panel(table, seat))[0]).label == "Continue":
        shown.append(re.search(r"End of board (\d)", screen.text)[1])
        table = playing.continued(table, table.seats[seat].user, int(button.target.split()[-1]))
    assert len(set(shown)) == len(shown) == 3


async def test_a_hard_computer_moves_on_every_board_and_the_game_can_be_animated(server):
    ann = server.people[0]
    await server.start("quincunx", 1, level="hard", at_once=True, rounds=3)
    await server.move(ann)
    table = await server.stored(1)
    assert table.waiting == (table.people[ann.id],) and len(table.position.awaiting(table.waiting[0])) == 3
    replay = await server.tap(ann, await server.resign_alone(ann), "Replay")
    assert (await server.tap(ann, await server.tap(ann, replay, "Result"), "Animation")).pictures
