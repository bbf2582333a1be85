from rules.cards import ACES, BASIC_DECK, in_order
from rules.centrifuge.computer.guessing import imagine
from rules.centrifuge.computer.search import leanings
from rules.centrifuge.computer.weights import WEIGHTS
from rules.centrifuge.game import State
from rules.centrifuge.tricks import PACK
from rules.dealer import Dealer


def deck(setup):
    return BASIC_DECK


def cards(state):
    played = [card for trick in (*state.board.tricks, state.board.trick) for card in trick.cards]
    return [*played, *(card for hand in state.hands for card in hand), *state.aces, *state.spare]


def disguise(state, viewer, rng):
    players, positions = state.board.setup.players, len(state.hands)
    others = [position for position in range(positions) if position % players != viewer]
    hidden = [*state.spare, *(card for position in others for card in state.hands[position])]
    rng.shuffle(hidden)
    hands, aces = list(state.hands), list(state.aces)
    for position in others:
        hands[position] = in_order(hidden.pop() for _ in hands[position])
    # The Aces in play are shown once the last hand is over.
    face_down = [*(others if any(hands) else ()), *range(positions, len(aces))]
    for position, ace in zip(
        face_down, rng.sample([aces[at] for at in face_down], len(face_down)), strict=True
    ):
        aces[position] = ace
    dealer = Dealer.imagined(rng)
    return state._replace(hands=tuple(hands), aces=tuple(aces), spare=tuple(hidden), dealer=dealer)


def imagined(view, rng):
    board = view.board
    for world in imagine(view, 3, rng, leanings(WEIGHTS)):
        assert [len(hand) for hand in world.hands] == list(map(board.cards_left, range(len(world.hands))))
        aces = [world.aces[position] for position in range(len(world.hands))]
        aces += [ace for ace in ACES if ace not in aces]
        dealt = set().union(*world.hands, *(trick.cards for trick in (*board.tricks, board.trick)))
        spare = tuple(card for card in PACK if card not in dealt)
        yield State(board, tuple(map(in_order, world.hands)), tuple(aces), spare, Dealer.imagined(rng))
