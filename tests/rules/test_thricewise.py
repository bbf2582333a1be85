"""Thricewise's scoring, grid, turns and plans."""

import pytest

from rules.cards import CARDS
from rules.cells import CELLS, SIDES_AND_CORNERS, bounds, cells, open_after
from rules.errors import IllegalMove
from rules.thricewise.scoring import points, trios
from tests.cases import random_game, stacked

#       grid: e5 f5 e6 f6     seat 0       seat 1       pile
DEAL = "8MS 9MS 1K 2SY" + " NS 3LY 6LK" + " 1V 3MV 6MV" + " 7ML 7SK 4VL 5SV"


def duel(*moves, deal=DEAL):
    return stacked("thricewise", 2, moves, deal=deal)


def codes(cards):
    return " ".join(card.code for card in cards)


def scored(row, overlaps=False):
    """The kinds and points of the starred card in a row of cards; a dot is an empty cell."""
    laid = dict(enumerate(row.split(), CELLS["c5"]))
    grid = {cell: CARDS[code] for cell, code in laid.items() if code in CARDS}
    [(cell, code)] = [(cell, code[1:]) for cell, code in laid.items() if code[0] == "*"]
    return sorted((trio.kind, trio.points) for trio in trios(grid, CARDS[code], cell, overlaps))


def grown(*names):
    """A two-player game after cards have gone on these cells."""
    position = duel()
    for name in names:
        while not position.state.board.order:
            seat = position.waiting[0]
            position = position.play(seat, position.legal_moves(seat)[-seat])
        [seat] = position.waiting
        position = position.play(seat, f"place {position.state.board.face_up[seat][0].code} {name}")
    return position


@pytest.mark.parametrize(
    ("row", "expected"),
    [
        ("1M 2SY *3MV", [("straight", 2)]),
        ("8MS 9MS *NS", [("S", 8), ("straight", 8)]),
        ("3MV 4YK *5SV", [("straight", 3)]),
        ("5SV *4YK 3MV", [("straight", 3)]),
        ("*3MV 5SV 4YK", []),  # straights count as they lie
        ("3MV 5YK *7SK", []),
        ("9VY NM *1K", []),  # no wrap
        ("NM *1K 2SY", []),
        ("5ML *5YK 5SV", [("set", 5)]),
        ("1M 1S *1V", [("set", 0)]),
        ("NM NS *NV", [("set", 0)]),
        ("1M *7ML NM", [("M", 7)]),
        ("4YK *5YK 8YK", [("K", 4), ("Y", 4)]),
        ("4MS 7SK *2MK", []),  # each two share a suit, but not all three
        ("8MS 9MS . *NS", []),
        ("7SK 8MS 9MS *1K", []),  # a trio must include the new card
    ],
)
def test_a_trio_scores_its_lowest_number_for_each_kind(row, expected):
    assert scored(row) == expected


@pytest.mark.parametrize(
    ("row", "once", "overlapping"),
    [
        ("3MV 4YK *5SV 6LK 7VY", [("straight", 5)], [("straight", 3), ("straight", 4), ("straight", 5)]),
        ("9MS 7ML *6MV 2MK", [("M", 6)], [("M", 2), ("M", 6)]),
        ("3MV 4YK *5SV 4MS 3LY", [("straight", 3)], [("straight", 3), ("straight", 3)]),
        ("2MK 7ML *8MS 6SY 3SK", [("M", 2), ("S", 3)], [("M", 2), ("S", 3)]),
    ],
)
def test_a_line_scores_each_kind_once_unless_overlaps_is_on(row, once, overlapping):
    assert scored(row) == once
    assert scored(row, overlaps=True) == overlapping


@pytest.mark.parametrize("around", ["d5 f5 e4 e6", "d4 f6 f4 d6"])
def test_rows_columns_and_diagonals_add_up(around):
    grid = dict(zip(cells(around), map(CARDS.get, ["4YK", "8YK", "5SV", "5ML"]), strict=True))
    assert points(grid, CARDS["5YK"], CELLS["e5"], False) == 13


def test_one_kind_scores_again_in_another_line():
    grid = dict(zip(cells("d5 f5 e4 e6"), map(CARDS.get, ["2MK", "7ML", "6MV", "9MS"]), strict=True))
    assert points(grid, CARDS["4MS"], CELLS["e5"], False) == 2 + 4


@pytest.mark.parametrize(("overlaps", "expected"), [(False, 6), (True, 8)])
def test_the_overlaps_option_reaches_the_score(overlaps, expected):
    moves = ["0 pick NK", "1 pick 1K", "1 place 1K g6", "0 place NK h6"]
    moves += ["0 pick 6MV", "1 pick 2MK", "1 place 2MK h5", "0 place 6MV g5"]
    deal = "9MS 7ML 1V 3LY" + " 6MV NK 4VL" + " 2MK 1K 8VL"
    assert stacked("thricewise", 2, moves, {"overlaps": overlaps}, deal=deal).scores == (expected, 0)


@pytest.mark.parametrize(
    ("players", "first"),
    [(2, "e5 f5 e6 f6"), (3, "e5 f5 g5 e6 f6 g6"), (4, "e5 f5 e6 f6"), (5, "e5 f5 g5 e6 f6 g6")],
)
def test_the_starting_grid_scores_for_nobody(players, first):
    position = stacked("thricewise", players, deal="7SK 8MS 9MS")
    assert tuple(position.state.board.grid) == cells(first)
    assert position.scores == (0,) * players
    assert [len(hand) for hand in position.state.hands] == [3] * players


def test_a_card_must_touch_by_side_or_corner():
    position = duel("0 pick NS", "1 pick 1V")
    assert position.state.board.open_cells == cells("d4 e4 f4 g4 d5 g5 d6 g6 d7 e7 f7 g7")
    for name in ("e5", "h5"):
        with pytest.raises(IllegalMove):
            position.play(1, f"place 1V {name}")


@pytest.mark.parametrize(
    ("path", "closes"),
    [
        ("g5 h5 i5 j5", "d4 d5 d6 d7"),
        ("d5 c5 b5 a5", "g4 g5 g6 g7"),
        ("e4 e3 e2 e1", "d7 e7 f7 g7"),
        ("e7 e8 e9 e10", "d4 e4 f4 g4"),
        ("d4 c3 b2 a1", "g4 g5 g6 d7 e7 f7 g7"),
    ],
)
def test_the_sixth_row_or_column_closes_the_far_side(path, closes):
    *before, last = path.split()
    were, now = grown(*before).state.board.open_cells, grown(*before, last).state.board.open_cells
    assert set(were) - set(now) == {CELLS[last], *cells(closes)}
    left, top, right, bottom = bounds([*now, *grown(*before, last).state.board.grid])
    assert 5 in (right - left, bottom - top)


@pytest.mark.parametrize("players", [2, 3, 4, 5])
def test_open_cells_are_those_of_any_floating_grid(players):
    for position in random_game(("thricewise", players, {}), players):
        board, expected = position.state.board, ()
        for cell in board.grid:
            expected = open_after(board.grid, expected, cell, SIDES_AND_CORNERS, 6)
        assert board.open_cells == expected


def test_the_lowest_rank_places_first_and_everyone_draws_afterwards():
    position = duel("0 pick NS", "1 pick 1V", "1 place 1V d7")
    assert position.waiting == (0,)
    assert not position.legal_moves(1)
    assert codes(position.state.hands[0]) == "3LY 6LK"
    position = position.play(0, "place NS g5")
    assert position.scores == (16, 0)
    assert list(map(codes, position.state.hands)) == ["3LY 6LK 7ML", "3MV 6MV 7SK"]
    assert position.waiting == (0, 1)


def test_a_pick_is_secret_and_can_be_replaced_until_the_last():
    position = duel("0 pick NS", "0 pick 3LY")
    assert position.waiting == (1,)
    assert position.view(1) == duel("0 pick NS").view(1)
    assert position.view(None).picked == (True, False)
    assert not any(played.events for played in position.history)
    position = position.play(1, "pick 6MV")
    assert codes(position.history[-1].events[0].picks) == "3LY 6MV"
    assert codes(position.state.hands[0]) == "6LK NS"
    with pytest.raises(IllegalMove):
        position.play(0, "pick NS")


def test_when_all_tie_the_picks_are_deferred_and_everyone_draws():
    position = duel("0 pick 3LY", "1 pick 3MV")
    assert position.state.board.turn == 2
    assert list(map(codes, position.state.board.face_up)) == ["3LY", "3MV"]
    assert list(map(codes, position.state.hands)) == ["6LK 7ML NS", "1V 6MV 7SK"]


def test_deferred_cards_pile_up_and_are_placed_in_any_order_with_the_next_pick():
    position = duel("0 pick 3LY", "1 pick 3MV", "0 pick 6LK", "1 pick 6MV", "0 pick 7ML", "1 pick 1V")
    assert {move.split()[1] for move in position.legal_moves(1)} == {"3MV", "6MV", "1V"}
    for move, score in [("place 6MV g5", 6), ("place 1V d4", 6), ("place 3MV h5", 9)]:
        assert position.waiting == (1,)
        position = position.play(1, move)
        assert position.scores == (0, score)
    assert position.waiting == (0,)


def test_only_this_turns_picks_tie_and_set_the_order():
    deal = "8MS 9MS 1K 2SY 4YK 8VL" + " 3LY 7ML NS" + " 3MV 6MV NV" + " 5SV 3SK NK"
    moves = ["0 pick 3LY", "1 pick 3MV", "2 pick 5SV"]
    position = stacked("thricewise", 3, moves, deal=deal)
    assert position.state.board.order == (2,)
    moves += ["2 place 5SV d4", "0 pick 7ML", "1 pick 6MV", "2 pick 3SK"]
    assert stacked("thricewise", 3, moves, deal=deal).state.board.order == (2, 1, 0)


@pytest.mark.parametrize(("players", "turns"), [(2, 16), (3, 10), (4, 8), (5, 6)])
def test_the_pile_runs_out_and_then_the_hands(players, turns):
    positions = random_game(("thricewise", players, {}), 1)
    picking = {p.state.board.turn: p.state for p in positions if not p.state.board.order}
    assert [len(state.hands[0]) for state in picking.values()] == [3] * (turns - 2) + [2, 1, 0]
    assert picking[turns - 3].pile
    assert not picking[turns - 2].pile
    assert [p.state.board.over for p in positions] == [p.outcome is not None for p in positions]


def test_nobody_draws_from_a_pile_too_short_for_all():
    position = duel("0 pick 3LY")
    state, _ = position.game.apply(position.state._replace(pile=position.state.pile[:1]), 1, "pick 3MV")
    assert list(map(codes, (*state.hands, state.pile))) == ["6LK NS", "1V 6MV", "7ML"]


@pytest.mark.parametrize(("scores", "winners"), [((9, 9), (0, 1)), ((8, 9), (1,))])
def test_cards_deferred_at_the_end_cost_nothing_and_a_tie_is_shared(scores, winners):
    game, state = duel().game, duel().state
    board = state.board._replace(turn=16, scores=scores)
    state = state._replace(board=board, hands=((CARDS["3LY"],), (CARDS["3MV"],)), pile=())
    assert game.is_forced(state, 0)
    state, _ = game.apply(game.apply(state, 0, "pick 3LY")[0], 1, "pick 3MV")
    assert game.scores(state) == scores
    assert game.outcome(state).winners == winners


def pencil(position, seat, words):
    planner, view = position.rules.planner, position.view(seat)
    assert words in planner.offers(view)
    return planner.make(view, words)


def holds(position, seat, plan):
    return position.rules.planner.holds(position.view(seat), plan)


def test_plans_are_offered_from_the_pick_until_it_is_time_to_place():
    def offered(position, seat):
        return len(position.rules.planner.offers(position.view(seat)))

    assert offered(duel(), 0) == 0
    assert [offered(duel("0 pick NS"), seat) for seat in (0, 1, None)] == [12, 0, 0]
    assert [offered(duel("0 pick NS", "1 pick 1V"), seat) for seat in (0, 1, None)] == [12, 0, 0]


def test_a_plan_is_followed_when_its_turn_comes():
    plan = pencil(duel("0 pick NS"), 0, "plan place NS g5")
    position = duel("0 pick NS", "1 pick 1V", "1 place 1V d7")
    assert holds(position, 0, plan)
    assert position.rules.planner.follow(position.view(0), plan) == "place NS g5"
    assert not holds(position.play(0, "place NS g5"), 0, plan)


@pytest.mark.parametrize("moves", [["0 pick 3LY"], ["1 pick 1V", "1 place 1V g5"]], ids=["repicked", "taken"])
def test_a_plan_is_dropped_with_its_card_or_its_cell(moves):
    plan = pencil(duel("0 pick NS"), 0, "plan place NS g5")
    assert not holds(duel("0 pick NS", *moves), 0, plan)


def test_a_plan_holds_when_its_cell_comes_to_score_more():
    plan = pencil(duel("1 pick 6MV", deal=DEAL.replace("3LY", "4MS")), 1, "plan place 6MV e4")
    position = duel("1 pick 6MV", "0 pick 4MS", "0 place 4MS g6", deal=DEAL.replace("3LY", "4MS"))
    assert holds(position, 1, plan)
    assert position.play(1, "place 6MV e4").scores == (0, 4)


def test_a_plan_is_dropped_when_a_better_cell_appears():
    deal = DEAL.replace("3LY", "4MS").replace("9MS", "1L")
    plan = pencil(duel("1 pick 6MV", deal=deal), 1, "plan place 6MV e7")
    assert holds(duel("1 pick 6MV", "0 pick 4MS", "0 place 4MS g7", deal=deal), 1, plan)
    # Above the 8 of Moons, the 4 opens a flush at e3.
    assert not holds(duel("1 pick 6MV", "0 pick 4MS", "0 place 4MS e4", deal=deal), 1, plan)


def test_a_plan_is_dropped_when_the_grid_grows_away_from_it():
    position = grown("g5", "h5", "i5")
    [seat] = position.waiting
    card = position.state.board.face_up[seat][0].code
    view = position.view(1 - seat)._replace(pick=position.state.hands[1 - seat][0])
    planner = position.rules.planner
    plan = planner.make(view, f"plan place {view.pick.code} d5")
    for name, kept in [("i6", True), ("j5", False)]:
        board = position.play(seat, f"place {card} {name}").state.board
        assert planner.holds(view._replace(board=board), plan) == kept


def test_a_plan_waits_with_a_deferred_card_and_each_card_has_its_own():
    plan = pencil(duel("0 pick 3LY"), 0, "plan place 3LY d4")
    tied = duel("0 pick 3LY", "1 pick 3MV")
    assert holds(tied, 0, plan)
    assert tied.rules.planner.follow(tied.view(0), plan) is None
    picked = tied.play(0, "pick NS")
    assert pencil(picked, 0, "plan place NS g5").slot != plan.slot
    assert pencil(picked, 0, "plan place 3LY g4").slot == plan.slot


def test_two_cards_cannot_be_pencilled_on_one_cell():
    position = duel("0 pick 3LY", "1 pick 3MV", "0 pick NS")
    planner, view = position.rules.planner, position.view(0)
    plans = (planner.make(view, "plan place NS g5"),)
    assert set(planner.offers(view)) - set(planner.offers(view, plans)) == {"plan place 3LY g5"}
    assert planner.asks(view, plans) == ["plan place 3LY"]
