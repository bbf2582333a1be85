from rules.cards import BASIC_DECK, COURTS, EXCUSE, PAWNS, in_order
from rules.dealer import Dealer


def deck(setup):
    return [EXCUSE, *BASIC_DECK, *PAWNS * setup.options["pawns"], *COURTS * setup.options["courts"]]


def cards(state):
    return [*(card for hand in state.hands for card in hand), *state.pile, *state.board.discards]


def disguise(state, viewer, rng):
    """Discards are public, so a card can only trade places with one that was last shuffled with it."""
    others = [seat for seat in range(len(state.hands)) if seat != viewer]
    hidden = [*state.pile, *(card for seat in others for card in state.hands[seat])]
    twin = {}
    for shuffle in range(state.board.reshuffles + 1):
        alike = [card for card in hidden if state.board.back_of[card] == shuffle]
        twin.update(zip(alike, rng.sample(alike, len(alike)), strict=True))
    hands = tuple(in_order(twin.get(card, card) for card in hand) for hand in state.hands)
    pile = tuple(twin[card] for card in state.pile)
    return state._replace(hands=hands, pile=pile, dealer=Dealer(str(rng.random())))
