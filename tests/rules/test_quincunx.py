from random import Random

import pytest

from rules import IllegalMove, Record, RulesError
from rules.cards import card
from rules.cells import cells
from rules.quincunx.board import Declined, RoundEnded, Stranded
from rules.quincunx.game import Quincunx
from rules.quincunx.scoring import cost
from tests.cases import random_game, stacked

# The corners and the centre, then two hands of ten.
DEAL = "9MS 2MK 3MV 4VL 8VL  1M 1S 3SK 4MS 6MV 6SY 7ML 7SK 9VY NM  1V 1L 2SY 2VL 3LY 5ML 5SV 8MS 9LK NK"


def game(*moves, players=2, **options):
    return stacked("quincunx", players, moves, options, round_1=DEAL)


def muggins(*moves, players=2):
    """Seat 0 has played a card worth 7: a 9 beside the 8."""
    opening = "0 place 9VY c2" if players == 2 else "0 place 6MV b1"  # with three, 5 beside the 9
    return game(opening, *moves, players=players, muggins=True)


def last_card(players):
    """A muggins round whose last card is down, but not announced."""
    positions = random_game(("quincunx", players, {"muggins": True, "rounds": 2}), 1)
    return next(each for each in positions if not each.state.board.open_cells)


def verbs(position, seat):
    return {move.split()[0] for move in position.legal_moves(seat)}


@pytest.mark.parametrize(
    ("players", "options", "first", "hand"),
    [
        (1, {}, "a1 d1 a4 d4", 8),
        (2, {}, "a1 e1 a5 e5 c3", 10),
        (3, {}, "a1 e1 a5 e5", 7),
        (4, {}, "a1 e1 a5 e5 c3", 6),
        (3, {"blank_slate": True}, "e5", 8),
    ],
)
def test_the_deal(players, options, first, hand):
    position = game(players=players, **options)
    assert tuple(position.state.board.grid) == cells(first)
    assert [len(each) for each in position.state.hands] == [hand] * players
    assert position.setup.options["rounds"] == players


@pytest.mark.parametrize("options", [{"blank_slate": True}, {"muggins": True}, {"rounds": 2}])
def test_the_solitaire_refuses_some_options(options):
    with pytest.raises(RulesError, match=next(iter(options))):
        Quincunx().setup(1, options)


def test_a_blank_slate_grows_by_sides_only():
    assert game(blank_slate=True).state.board.open_cells == cells("e4 d5 f5 e6")


def test_draws_are_compulsory_and_an_empty_pile_gives_nothing():
    state = game().state
    after, _ = Quincunx().apply(state, 0, "place 3SK c2")
    assert state.pile[0] in after.hands[0]
    assert after.board.hand_sizes == (10, 10)
    dry = state._replace(pile=(), board=state.board._replace(pile_size=0))
    after, (placed,) = Quincunx().apply(dry, 0, "place 3SK c2")
    assert (placed.drew, after.board.hand_sizes) == (0, (9, 10))


def test_a_round_ends_with_penalties_and_the_next_seat_starts():
    positions = random_game(("quincunx", 2, {}), 3)
    placed, ended = positions[20].history[-1].events
    assert isinstance(ended, RoundEnded)
    assert any(ended.hands)
    before = positions[19].scores
    assert positions[20].scores == (
        before[0] - cost(ended.hands[0]),
        before[1] + placed.points - cost(ended.hands[1]),
    )
    assert positions[20].waiting == (1,)


def test_a_solitaire_is_lost_with_the_score_as_it_stands():
    position = game(players=1)
    while position.waiting:
        board, hand = position.state.board, position.state.hands[0]
        tries = [board.placing(0, card, cell) for card in hand for cell in board.open_cells]
        position = position.play(0, position.legal_moves(0)[[each.drew for each in tries].index(0)])
    assert position.history[-1].events[-1] == Stranded(4)
    assert position.outcome.winners == ()
    assert position.scores == (sum(played.events[0].points for played in position.history),)


def test_muggins_waits_for_a_total_before_anyone_else_may_move():
    position = muggins()
    assert (position.waiting, verbs(position, 0), verbs(position, 1)) == ((0,), {"announce"}, set())
    position = position.play(0, "announce -3")
    assert (position.waiting, verbs(position, 0), verbs(position, 1)) == ((1,), set(), {"place", "call"})


@pytest.mark.parametrize(
    ("moves", "scores"),
    [
        (["0 announce 7", "1 place 1V a3", "1 announce 0"], (7, 0)),
        (["0 announce 50", "1 place 1V a3"], (7, 0)),
        (["0 announce 3", "1 place 1V a3"], (3, 0)),
        (["0 announce 3", "1 call 9VY 7"], (3, 4)),
        (["0 announce 3", "1 call 9VY 8"], (3, 0)),
        (["0 announce 9", "1 call 9VY 7"], (7, 0)),
    ],
)
def test_muggins_gives_the_lower_total_and_the_shortfall_to_a_right_call(moves, scores):
    assert muggins(*moves).scores == scores


@pytest.mark.parametrize(
    ("announced", "call", "scores"),
    [(7, 7, (7, 0)), (3, 7, (3, 4)), (9, 8, (5, 0)), (9, 7, (5, 0)), (17, 7, (-3, 0)), (320, 7, (-3, 0))],
)
def test_from_revision_2_too_much_costs_the_excess_up_to_ten_which_nobody_takes(announced, call, scores):
    moves = "0 place 9VY c2", f"0 announce {announced}", f"1 call 9VY {call}"
    shuffles = {"round:1": tuple(map(card, DEAL.split()))}
    record = Record("quincunx", 2, "test", moves, {"muggins": True}, revision=2, shuffles=shuffles)
    assert record.replay().scores == scores
    announcing = list(record.positions())[1]
    worth = announcing.rules.computer.weigh(announcing.view(0), Random(0), [f"announce {announced}"])
    assert worth[f"announce {announced}"] == scores[0]


def test_each_opponent_calls_once_and_only_the_first_right_call_counts():
    position = muggins("0 announce 1", "2 call 6MV 4", players=3)
    assert position.history[-1].events == (Declined(2, position.state.board.plays[-1].card, True),)
    assert (verbs(position, 1), verbs(position, 2)) == ({"place", "call"}, set())
    position = muggins("0 announce 1", "2 call 6MV 5", players=3)
    assert (position.scores, verbs(position, 1)) == ((1, 0, 4), {"place"})


def test_a_call_cannot_reach_a_later_play():
    position = muggins("0 announce 1", "1 place 1V c3", "1 announce 0", players=3)
    with pytest.raises(IllegalMove):
        position.play(2, "call 6MV 5")


def test_nothing_shows_whether_a_total_was_short_while_it_can_be_called():
    def shown(announced):
        position = muggins(f"0 announce {announced}", "2 call 6MV 99", players=3)
        events = [event for played in position.history for event in played.events]
        assert not any(position.game.scored(event) for event in events)
        assert (events[0].parts, events[0].points) == ((), 0)
        board = position.view(1).board
        return board._replace(claim=board.claim.callers), position.legal_moves(1)

    assert shown(2) == shown(5) == shown(30)


def test_after_the_last_card_every_opponent_calls_or_passes():
    position = last_card(3)
    seat = position.waiting[0]
    first, second = (each for each in range(3) if each != seat)
    position = position.play(seat, "announce -40")
    assert position.waiting == (first, second)
    assert verbs(position, first) == {"call", "pass"}
    position = position.play(second, "pass")
    assert (position.waiting, position.state.board.round) == ((first,), 1)
    assert position.play(first, "pass").state.board.round == 2


def plan_after(words, *moves):
    """What seat 1's plan, made before seat 0's first play, comes to after these moves."""
    planner = game().rules.planner
    assert words in planner.offers(game().view(1))
    plan, view = planner.make(game().view(1), words), game(*moves).view(1)
    return planner.follow(view, plan) if planner.holds(view, plan) else None


@pytest.mark.parametrize(
    ("first", "kept"),
    [
        ("6MV a3", True),
        ("7ML b2", True),  # it scores more
        ("7ML c2", False),  # its cell is taken
        ("3SK b2", False),  # it scores less
        ("6MV b2", False),  # it would draw
    ],
)
def test_a_queued_play_holds_while_it_is_as_good(first, kept):
    assert plan_after("plan place 5ML c2", f"0 place {first}") == ("place 5ML c2" if kept else None)


def test_plans_are_only_for_a_later_turn_of_this_round():
    positions = random_game(("quincunx", 2, {}), 3)
    planner = positions[0].rules.planner
    assert not planner.offers(positions[0].view(0))
    assert not planner.offers(positions[19].view(0))
    assert not planner.offers(game(muggins=True).view(1))
    view = positions[0].view(1)
    plan = planner.make(view, planner.offers(view)[0])
    assert not planner.holds(view._replace(board=view.board._replace(round=2)), plan)


def test_normal_plays_for_most_points_now():
    assert game().suggest(0, "normal", 1) in {f"place 9VY {cell}" for cell in ("a2", "b1")}


@pytest.mark.parametrize("level", ["normal", "hard"])
def test_a_computer_announces_the_truth_and_calls_only_a_shortfall(level):
    assert muggins().suggest(0, level, 1) == "announce 7"
    assert muggins("0 announce 3").suggest(1, level, 1) == "call 9VY 7"
    assert muggins("0 announce 7").suggest(1, level, 1).startswith("place")


def test_easy_sometimes_misses_points_and_calls():
    assert {muggins().suggest(0, "easy", seed) for seed in range(30)} == {"announce 7", "announce 0"}
    short = muggins("0 announce 3")
    assert {short.suggest(1, "easy", seed).split()[0] for seed in range(20)} == {"call", "place"}


def test_hard_values_muggins_moves_in_points():
    computer = game().rules.computer
    assert computer.weigh(muggins().view(0), Random(0), ["announce 3", "announce 7"]) == {
        "announce 3": 3,
        "announce 7": 7,
    }
    worth = computer.weigh(muggins("0 announce 3").view(1), Random(0), ["call 9VY 7", "call 9VY 8"])
    assert worth["call 9VY 7"] - worth["call 9VY 8"] == pytest.approx(4)


def test_hard_counts_the_cost_of_the_hand_on_the_last_play():
    position = random_game(("quincunx", 2, {"rounds": 1}), 5)[19]
    quiet = [m for m in position.legal_moves(1) if not position.play(1, m).history[-1].events[0].drew]
    assert len(quiet) > 1
    worth = [position.rules.computer.weigh(position.view(1), Random(0), [move])[move] for move in quiet]
    finals = [position.play(1, move).scores[1] for move in quiet]
    assert [each - worth[0] for each in worth] == pytest.approx([each - finals[0] for each in finals])


def test_hard_earns_the_draws_that_a_solitaire_needs():
    position = game(players=1)
    while position.waiting:
        position = position.play(0, position.suggest(0, "hard", 1))
    assert position.outcome.winners == (0,)


@pytest.mark.parametrize(
    ("rivals_play", "planned"),
    [
        ("9VY e3", ["plan place 9LK c2", "plan else place NK b1"]),
        ("9VY c2", ["plan place NK b1"]),
        ("9VY b1", ["plan place 9LK c2"]),
    ],
)
def test_a_fallback_is_played_only_if_the_first_cell_is_taken(rivals_play, planned):
    planner, view = game().rules.planner, game().view(1)
    first = planner.make(view, "plan place 9LK c2")
    assert "plan else place NK b1" not in planner.offers(view)
    assert "plan else place NK c2" not in planner.offers(view, (first,))
    plans = first, planner.make(view, "plan else place NK b1")
    view = game(f"0 place {rivals_play}").view(1)
    revised = planner.revised(view, plans)
    assert ([plan.words for plan in revised.plans], revised.why) == (
        planned,
        "fell back" if "c2" in rivals_play else "",
    )
    moves = [planner.follow(view, plan) for plan in revised.plans]
    assert [move for move in moves if move] == [planned[0].removeprefix("plan ")]
    assert planner.revised(view, plans[1:]).plans == ()
