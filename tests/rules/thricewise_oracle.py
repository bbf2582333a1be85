from rules.cards import BASIC_DECK, in_order


def deck(setup):
    return BASIC_DECK


def cards(state):
    held = [card for cards in (*state.hands, *state.board.face_up) for card in cards]
    return [*state.board.grid.values(), *held, *state.pile]


def disguise(state, viewer, rng):
    others = [seat for seat in range(len(state.hands)) if seat != viewer]
    hidden = [*state.pile, *(card for seat in others for card in state.hands[seat])]
    rng.shuffle(hidden)
    hands, picks = list(state.hands), list(state.picks)
    for seat in others:
        hands[seat] = in_order(hidden.pop() for _ in hands[seat])
        picks[seat] = picks[seat] and rng.choice(hands[seat])
    return state._replace(hands=tuple(hands), picks=tuple(picks), pile=tuple(hidden))
