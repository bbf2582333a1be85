"""The reasons that a review gives: true by the rules, and made from the player's view alone."""

import re
from itertools import permutations
from random import Random

import pytest

from bot.games.boards import scene_on
from bot.games.card_words import short
from bot.games.registry import presenter_for
from render.widgets import Look
from rules.cards import SUITS
from rules.cells import CELLS
from rules.quincunx.game import unseen
from tests.bot.seeded import NAMES, positions
from tests.cases import CASES, case_id, disguised, random_game, spread, stacked
from tests.rules.ziggurat_oracle import arranged

DEAL = "8MS 9MS 1K 2SY NS 3LY 6LK 1V 3MV 6MV"


def scene_for(position, seat, board=None):
    return scene_on(position, seat, Look(NAMES[: position.setup.players]), board)


def reason(position, worse, better, gap=1):
    said = presenter_for(position.game).reason(scene_for(position, position.waiting[0]), worse, better, gap)
    return said.replace("**", "")


def test_thricewise():
    picking = stacked("thricewise", 2, deal=DEAL)
    assert (
        reason(picking, "pick 3LY", "pick NS") == "Crown ☀️ had a play worth 16 at g5, and 3 🍂🐉 at most 2."
    )
    first = picking.play(0, "pick NS").play(1, "pick 1V")
    assert reason(first, "place 1V d7", "place 1V g5") == (
        "X left g5 open, where 🔺 Alice’s Crown ☀️ scores 16; after Y, 8."
    )
    last = first.play(1, "place 1V d7")
    assert reason(last, "place NS d5", "place NS g5") == "Y scores 16, and X 8."
    assert reason(last, "place NS d5", "place NS g5", gap=50) == ""  # too small a part of it


@pytest.mark.parametrize(
    ("towers", "hand", "worse", "better", "expected"),
    [
        (
            ["red6 blue6", "blue3 orange6"],
            "7VY 6SY",
            "attack 6SY 1.2",
            "attack 7VY 1.1",
            "Y would have taken 🟦 Bartholomew’s last blue tower, which attacks with 6 to 9.",
        ),
        (
            ["red6", "orange1 orange6 black6"],
            "1S",
            "attack 1S 1.2",
            "attack 1S 1.1",
            "Y, unless blocked, would have toppled a tower for 3 points.",
        ),
        (["red6", "orange1"], "1S", "draw", "attack 1S 1.1", "Y would have put 🟦 Bartholomew out."),
        (["red6", "orange6"], "1S 0", "attack 1S 1.1 excuse", "attack 1S 1.1", "X spent the Excuse"),
    ],
)
def test_ziggurat(towers, hand, worse, better, expected):
    assert reason(arranged(towers, [hand, "2MK"]), worse, better).startswith(expected)


def test_in_making_change_a_tower_counts_as_it_was_before_the_hit():
    changing = arranged(["red6 blue6 green6", "blue6 orange6"], ["7VY", "2MK"]).play(0, "attack 7VY 1.1")
    assert "Y would have taken 🟦 Bartholomew’s last blue" in reason(changing, "change blue", "change green")


def facts(name, pattern, players=2, options=None):
    """Each time that a reason of this form is offered in a seeded game, with its position and moves."""
    rng, found = Random(0), []
    for position in list(positions(name, players, 1, options))[:-1]:
        seat = position.waiting[0]
        moves = position.legal_moves(seat)
        for worse, better in permutations(rng.sample(moves, min(len(moves), 2)), 2):
            for weight, words in presenter_for(position.game).reasons(
                scene_for(position, seat), worse, better
            ):
                if weight > 0 and (match := re.fullmatch(pattern, words)):
                    found.append((position, seat, worse, better, match))
    assert found
    return found


def test_an_opening_in_quincunx_is_what_the_cards_named_would_score():
    pattern = r"X left (\w+) open, where (.+) scores (\d+)( or more)?\."
    for position, seat, worse, _, match in facts("quincunx", pattern, options={"rounds": 1}):
        board, hidden = position.play(seat, worse).state.board, unseen(position.view(seat))
        points = {card: board.placing(0, card, CELLS[match[1]]).points for card in hidden}
        scoring = {card for card in hidden if points[card] >= int(match[3])}
        assert bool(match[4]) == (max(points.values()) > int(match[3]))
        names = [re.sub("^an? | card$", "", name) for name in match[2].split(" or ")]
        named = {
            c for c in hidden if {short(c), c.rank_name, *(SUITS[suit] for suit in c.suits)} & set(names)
        }
        assert named == scoring or match[2] == f"any of {len(scoring)} unseen cards"


def test_a_play_that_is_set_up_is_new_and_scores_as_said():
    pattern = r"Y sets up your (.+) to score (\d+) at (\w+)\."
    for position, seat, _, better, match in facts("quincunx", pattern):
        [card] = [card for card in position.view(seat).hand if short(card) == match[1]]
        was, now = (
            each.state.board.placing(seat, card, CELLS[match[3]])
            for each in (position, position.play(seat, better))
        )
        assert was.points < now.points == int(match[2])


def test_a_card_kept_in_quincunx_is_paid_for():
    pattern = r"X kept (.+), which costs (\d+), and you had no play left\."
    for position, seat, worse, _, match in facts("quincunx", pattern, players=4):
        hand = position.play(seat, worse).state
        kept = (
            hand.hands[seat]
            if hand.board.round == position.state.board.round and hand.board.waiting
            else hand.board.ended.hands[seat]
        )
        [card] = [card for card in kept if short(card) == match[1]]
        assert int(match[2]) == (15 if card.rank == "1" else card.value)


def test_the_cards_that_a_centrifuge_trick_is_said_to_take_are_counted():
    pattern = r"With ([XY]) your side takes (\d) \w+ cards?, which your hand collects; with X, (\w+)\."
    for position, seat, worse, better, match in facts("centrifuge", pattern, players=3):
        standing = position.game.standing
        gains = [
            standing(position.play(seat, move).state)[seat] - standing(position.state)[seat]
            for move in (better, worse)
        ]
        assert gains == [int(match[2]), 0 if match[3] == "none" else int(match[3])]


@pytest.mark.parametrize("case", CASES, ids=case_id)
def test_hidden_cards_change_no_reason_and_no_picture_of_two_moves(case):
    rng, game = Random(1), random_game(case, 3)[:-1]
    presenter = presenter_for(game[0].game)
    for at, position in enumerate(spread(game, 5)):
        seat = position.waiting[0]
        board = position.awaiting(seat)[0]
        if len(moves := position.game.legal_moves(position.view(seat, board))) > 1:
            pair = rng.sample(moves, 2)
            real, twin = (
                scene_for(each, seat, board) for each in (position, disguised(case[0], position, seat, rng))
            )
            assert list(presenter.reasons(real, *pair)) == list(presenter.reasons(twin, *pair))
            if at == 2:
                marks = dict(zip("XY", pair, strict=True))
                assert presenter.pictures.draw_moves(real, marks) == presenter.pictures.draw_moves(
                    twin, marks
                )
