from rules.cards import BASIC_DECK, in_order
from rules.thricewise.computer.search import Search
from rules.thricewise.computer.weights import WEIGHTS
from rules.thricewise.game import State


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


def imagined(view, rng):
    """The computer samples only picks. The rest of each hand comes from the cards that it has odds for."""
    search = Search(view, rng, WEIGHTS, 1)
    rivals = [seat for seat in range(len(view.picked)) if seat != view.seat]
    guesses = [()] if view.board.order else list(search.rival_picks())[:3]
    for guess in guesses:
        guessed = dict(zip(rivals, guess, strict=False))
        pile = [card for card in search.odds if card not in guess]
        hands, picks = {view.seat: view.hand}, {view.seat: view.pick}
        for seat in rivals:
            hand = [guessed[seat]] if guess else []
            hand += [pile.pop() for _ in range(view.hand_size - len(hand))]
            hands[seat], picks[seat] = in_order(hand), hand[0] if view.picked[seat] else None
        seats = sorted(hands)
        yield State(view.board, tuple(map(hands.get, seats)), tuple(map(picks.get, seats)), tuple(pile))
