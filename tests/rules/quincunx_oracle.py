from rules.cards import BASIC_DECK, EXCUSE, PAWNS, in_order
from rules.dealer import Dealer
from rules.quincunx.computer.search import Search
from rules.quincunx.computer.weights import WEIGHTS
from rules.quincunx.game import State


def deck(setup):
    return [*BASIC_DECK, *[EXCUSE] * setup.options["excuse"], *PAWNS * setup.options["pawns"]]


def cards(state):
    board = state.board
    shown = board.ended.hands if board.over and board.ended else ()
    held = [card for hand in (*state.hands, *shown) for card in hand]
    return [*board.grid.values(), *held, *state.pile]


def disguise(state, viewer, rng):
    others = [seat for seat in range(len(state.hands)) if seat != viewer]
    hidden = [*state.pile, *(card for seat in others for card in state.hands[seat])]
    rng.shuffle(hidden)
    hands = list(state.hands)
    for seat in others:
        hands[seat] = in_order(hidden.pop() for _ in hands[seat])
    return state._replace(hands=tuple(hands), pile=tuple(hidden), dealer=Dealer.imagined(rng))


def imagined(view, rng):
    if view.board.open_cells and not view.board.announcing:  # adding up takes no guessing
        hands, pile = Search(view, rng, WEIGHTS).deal()
        assert tuple(map(len, hands)) == view.board.hand_sizes and len(pile) == view.board.pile_size
        yield State(view.board, tuple(map(in_order, hands)), tuple(pile), Dealer.imagined(rng))
