"""Centrifuge's rulings, scoring, plans and computer."""

from collections import Counter
from itertools import combinations
from random import Random

import pytest

from rules.centrifuge.computer.guessing import guesses, imagine
from rules.centrifuge.computer.search import leanings, points, taken_in
from rules.centrifuge.computer.unseen import Unseen, ruled_out
from rules.centrifuge.computer.weights import WEIGHTS
from rules.centrifuge.game import Centrifuge, Scored
from rules.centrifuge.scoring import seating_for, tally
from rules.centrifuge.tricks import Trick, judge
from rules.errors import BadSetup
from tests.cases import CASES, case_id, random_game, stacked
from tests.rules.centrifuge_hands import cards, three

GAME = Centrifuge()


@pytest.mark.parametrize(
    ("played", "total", "winner"),
    [
        ("5SV 8MS 3MV", 5, "8MS"),
        ("5SV 4MS 2MK 8VL", -4, "2MK"),  # off-suit
        ("5SV 4MS NK", 4, "NK"),
        ("4MS 8MS 9MS", 0, None),  # both suits
        ("2MK 7ML 7SK", 0, None),
        ("NM 2SY 8VL", 0, None),
        ("NM 3MV 9VY", 4, "NM"),
        ("NM 9VY 3LY", -2, "3LY"),
        ("NM NS 2MK", 2, "NM"),  # a tie goes to the total's sign
        ("2MK 7VY 7ML", 7, "7ML"),
        ("NM 2MK 2SY 9VY 8VL", -7, "2SY"),
        ("4MS 4VL 9VY 7SK", -7, "4MS"),  # the lead has both signs
        ("2MK 9LK 9VY 8MS 6MV", 5, "9LK"),  # none has the total's sign, one has the other
        ("2MK 9VY 9LK 9MS 3MV", 3, "9MS"),
        ("2MK 3MV NS NV", 3, None),  # none has either
        ("NM 2SY 2VL 9VY", -3, None),  # several have it
    ],
)
def test_who_takes_a_trick(played, total, winner):
    trick = cards(played)
    ruling = judge(trick)
    assert ruling.total == total
    assert (None if ruling.best is None else trick[ruling.best].code) == winner


def test_either_suit_follows_and_a_hand_without_them_plays_anything():
    assert len(three("0 play 2MK").legal_moves(1)) == 10
    legal = three("0 play 2MK", "1 play 2SY").legal_moves(2)
    assert legal == [f"play {code}" for code in ("6LK", "7ML", "7SK", "8MS", "8YK", "9MS", "9LK")]


def test_the_winner_leads_and_after_a_bust_the_last_to_play():
    assert three("0 play 2MK", "1 play NS", "2 play 7ML").waiting == (1,)
    assert three("0 play 5ML", "1 play 8VL", "2 play 8MS").waiting == (2,)
    assert three("0 play 5ML", "1 play 8VL", "2 play 7ML").waiting == (0,)


@pytest.mark.parametrize(
    ("players", "options", "hand", "scores"),
    [
        (4, {}, 1, [2, 1, 3, 0]),
        (4, {"teams": True}, 1, [-1, 1]),
        (4, {"teams": True}, 2, [1, -1]),
        (4, {"teams": True, "cancellation": True}, 1, [-3, -1]),
        (2, {}, 1, [1, 1]),
        (2, {}, 2, [1, 1]),
        (2, {"cancellation": True}, 1, [3, -1]),
        (2, {"both_teams": True}, 1, [3, -1]),
    ],
)
def test_a_hand_is_scored(players, options, hand, scores):
    tricks = [
        Trick(4, 0, cards("NM 3MV 2SY 4VL")),  # to 0: two Moons, and two of its partner's Waves
        Trick(4, 1, cards("NK 3SK 4MS 5YK")),  # to 1: one Wyrm, and two of its partner's Suns
        Trick(4, 2, cards("NV 5SV 7VY 3LY")),  # to 2: three Waves
    ]
    result = tally(hand, seating_for(GAME.setup(players, options), hand), tricks, cards("1M 1Y 1V 1S"))
    assert [result.points(side) for side in range(len(scores))] == scores


@pytest.mark.parametrize(
    ("players", "options", "reason"),
    [
        (2, {"teams": True}, "turn teams off"),
        (5, {"teams": True}, "4 or 6 players, not 5"),
        (4, {"cancellation": True}, "needs partners"),
        (4, {"teams": True, "both_teams": True}, "for 2 players"),
        (2, {"both_teams": True, "cancellation": True}, "can't go together"),
    ],
)
def test_a_forbidden_mix_is_refused_with_the_reason(players, options, reason):
    with pytest.raises(BadSetup, match=reason):
        GAME.setup(players, options)


def test_partners_sit_opposite_and_two_players_are_two_sides():
    assert GAME.teams(GAME.setup(6, {"teams": True})) == ((0, 3), (1, 4), (2, 5))
    assert GAME.teams(GAME.setup(2, {"both_teams": True})) == ((0,), (1,))


def test_a_tie_at_the_target_plays_on_until_one_side_leads_even_below_it():
    fell_back = 0
    for seed in range(120):
        end = random_game(("centrifuge", 2, {"target": 1, "hands": 20}), seed)[-1]
        hands = [event for played in end.history for event in played.events if isinstance(event, Scored)]
        reached = next((at for at, each in enumerate(hands) if max(each.scores) >= 1), 19)
        assert [len(set(each.scores)) for each in hands[reached:]] == [1] * (len(hands) - reached - 1) + [2]
        if fell_back := max(end.scores) < 1 and reached < 19:
            break
    assert fell_back


def test_only_the_last_trick_is_forced():
    positions = random_game(("centrifuge", 5, {"hands": 1}), 1)[:30]
    assert [GAME.is_forced(each.state, each.waiting[0]) for each in positions] == [False] * 25 + [True] * 5


def test_two_players_are_shown_the_hand_that_plays_next():
    positions = random_game(("centrifuge", 2, {}), 1)
    assert [each.view(0).shown.position for each in positions[:3]] == [0, 2, 2]
    assert [each.view(1).shown.position for each in positions[:4]] == [1, 1, 3, 3]


@pytest.mark.parametrize("players", [2, 3, 6])
def test_a_sampled_hand_never_holds_a_suit_that_it_failed_to_follow(players):
    rng, checked = Random(1), 0
    for position in random_game(("centrifuge", players, {"hands": 2}), 3):
        board, world = position.state.board, imagine(position.view(0), 1, rng, leanings(WEIGHTS))[0]
        for trick in (*board.tricks, board.trick):
            for place, played in enumerate(trick.cards):
                if not set(played.suits) & (led := set(trick.cards[0].suits)):
                    checked += 1
                    assert not any(led & set(held.suits) for held in world.hands[trick.position(place)])
    assert checked > 10


def test_every_deal_that_fits_is_equally_likely():
    for position in random_game(("centrifuge", 4, {"hands": 1}), 5)[20:24]:
        view = position.view(0)
        unseen, barred, rng = Unseen(view), ruled_out(view.board), Random(2)
        fits = [((), frozenset(unseen.cards))]
        for other in (1, 2, 3):
            fits = [
                ((*hands, frozenset(hand)), left - set(hand))
                for hands, left in fits
                for hand in combinations(left - barred[other], view.board.cards_left(other))
            ]
        dealt = [unseen.deal(rng) for _ in range(1500)]
        assert {tuple(map(frozenset, each[1:4])) for each in dealt} <= {hands for hands, _ in fits}
        for each in unseen.cards:
            share = sum(each in left for _, left in fits) / len(fits)
            assert sum(each in deal[4] for deal in dealt) / 1500 == pytest.approx(share, abs=0.05)


def plan_after(position, seat, words, *moves):
    """What a plan made now does after these moves: its move, None to ask, or "dropped"."""
    planner = position.rules.planner
    assert words in planner.offers(position.view(seat))
    plan = planner.make(position.view(seat), words)
    for move in moves:
        position = position.play(int(move[0]), move[2:])
        if not planner.holds(position.view(seat), plan):
            return "dropped"
    return planner.follow(position.view(seat), plan)


def test_a_queued_card_is_dropped_when_its_fate_changes():
    led = three("0 play 2MK")
    assert plan_after(led, 2, "plan queue 9MS", "1 play 4VL") == "play 9MS"
    assert plan_after(led, 2, "plan queue 9MS", "1 play NS") == "dropped"
    assert plan_after(led, 2, "plan queue 6LK", "1 play NS") == "play 6LK"
    assert plan_after(led, 2, "plan queue 9MS", "1 play 4VL", "2 play 7ML") == "dropped"
    assert "plan queue NV" not in led.rules.planner.offers(led.view(2))


def test_a_queued_lead_needs_the_trick():
    position = three("0 play 2MK", "1 play NS")
    assert plan_after(position, 1, "plan lead 3LY", "2 play 7ML") == "play 3LY"
    assert plan_after(position, 1, "plan lead 3LY", "2 play 7SK") == "dropped"
    assert plan_after(position, 0, "plan lead NM", "2 play 7SK") == "play NM"
    assert plan_after(position, 0, "plan lead NM", "2 play 7SK", "0 play 3MV") == "dropped"


def test_a_card_for_the_next_trick_is_played_if_it_is_allowed():
    position, first = three("0 play 2MK"), ("1 play NS", "2 play 7ML")
    assert plan_after(position, 0, "plan next NM", *first) == "play NM"
    led = position.play(1, "play NS").play(2, "play 7ML")
    for lead in led.legal_moves(1):
        asked = led.play(1, lead)
        answer = asked.legal_moves(2)[0]
        for held in position.view(0).shown.cards:
            move = f"play {held.code}"
            expected = move if move in asked.play(2, answer).legal_moves(0) else "dropped"
            assert (
                plan_after(position, 0, f"plan next {held.code}", *first, f"1 {lead}", f"2 {answer}")
                == expected
            )


def test_auto_play_moves_only_when_there_is_no_choice():
    assert plan_after(three(), 2, "plan only", "0 play 2MK", "1 play NS") is None
    position = three("0 play 2MK", "1 play NS", "2 play 7ML")
    assert plan_after(position, 2, "plan only", "1 play 2VL") is None
    lone = next(p for p in random_game(("centrifuge", 3, {}), 1) if len(p.legal_moves(p.waiting[0])) == 1)
    planner, view = lone.rules.planner, lone.view(lone.waiting[0])
    plan = planner.make(view, "plan only")
    assert plan.standing
    assert [planner.follow(view, plan)] == lone.legal_moves(view.seat)


def test_greedy_counts_its_suit_in_the_trick_as_it_would_end():
    position = three("0 play 3SK", "1 play 2SY")
    worth = position.rules.computer.greedy(position.view(2))
    assert (worth["play 7SK"], worth["play 8MS"], worth["play 9LK"]) == (2, 1, 0)


@pytest.mark.parametrize(("options", "worth"), [({}, -1), ({"both_teams": True}, 1)])
def test_greedy_plays_a_negative_hand_for_its_own_side(options, worth):
    position = stacked("centrifuge", 2, options=options, deal_1="NM", aces_1="1M")
    assert position.rules.computer.greedy(position.view(0))["play NM"] == worth


@pytest.mark.parametrize("case", [case for case in CASES if case[0] == "centrifuge"], ids=case_id)
def test_the_search_scores_a_hand_as_the_rules_do(case):
    board = random_game(case, 1)[-1].state.board
    taken = taken_in(board.tricks, board.seating.positions)
    found = points(board.seating, dict(enumerate(board.tally.aces)), taken)
    assert found == [board.tally.points(side) for side in range(board.seating.sides)]


def test_hard_suspects_the_suit_of_a_crown_that_was_led():
    aces = Counter(aces[0].code for _, aces in guesses(three("0 play NM").view(1), 300, Random(1)))
    assert aces["1M"] > 150


def test_hard_values_a_poor_move_in_points():
    position = three("0 play 5YK", "1 play 2SY")
    worth = position.rules.computer.weigh(position.view(2), Random(1), among=position.legal_moves(2))
    assert max(worth, key=worth.get) != "play 6LK"
    assert 0.3 < max(worth.values()) - worth["play 6LK"] < 6
