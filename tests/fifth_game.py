"""The least that a game must supply. In Trio each player plays two of three cards, and scores their ranks."""

import re
from typing import NamedTuple

from bot.games.card_words import short, spoken
from bot.games.presenter import Guide, Narrator, Page, Pictures, Presenter, Prompts
from render.hand import cards_picture
from render.language import lazy
from rules.cards import BASIC_DECK, CARDS, in_order, without
from rules.computer import Computer
from rules.game import Game, replaced


class State(NamedTuple):
    hands: tuple
    played: tuple
    pile: tuple


class View(NamedTuple):
    played: tuple
    hand: tuple
    awaited: bool


class Trio(Game):
    name, title, players, options = "trio", "The Trio Game", range(1, 3), ()
    notation = re.compile(r"play \w+")

    def start(self, setup, dealer):
        deck = dealer.shuffle("deal", BASIC_DECK)
        hands = tuple(in_order(deck[3 * seat : 3 * seat + 3]) for seat in range(setup.players))
        return State(hands, ((),) * setup.players, deck[3 * setup.players :])

    def waiting(self, state):
        turn = sum(map(len, state.played))
        return (turn % len(state.hands),) if turn < 2 * len(state.hands) else ()

    def view(self, state, seat):
        return View(state.played, () if seat is None else state.hands[seat], seat in self.waiting(state))

    def legal_moves(self, view):
        return [f"play {card.code}" for card in view.hand if view.awaited]

    def apply(self, state, seat, move):
        card = CARDS[move.split()[1]]
        hands = replaced(state.hands, seat, without(state.hands[seat], card))
        return State(hands, replaced(state.played, seat, (*state.played[seat], card)), state.pile), (
            (seat, card),
        )

    def scores(self, state):
        return tuple(sum(card.value for card in cards) for cards in state.played)

    def is_forced(self, state, seat):
        return False

    def scored(self, event):
        return [(event[0], event[1].value)]


class TrioComputer(Computer):
    slips = 0.5

    def greedy(self, view):
        return {f"play {card.code}": card.value for card in view.hand}

    def weigh(self, view, rng, among=(), effort=1):
        return self.greedy(view)


class TrioNarrator(Narrator):
    def heading(self, scene):
        return f"Card {sum(map(len, scene.view.played)) + 1}"

    def status(self, scene):
        return scene.score_line([sum(card.value for card in cards) for cards in scene.view.played])

    def tell(self, scene, event):
        return f"{scene.who(event[0])} played {short(event[1])}."


class TrioPictures(Pictures):
    def draw(self, scene, path=()):
        return cards_picture(*scene.view.hand)

    def alt(self, scene):
        return f"Your hand: {', '.join(map(spoken, scene.view.hand))}."


GUIDE = Guide(
    summary=lazy("Play high cards."),
    pages=[Page(lazy("How to play"), lazy("Play two of your three cards."), cards="1M 2MK 3MV")],
    credit=lazy("Made up for the tests."),
)
PRESENTER = Presenter(GUIDE, TrioNarrator(), Prompts(), TrioPictures())
