"""Review, Try it again and Replay."""

import json
import re
from dataclasses import replace
from random import Random

import pytest

from bot.cli import main
from bot.features.review.replay import replay_screen
from bot.features.review.screens import verdict_screen
from bot.play.model import lobby, playing, starting
from bot.play.model.seat import Seat
from bot.play.screens.one_screen import MOST_WORDS
from rules.registry import GAMES
from rules.review import choices, second_look
from tests.bot.seeded import buttons, doubts, ended, review_pages
from tests.bot.sim import DAY

GAME_NAMES = ["thricewise", "quincunx", "centrifuge", "ziggurat"]


async def blundered(server):
    """Ann passes up the best cell for the worst at every turn, until Ben resigns."""
    ann, ben = server.people[:2]
    seats = tuple(Seat(each.name, each.id, each.name) for each in (ann, ben))
    with server.as_bot():
        table = lobby.new_table(GAMES["thricewise"], guild=server.guild.id, host=ann.id, channel=None, now=0)
        table = await server.tables.create(starting.deal(replace(table, seats=seats)))

        def to_the_end(table, moment):
            while len(table.log) < 20:
                seat, position = table.waiting[0], table.position
                worth = position.rules.computer.greedy(position.view(seat))
                move = (min if seat == 0 and position.state.board.order else max)(worth, key=worth.get)
                decision = playing.Decision(seat, position.decision(seat))
                table = playing.settled(
                    playing.answer(table, seats[seat].user, decision, move, moment), moment
                )
            return playing.resign(table, ben.id)

        await server.tables.change(table.id, to_the_end)
    return await server.tap(ann, await server.slash(ann, "history"), "Thricewise 1")


def turn_of(seen):
    return seen.text.splitlines()[0].split(" · ")[1]


async def test_a_review_leads_from_its_story_to_a_mistake_a_better_try_the_replay_and_the_result(server):
    ann = server.people[0]
    story = await server.tap(ann, await blundered(server), "Review")
    assert story.private and "Your lead" in story.pictures[0].description
    assert "as well as the hard computer in" in story.text and "Your best move" in story.text
    mistake = await server.tap(ann, story, "Mistake 1")
    assert f"**1.** {turn_of(mistake)} cost" in story.text and len(mistake.pictures) == 1
    *_, better, cost, reason = mistake.text.splitlines()
    assert cost.startswith("X cost about") and reason.startswith("Y scores")

    second = await server.tap(ann, mistake, "Next mistake")
    assert f"**2.** {turn_of(second)} cost" in story.text
    asked = await server.tap_stale(ann, second, mistake.controls("retry")[0][1])
    assert turn_of(asked) == turn_of(mistake)
    [cell] = [label for label in asked.labels if label.startswith(better[-2:])]
    tried = await server.tap(ann, asked, cell)
    assert f"That is {cost.removeprefix('X cost ')[:-1]} better than yours" in tried.text

    await server.restart()
    back = await server.tap(ann, tried, "Back")
    assert back.text == mistake.text
    replay = await server.tap(ann, back, "Replay")
    assert turn_of(replay) == turn_of(mistake) and "no trio" in replay.text
    again = await server.tap(ann, replay, "Review")
    assert again.text == mistake.text
    assert "wins" in (await server.tap(ann, await server.tap(ann, again, "Summary"), "Result")).text
    assert len((await server.stored(1)).log) == 20


async def test_someone_who_resigned_before_moving_is_not_praised_and_the_ending_is_told(
    server, tmp_path, capsys
):
    ann, ben = server.people[:2]
    await server.start()
    await server.resign(ben)
    story = await server.tap(ben, server.table(), "Review")
    assert "nothing to review" in story.text and story.labels == ["Replay", "Result"]
    replay = await server.tap(ann, server.table(), "Replay")
    assert "**Ben** resigned here" in replay.text
    assert "nothing to review" in (await server.tap(ann, replay, "Review")).text
    export = await server.tap(ann, await server.tap(ann, replay, "Result"), "Export")
    (file := tmp_path / "game.json").write_bytes(
        await server.env.bot.http.get_from_cdn(export.files[0].media.url)
    )
    main(["replay", str(file)])
    main(["replay", str(file), "--json"])
    *told, state = capsys.readouterr().out.splitlines()
    loser = (await server.stored(1)).seat_held_by(ben.id)
    assert json.loads(state)["resignation"] == {"by": [loser], "winners": [1 - loser]}
    assert any("Ben resigned" in line for line in told) and not any("Waiting" in line for line in told)


@pytest.mark.parametrize("name", GAME_NAMES)
def test_every_page_of_a_review_is_one_picture_and_few_words(name):
    for page in review_pages(name, 3, 1):
        assert len(page.pictures) == 1 and len(page.text.split()) <= MOST_WORDS


@pytest.mark.parametrize("name", GAME_NAMES)
def test_two_lines_of_play_are_shown_only_where_they_differ(name):
    texts = [page.text for seed in range(3) for page in review_pages(name, 4, seed)]
    shown = [said for text in texts if (said := re.findall("fter [XY], perhaps: (.*)", text))]
    assert shown and all(after_x != after_y for after_x, after_y in shown)
    assert not any(
        re.search(r"X costs? about .*\*\*\.$", text) for text in texts
    )  # a cost, and no word on why


@pytest.mark.parametrize("name", GAME_NAMES)
def test_both_moves_are_lettered_on_the_board(name, lettering):
    table = ended(name, 2, 2)
    for verdict in doubts(table, 1, 5):
        [picture] = verdict_screen(table, verdict, None).pictures
        letters = {word for words, *_ in lettering(picture.draw) for word in words.split()}
        moves = zip("XY", (verdict.choice.played, verdict.better), strict=True)
        assert letters >= {letter for letter, move in moves if move != "draw"}


@pytest.mark.parametrize(("name", "options"), [("thricewise", {}), ("centrifuge", {"hands": 2})])
def test_replay_keeps_its_buttons_and_tells_each_event_once(name, options):
    table, number, told, turns = ended(name, 3, 1, options), 0, [], []
    while True:
        page = replay_screen(table, number, has_review=True)
        row = {button.label: button for button in buttons(page)}
        assert list(row) == [
            "«",
            "Previous",
            "Next",
            "»",
            "Review",
            "Result",
        ]
        assert row["Previous"].disabled == (number == 0)
        title, *said = page.parts[0].words.splitlines()
        told += said
        turns.append((title, number, int(row["»"].target.split()[3])))
        if row["Next"].disabled:
            break
        number = int(row["Next"].target.split()[3])
    verb = "placed" if name == "thricewise" else " (?:led|played) "
    moves = [each for each in table.log if not each.move.startswith("pick")]
    assert sum(bool(re.search(verb, line)) for line in told) == len(moves) and not any(
        "Pick" in line for line in told
    )
    for title, number, jump in turns[:-1]:
        later = [at for other, at, _ in turns if at > number and other != title]
        assert jump == min(later, default=len(table.log))


async def test_replay_jumps_to_a_round(server):
    ann = server.people[0]
    await server.start("quincunx", 1, computers=1)
    while (await server.stored(1)).is_open:
        await server.move_unseen(1, Random(1))
    replay = await server.tap(ann, await server.own_panel(ann), "Replay")
    assert replay.options == ["The start", "Round 1", "Round 2", "The end"]
    second = await server.tap(ann, replay, "Round 2")
    assert turn_of(second) == "Round 2, turn 1"
    last = await server.tap(ann, second, "Previous")
    assert "round 1 ends" in last.text and "end of round 1" in last.pictures[0].description


def test_a_pass_cannot_be_tried_again_and_a_wrong_call_out_of_turn_can_be_judged():
    table = ended("quincunx", 3, 1, {"muggins": True, "rounds": 1})
    passes = [each for seat in range(3) for each in choices(table.record(), seat) if each.played == "pass"]
    page = verdict_screen(table, second_look(passes[0]), None)
    assert "Try it again" not in [button.label for button in buttons(page)]
    moves = table.record().moves[:2]
    record = replace(table.record(), moves=(*moves, f"2 call {moves[0].split()[2]} 277"))
    assert [second_look(each).is_mistake for each in choices(record, 2)] == [False]


async def test_a_move_that_the_stand_in_made_is_not_reviewed(server):
    ann, ben = server.people[:2]
    await server.start()
    await server.move(ann)
    await server.wait(DAY + 60)
    await server.resign(ben)
    assert "nothing to review" in (await server.tap(ben, server.table(), "Review")).text
    assert "as well as the hard computer" in (await server.tap(ann, server.table(), "Review")).text
