from rules.cards import BASIC_DECK, in_order
from tests.fifth_game import State


def deck(setup):
    return BASIC_DECK


def cards(state):
    return [*(card for cards in (*state.hands, *state.played) for card in cards), *state.pile]


def disguise(state, viewer, rng):
    others = [seat for seat in range(len(state.hands)) if seat != viewer]
    hidden = [*state.pile, *(card for seat in others for card in state.hands[seat])]
    rng.shuffle(hidden)
    hands = list(state.hands)
    for seat in others:
        hands[seat] = in_order(hidden.pop() for _ in hands[seat])
    return state._replace(hands=tuple(hands), pile=tuple(hidden))


def imagined(view, rng):
    """Trio's computer imagines nothing, so this is what one might."""
    seat = sum(map(len, view.played)) % len(view.played)
    pile = [
        card for card in BASIC_DECK if card not in view.hand and not any(card in own for own in view.played)
    ]
    rng.shuffle(pile)
    hands = [
        in_order(pile.pop() for _ in range(3 - len(own))) if at != seat else view.hand
        for at, own in enumerate(view.played)
    ]
    yield State(tuple(hands), view.played, tuple(pile))
