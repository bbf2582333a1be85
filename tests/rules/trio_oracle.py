from rules.cards import BASIC_DECK, in_order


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
    return []
