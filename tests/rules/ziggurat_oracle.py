from rules.cards import BASIC_DECK, COURTS, DECK, EXCUSE, PAWNS, card, in_order
from rules.dealer import Dealer
from rules.ziggurat.computer.guessing import imagine
from rules.ziggurat.towers import Pyramid
from tests.cases import stacked, with_state

SHAPES = {"1": (1,), "2": (2,), "3": (3,), "4": (3, 1), "5": (3, 2), "6": (3, 2, 1)}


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


def arranged(towers, hands, pile=20, points=None, **options):
    """Seat 0's turn. Each seat's towers are written "red6 green1", and the rest have fallen."""
    position = stacked("ziggurat", len(towers), options=options)
    held = tuple(in_order(map(card, hand.split())) for hand in hands)
    rest = tuple(each for each in DECK if each not in sum(held, ()))
    built = [
        [tuple(Pyramid(size, word[:-1]) for size in SHAPES[word[-1]]) for word in words.split()]
        for words in towers
    ]
    board = position.state.board._replace(
        towers=tuple((*each, *[()] * (5 - len(each))) for each in built),
        points=points or position.scores,
        discards=rest[pile:],
        pile_size=pile,
        backs=tuple((0,) * len(hand) for hand in held),
    )
    return with_state(position, position.state._replace(board=board, hands=held, pile=rest[:pile]))


def play(position, *moves):
    for move in moves:
        position = position.play(position.waiting[0], move)
    return position


def imagined(view, rng):
    world = imagine(view, rng)
    assert list(map(len, world.hands)) == list(map(len, view.board.backs))
    yield world
