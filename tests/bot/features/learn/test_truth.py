"""Each lesson, replayed against the rules."""

import re
from collections import Counter
from itertools import chain

import pytest

from bot.features.learn.screens import tree_of
from bot.games.card_words import short
from bot.games.registry import presenter_for
from rules.cards import CARDS
from rules.cells import CELLS
from rules.centrifuge.tricks import judge
from rules.registry import GAMES
from rules.ziggurat.towers import FIRST_TOWERS, skyline
from tests.bot.features.learn.walk import every_screen, questions

LESSONS = {name: presenter_for(game).lesson for name, game in GAMES.items()}
EXERCISES = {f"{name}: {each.title}": each for name, lesson in LESSONS.items() for each in lesson}
each_exercise = pytest.mark.parametrize("title", EXERCISES)


def events(exercise, after):
    return [event for played in after.history[len(exercise.position.history) :] for event in played.events]


def outcome(exercise, move):
    return exercise.after(move) if exercise.is_accepted(move) else exercise.position.play(0, move)


def figure(exercise, move):
    """What a signed number in bold stands for: a trick's total, or else the learner's points."""
    after = outcome(exercise, move)
    if after.game.name == "centrifuge":
        return judge(after.history[-1].events[0].trick.cards).total
    return sum(
        points for each in events(exercise, after) for seat, points in after.game.scored(each) if not seat
    )


def number(words):
    return sum(map(int, re.findall(r"[+-]?\d+", words.replace("−", "-").replace(" ", ""))))


@each_exercise
def test_every_figure_and_sum_is_the_one_that_the_rules_give(title):
    exercise, said = EXERCISES[title], set()
    for move in exercise.position.legal_moves(0):
        words = exercise.did() if exercise.is_accepted(move) else exercise.objection(move)
        said.add(words)
        for bold in re.findall(r"\*\*([+−]\d+)\*\*", words):
            assert number(bold) == figure(exercise, move), (move, words)
        for terms, total in re.findall(r"(−?\d+(?: [+−] \d+)+) = \**([+−]?\d+)", words):
            assert number(terms) == number(total)
        if "scores nothing" in words or "completes no line" in words or "can't score" in words:
            assert figure(exercise, move) == 0, (move, words)
    assert after(title).waiting or exercise is LESSONS[exercise.position.game.name][-1]
    assert said == set(map(str, [exercise.did, *exercise.objects.values()]))


@each_exercise
def test_an_objection_holds_for_every_move_behind_the_tap_that_gets_it(title):
    exercise = EXERCISES[title]
    tree = tree_of(exercise, 0)
    assert exercise.position.waiting[0] == 0
    for _, refused in questions(exercise, tree):
        for path in refused:
            [words] = {exercise.objection(move) for move in tree.moves_from(path)}
            assert len(words.split()) <= 18


@each_exercise
def test_its_cards_could_all_be_in_one_deck_and_those_that_it_names_are_in_sight(title):
    exercise = EXERCISES[title]
    state, board = exercise.position.state, exercise.position.state.board
    tricks = [*board.tricks, board.trick] if hasattr(board, "trick") else []
    public = [*getattr(board, "grid", {}).values(), *chain(*getattr(board, "face_up", ()))]
    public += [*getattr(board, "discards", ()), *(card for trick in tricks for card in trick.cards)]
    every = [*public, *chain(*state.hands), *getattr(state, "pile", ())]
    assert len(set(every)) == len(every)
    said = " ".join(map(str, [exercise.asks, exercise.did, *exercise.objects.values()]))
    named = {card for card in CARDS.values() if card.suits and re.search(rf"{short(card)}[ .,]", said)}
    assert named <= {*public, *state.hands[0]}


@pytest.mark.parametrize("name", LESSONS)
def test_a_lesson_has_eight_to_twelve_steps_of_seventy_words(name):
    assert 8 <= len(LESSONS[name]) <= 12
    for screen in every_screen(GAMES[name]):
        assert len(screen.text.split()) <= 70 and "{" not in screen.text, screen.text
        assert [picture.words for picture in screen.pictures] != []


def after(title, move=None):
    exercise = EXERCISES[title]
    return outcome(exercise, move or next(filter(exercise.is_accepted, exercise.position.legal_moves(0))))


def best(position):
    """The most that whoever is awaited can score."""
    seat = position.waiting[0]
    return (
        max(position.play(seat, move).scores[seat] for move in position.legal_moves(seat))
        - position.scores[seat]
    )


def test_what_thricewise_says_in_words():
    assert after("thricewise: Pick a card").state.board.order == (0, 1)
    assert best(after("thricewise: Block", "place 2VL d5")) == 9 > best(after("thricewise: Block"))
    assert [len(cards) for cards in after("thricewise: A tie").state.board.face_up] == [1, 1]
    behind, ahead = EXERCISES["thricewise: The end"].position.scores
    assert ahead - behind == 5 and after("thricewise: The end").outcome.winners == (0,)
    for title, kinds in {
        "A flush": "Y",
        "A straight": "straight",
        "A set": "set",
        "Several at once": "K Y set",
    }.items():
        [placed] = after(f"thricewise: {title}").history[-1].events
        assert sorted(trio.kind for trio in placed.trios) == kinds.split()


def test_what_quincunx_says_in_words():
    parts = {"Two neighbours": [5, 6], "A pair": [4, 5], "A straight": [20], "Three of a kind": [6, 30]}
    for title, points in parts.items():
        [placed] = after(f"quincunx: {title}").history[-1].events
        assert sorted(part.points for part in placed.parts) == points
    assert after("quincunx: Drawing").history[-1].events[0].drew == 1

    def straights(position, code):
        board = position.state.board
        tries = (board.placing(1, CARDS[code], cell) for cell in board.open_cells)
        return any(part.kind == "straight" for placed in tries for part in placed.parts)

    title = "quincunx: Leave no opening"
    assert all(straights(after(title, "place 8YK b3"), code) for code in ("7ML", "NS"))
    assert not any(
        straights(after(title, f"place 8YK {name}"), code)
        for code in CARDS
        if code[0] in "1234567N"
        for name in ("b1", "a2")
    )
    title = "quincunx: Cards left in hand"
    ends = {code: after(title, f"place {code} a2") for code in ("1K", "2MK", "3SK")}
    assert ends["1K"].state.board.ended.costs[0] == 5 and ends["2MK"].history[-1].events[0].drew == 3
    assert [end.outcome.winners for end in ends.values()] == [(0,), (1,), (1,)]
    assert CELLS["a2"] in EXERCISES[title].position.state.board.open_cells


@pytest.mark.parametrize(
    ("title", "move", "taker", "counted"),
    [
        ("Adding", "8MS", 0, 3),
        ("Subtracting", "3MV", 0, 1),
        ("Tip the total", "7ML", 0, 0),
        ("Your secret suit", "2SY", 0, 2),
        ("Your secret suit", "2VL", 0, 1),
        ("A poor trick", "3LY", 2, 0),
        ("A poor trick", "9LK", 0, 0),
        ("Any suit wins", "9MS", 0, 1),
        ("A Crown is led", "5SV", 0, 2),
        ("A bust", "7VY", None, 0),
        ("Leading", "NS", 0, 3),
        ("Right hand", "9MS", 2, 3),
        ("Left hand", "2VL", 0, 4),
        ("Left hand", "8VL", 3, 4),
    ],
)
def test_who_takes_each_trick_of_centrifuge_and_how_many_of_the_learners_suit_it_has(
    title, move, taker, counted
):
    state = EXERCISES[f"centrifuge: {title}"].position.state
    trick = after(f"centrifuge: {title}", f"play {move}").history[-1].events[0].trick
    suit = state.aces[state.board.trick.turn].suits
    assert (trick.taker, sum(suit in card.suits for card in trick.cards)) == (taker, counted)


def test_the_centrifuge_hand_is_scored_as_it_says():
    scored = after("centrifuge: Scoring")
    assert scored.scores[0] == 7 and scored.waiting and scored.setup.options["target"] == 10


def test_what_ziggurat_says_in_words():
    def tops(title, seat):
        return set(skyline(after(f"ziggurat: {title}").state.board.towers[seat]))

    assert after("ziggurat: Attack").state.board.height(1, 1) == 5
    assert "black" not in tops("Powers", 1) and not {"blue", "green"} & tops("Making change", 1)
    assert "blue" in tops("Defence", 0) and after("ziggurat: Defence", "take").scores == (0, 1)
    assert after("ziggurat: Drawing").history[-1].events[0].cards == 4
    assert {"red", "blue", "yellow", "black"} <= tops("Building", 0)
    assert (
        after("ziggurat: Green pays").state.board.pips(0)
        == EXERCISES["ziggurat: Green pays"].position.state.board.pips(0) - 1
    )
    assert after("ziggurat: The empty pile").state.board.reshuffles == 1
    assert after("ziggurat: The Excuse").outcome.winners == (0,)
    assert len(after("ziggurat: The Excuse", "attack 7ML 1.5").legal_moves(1)) > 1
    for exercise in LESSONS["ziggurat"]:
        board = exercise.position.state.board
        pyramids = Counter(chain(*chain(*board.towers)))
        pyramids.update((size, colour) for size, heap in enumerate(board.scrapyard, 1) for colour in heap)
        assert set(pyramids.values()) == {2} and len(pyramids) == 3 * (len(FIRST_TOWERS) + 1)
