from collections import Counter
from random import Random

import pytest

from rules.cards import card
from rules.computer import Level
from rules.dealer import Dealer
from rules.position import Position
from rules.registry import ruleset
from rules.ziggurat.combat import blocks
from rules.ziggurat.computer.guessing import imagine
from rules.ziggurat.moves import joined, read_cards
from rules.ziggurat.state import Attack, Change, Crumble
from rules.ziggurat.towers import COLOURS, FIRST_TOWERS, damaged
from tests.cases import CASES, case_id, random_game
from tests.rules.ziggurat_oracle import arranged, play

RULES = ruleset("ziggurat")
OURS = [case for case in CASES if case[0] == "ziggurat"]


def pyramids(board):
    built = [(size, colour) for towers in board.towers for tower in towers for size, colour in tower]
    return Counter(built + [(size, each) for size, heap in enumerate(board.scrapyard, 1) for each in heap])


@pytest.mark.parametrize("case", OURS, ids=case_id)
def test_pyramids_are_conserved_and_every_random_game_ends(case):
    whole = Counter({(size, colour): case[1] for size in (1, 2, 3) for colour in COLOURS})
    for seed in range(20, 23):
        positions = random_game(case, seed)
        assert all(pyramids(position.state.board) == whole for position in positions)
        assert sum(map(any, positions[-1].state.board.towers)) <= 1


@pytest.mark.parametrize(
    "levels", [("easy", "easy"), ("normal", "normal"), ("hard", "hard"), (*Level, "easy")]
)
def test_computers_do_not_stall(levels):
    position = Position.opening(RULES, RULES.game.setup(len(levels), {}), Dealer("stall"))
    while position.waiting:
        seat, made = position.waiting[0], len(position.history)
        position = position.play(seat, position.suggest(seat, levels[seat], made))
        assert made < 250 * len(levels)


@pytest.mark.parametrize(
    ("sizes", "damage", "left", "change"),
    [
        ((3, 2, 1), 1, (3, 2), 0),
        ((3, 2, 1), 2, (3,), 1),
        ((3, 2, 1), 3, (3,), 0),
        ((3, 2), 3, (), 2),
        ((3, 1), 3, (), 1),
        ((2,), 3, (), 0),
    ],
)
def test_damage_and_change(sizes, damage, left, change):
    result = damaged(tuple(each for each in FIRST_TOWERS[0] if each.size in sizes), damage)
    assert (tuple(each.size for each in result.left), result.change) == (left, change)


@pytest.mark.parametrize(
    ("hand", "attacker", "tens", "expected"),
    [
        ("0+1M+1S+3MV+4MS", "7SK", False, {"0", "1S", "3MV+4MS"}),
        ("1S", "1S", False, {"1S"}),
        ("4MS+PMSL+TMVK", "9MS", False, {"4MS+PMSL", "TMVK"}),
        ("4MS+PMSL+TMVK", "9MS", True, set()),
        ("5ML+NM", "PMSL", False, {"5ML"}),
        ("5ML+TMVK+NM", "PMSL", True, {"NM"}),
        ("1M+9MS", "NS", False, {"1M+9MS"}),
    ],
)
def test_blocks_of_an_orange_tower(hand, attacker, tens, expected):
    assert sorted(map(joined, blocks(read_cards(hand), card(attacker), "orange", tens))) == sorted(expected)


@pytest.mark.parametrize(
    ("towers", "hand", "move", "asked"),
    [
        ("orange6 black6", "NK", "attack 2SY 1.1", True),  # although no block is held
        ("orange6 green6", "NK", "attack 2SY 1.1", True),
        ("orange6 red6", "2MK", "attack 2SY 1.1", False),
        ("orange6 black6", "", "attack 2SY 1.1", False),
        ("orange6 black6", "2MK", "attack 2SY 1.1 excuse", False),
    ],
)
def test_the_question_is_skipped_only_for_public_reasons(towers, hand, move, asked):
    position = arranged(["red6", towers], ["0 2SY", hand]).play(0, move)
    assert isinstance(position.state.board.task, Attack) == asked
    assert not (asked and position.game.is_forced(position.state, 1))


def test_green_stands_in_only_for_a_missing_colour():
    position = arranged(["red6 green6", "orange6"], ["2SY 7SK", ""])
    assert set(position.legal_moves(0)) == {"attack 2SY 1.1", "attack 7SK 1.1 green 2", "draw"}


def test_green_is_paid_and_changed_before_the_defender_is_asked():
    position = arranged(["green3", "orange6 green6"], ["7SK", "0"]).play(0, "attack 7SK 1.1 green 1")
    assert position.state.board.task == Change(0, 0, 0, 2)
    assert position.state.board.is_in(0)
    assert position.play(0, "change green").legal_moves(1) == ["defend 0 green 2", "take"]


def test_an_attack_holds_when_paying_puts_the_attacker_out():
    position = arranged(["green1", "orange1"], ["2SY NK", ""]).play(0, "attack 2SY 1.1 green 1")
    assert (position.scores, position.outcome.winners) == ((5, 0), (0,))
    assert position.state.hands[0] == ()


def test_each_lost_tower_pays_one_more_and_the_survivor_adds_pips():
    position = arranged(["red4", "orange1 orange1"], ["1S 2SY", ""]).play(0, "attack 1S 1.1")
    assert position.scores == (4, 0)
    assert play(position, "draw", "attack 2SY 1.2").scores == (4 + 5 + 4, 0)


def test_knockout_four_scraps_the_last_tower():
    position = arranged(["red2", "orange1 blue6"], ["1S", ""], knockout=4).play(0, "attack 1S 1.1")
    assert position.scores == (4 + 2, 0)
    assert "blue" in position.state.board.scrapyard[2]


@pytest.mark.parametrize(("earlier", "winners"), [(6, (0,)), (7, ()), (8, (1,))])
def test_a_player_who_is_out_can_win_and_nobody_wins_a_tie(earlier, winners):
    position = arranged(["red2", "orange1"], ["1S", ""], points=(0, earlier))
    assert position.play(0, "attack 1S 1.1").outcome.winners == winners


def test_an_empty_pile_costs_everyone_a_pip_and_then_the_draw_is_finished():
    position = arranged(["red6", "red6 blue1", "red6"], ["", "", ""], pile=2).play(0, "draw")
    assert [task.seat for task in position.state.board.tasks if isinstance(task, Crumble)] == [0, 1, 2]
    position = play(position, "crumble 1", "crumble 2", "crumble 1")
    board = position.state.board
    assert (board.hand_size(0), board.pile_size, position.waiting) == (5, 40, (1,))
    assert position.scores == (0, 0, 0)


def test_all_pay_even_when_one_is_left():
    position = play(arranged(["red1", "red1"], ["", ""], pile=5), "draw", "crumble 1", "crumble 1")
    assert (position.scores, position.outcome.winners) == ((0, 0), ())


def test_a_sampled_world_remembers_the_cards_that_missed_a_reshuffle():
    position = play(arranged(["red6", "red6"], ["", "2MK 9VY"], pile=1), "draw", "crumble 1", "crumble 1")
    for seed in range(5):
        assert joined(imagine(position.view(0), Random(seed)).hands[1]) == "2MK+9VY"


def test_a_view_does_not_hold_the_order_of_the_pile():
    position = play(arranged(["red6", "red6"], ["", ""], pile=1), "draw", "crumble 1", "crumble 1")
    orders = [each.order for each in position.view(None).board.back_of]
    assert orders == sorted(orders)


def test_normal_prefers_a_kill_then_pips_then_a_draw_and_always_blocks():
    def choice(towers, hand):
        return arranged(["red6 yellow6", towers], [hand, ""]).suggest(0, "normal", 0)

    assert choice("orange1 blue6", "1S NV") == "attack 1S 1.1"
    assert choice("orange2 blue6", "1S NV") == "attack NV 1.2"
    assert choice("black6", "1S 1K NV") == "draw"
    attacked = arranged(["red6", "orange6 black6"], ["1S", "0"]).play(0, "attack 1S 1.1")
    assert attacked.suggest(1, "normal", 0) == "defend 0"


def test_hard_values_a_winning_blow_at_its_margin():
    position = arranged(["red6", "orange1"], ["1S", ""])
    assert RULES.computer.weigh(position.view(0), Random(0))["attack 1S 1.1"] == 5 + 6


def planned(position, seat, words):
    assert words in RULES.planner.offers(position.view(seat))
    return RULES.planner.make(position.view(seat), words)


def test_change_chosen_in_advance_is_made_on_a_hit_and_dropped_on_a_block():
    position = arranged(["blue6", "orange6 black6"], ["7SK", "0"]).play(0, "attack 7SK 1.1")
    plan = planned(position, 0, "plan change orange")  # a pyramid that has yet to come off
    hit = position.play(1, "take").view(0)
    assert RULES.planner.holds(hit, plan)
    assert RULES.planner.follow(hit, plan) == "change orange"
    assert not RULES.planner.holds(position.play(1, "defend 0").view(0), plan)
    assert not RULES.planner.pauses(plan)


@pytest.mark.parametrize(
    ("orders", "shield", "hand", "move"),
    [
        ("block", "black6", "0 3MV 4MS 7ML", "defend 7ML"),
        ("block", "black6", "0 1S 7ML", "defend 1S"),
        ("block", "black6", "0 NK", "defend 0"),
        ("block", "black6", "NK", "take"),
        ("block", "green6", "7ML", None),
        ("block", "green6", "NK", None),
        ("take", "black6", "7ML", "take"),
        ("tb---", "black6", "7ML", "take"),
        ("ab---", "black6", "7ML", None),
    ],
)
def test_standing_orders(orders, shield, hand, move):
    position = arranged(["blue6", f"orange6 {shield}"], ["7SK", hand])
    plan = planned(position, 1, f"plan guard {orders}")
    assert plan.standing
    assert RULES.planner.follow(position.play(0, "attack 7SK 1.1").view(1), plan) == move
    assert move is None or RULES.planner.pauses(plan)


def test_orders_last_until_their_towers_have_fallen():
    position = arranged(["red6", "orange2 blue6"], ["1S 2SY", ""])
    plan = planned(position, 1, "plan guard ba---")
    position = position.play(0, "attack 1S 1.1")
    assert RULES.planner.holds(position.view(1), plan)
    position = play(position, "change green", "draw", "attack 2SY 1.1", "take")
    assert not RULES.planner.holds(position.view(1), plan)


def queue(position, seat, *moves):
    plans, view = (), position.view(seat)
    for move in moves:
        assert f"plan queue {move}" in RULES.planner.offers(view, plans)
        plans += (RULES.planner.make(view, f"plan queue {move}", plans),)
    return plans


def queueable(position, seat, plans):
    offers = RULES.planner.offers(position.view(seat), plans)
    return {words.removeprefix("plan queue ") for words in offers if words.startswith("plan queue")}


def test_a_queue_is_up_to_three_attacks_with_different_cards_and_then_a_draw():
    position = arranged(["orange6 yellow2", "red6 blue6"], ["", "1S 2SY 3SK 4MS 7SK"])
    assert "draw" not in queueable(position, 1, ())
    first = queue(position, 1, "attack 7SK 0.2")
    assert queueable(position, 1, first) == {
        "draw",
        *(f"attack {c} 0.1" for c in ("1S", "2SY", "3SK", "4MS")),
    }
    three = "attack 1S 0.1", "attack 2SY 0.1", "attack 3SK 0.1"
    assert queueable(position, 1, queue(position, 1, *three)) == {"draw"}
    assert queueable(position, 1, queue(position, 1, *three, "draw")) == set()


@pytest.mark.parametrize(
    ("moves", "why"),
    [
        (["draw"], None),
        (["remodel 1L+NL+NY 2 green"], "recoloured"),
        (["attack NL 1.1"], "illegal"),  # the red tower that both attacks need
    ],
)
def test_a_queue_is_dropped_as_soon_as_a_target_changes_colour_or_a_turn_is_illegal(moves, why):
    position = arranged(["orange6 yellow6", "red3 blue6"], ["1L NL NY", "1S 1K"])
    plans = queue(position, 1, "attack 1S 0.1", "attack 1K 0.2", "draw")
    view = play(position, *moves).view(1)
    assert RULES.planner.revised(view, plans) == (((), why) if why else (plans, ""))
    assert why or RULES.planner.follow(view, plans[0], plans) == "attack 1S 0.1"


def test_a_standing_block_spends_a_queued_card_last():
    position = arranged(["blue6 black6", "orange6 black6 blue6"], ["7SK", "3MV 4MS 7ML"])
    guard, view = planned(position, 1, "plan guard block"), position.play(0, "attack 7SK 1.1").view(1)
    assert RULES.planner.follow(view, guard, queue(position, 1, "attack 7ML 0.2")) == "defend 3MV+4MS"


@pytest.mark.parametrize(("wanted", "made"), [("green", "green"), ("red", "orange"), ("same", "orange")])
def test_the_preferred_colour_is_used_if_the_scrapyard_has_it(wanted, made):
    position = arranged(["blue6", "orange6 black6"], ["7SK", "0"]).play(0, "attack 7SK 1.1")
    plan = planned(position, 0, f"plan colour {wanted}")
    assert RULES.planner.follow(position.play(1, "take").view(0), plan) == f"change {made}"


def test_an_empty_pile_is_paid_from_the_tallest_tower_which_keeps_its_colour():
    position = arranged(["red6", "blue2 red3 black1"], ["", "1S"], pile=1)
    pay, colour = planned(position, 1, "plan routine"), planned(position, 1, "plan colour green")
    position = play(position, "draw", "crumble 1")
    assert RULES.planner.follow(position.view(1), pay) == "crumble 2"
    position = position.play(1, "crumble 2")
    assert RULES.planner.follow(position.view(1), colour) is None, "the scrapyard has no red of that size"
