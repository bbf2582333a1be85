"""The Centrifuge lesson: with three players, and at the end with two."""

from collections.abc import Sequence
from itertools import islice

from bot.games.lessons import Exercise, arranged, hand, opening, played
from render.language import lazy
from rules.cards import card
from rules.centrifuge.tricks import PACK, Trick
from rules.position import Position


def _table(players: int, leader: int, hands: Sequence[str], aces: str = "1S 1K 1V") -> Position:
    """From the cards that matter, by position. The shorter hands are filled up."""
    start, held = opening("centrifuge", players), [hand(each) for each in hands]
    spare = (each for each in reversed(PACK) if not any(each in cards for cards in held))
    full = tuple((*cards, *islice(spare, max(map(len, held)) - len(cards))) for cards in held)
    board = start.state.board._replace(trick=Trick(len(held), leader))
    return arranged(start, board, hands=full, aces=tuple(map(card, aces.split())))


def _last_to_play(lead: str, second: str, own: str) -> Position:
    return played(_table(3, 1, [own, lead, second]), f"play {lead}", f"play {second}")


def _last_trick() -> Position:
    cards = """NV 9VY 3MV, NL 9LK 7ML, 6MV 5SV NM, 8YK 3LY NK, 9MS 2SY 5ML,
               8MS NY NS, 4MS 4YK 2MK, 7SK 8VL 5YK, 4VL 6LK 2VL"""
    tricks, leader = [], 0
    for codes in cards.split(","):
        tricks.append(Trick(3, leader, tuple(map(card, codes.split()))))
        leader = tricks[-1].next_leader
    start = _table(3, leader, ["3SK", "7VY", "6SY"])
    return played(arranged(start, start.state.board._replace(tricks=tuple(tricks))), "play 7VY", "play 6SY")


LESSON = (
    Exercise(
        lazy("Adding"),
        _last_to_play("5SV", "4MS", "3SK 7ML 8MS"),
        asks=lazy(
            "Everyone plays one card to a **trick**. The first card's **first suit** is ☀️ Suns, so each "
            "later Sun adds its rank to a total. **Above 0, the highest rank wins.** Take this trick."
        ),
        accepts=["play 8MS"],
        did=lazy(
            "4 + 8 = **+12**, so your 8 wins. You must share a suit with the first card if you can, so your "
            "7 had no button."
        ),
        objects={"*": lazy("That makes **+7**, and the 5 is higher than your 3.")},
    ),
    Exercise(
        lazy("Subtracting"),
        _last_to_play("5SV", "8VL", "3MV 6SY 7VY"),
        asks=lazy(
            "The first card's **second suit**, here 🌊 Waves, subtracts. **Below 0, the lowest rank wins.** "
            "Take this trick."
        ),
        accepts=["play 3MV"],
        did=lazy(
            "−8 − 3 = **−11**, so your 3 wins. The first card shows both suits, so it adds nothing itself."
        ),
        objects={"*": lazy("The total stays below 0, and the 5 is lower than that card.")},
    ),
    Exercise(
        lazy("Tip the total"),
        _last_to_play("6MV", "4VL", "5ML 7ML 9VY"),
        asks=lazy(
            "Now 🌙 Moons add and 🌊 Waves subtract. Your own card can **turn the total around**. Take this "
            "trick."
        ),
        accepts=["play 7ML"],
        did=lazy(
            "−4 + 7 = **+3**, so the highest wins after all: your 7. With hints on, a tick marks each card "
            "that would win."
        ),
        objects={
            "play 9VY": lazy("Waves subtract: that makes **−13**, and the lowest wins."),
            "*": lazy("That makes **+1**, but the 6 is higher than your 5."),
        },
    ),
    Exercise(
        lazy("Your secret suit"),
        _last_to_play("5SV", "8VL", "2SY 2VL 7VY"),
        asks=lazy(
            "Tricks score nothing by themselves. You score **1 for each card you take that shows your "
            "secret suit**, ☀️ Suns. Take the most Suns."
        ),
        accepts=["play 2SY"],
        did=lazy("Two Suns, the 5 and your own 2, are worth 2 points. Everyone has a different secret suit."),
        objects={
            "play 2VL": lazy("That takes the trick, but with only one Sun."),
            "*": lazy("That loses the trick to the 5."),
        },
    ),
    Exercise(
        lazy("A poor trick"),
        _last_to_play("6LK", "8VL", "3LY 7SK 9LK"),
        asks=lazy(
            "This trick has no ☀️ Suns, so it's **worth nothing to you**. Lose it, and keep your useful cards."
        ),
        accepts=["play 3LY"],
        did=lazy("You kept a Sun to collect, and a high card to take a better trick with."),
        objects={
            "play 7SK": lazy("That gives away a Sun, which you might still collect."),
            "*": lazy("That spends your highest card on a trick with no Suns."),
        },
    ),
    Exercise(
        lazy("Any suit wins"),
        _last_to_play("4VL", "7VY", "2SY 3SK 9MS"),
        asks=lazy(
            "With no 🌊 Waves or 🍂 Leaves, you may play any card. It adds 0, but **any suit can win**. "
            "Take this trick."
        ),
        accepts=["play 9MS"],
        did=lazy("The total stays at **+7**, so your 9 wins, and collects its own Sun."),
        objects={"*": lazy("The total stays at **+7**, so the highest rank wins.")},
    ),
    Exercise(
        lazy("A Crown is led"),
        _last_to_play("NM", "6SY", "3LY 5SV 7VY"),
        asks=lazy(
            "A Crown is worth 10. When one is played first, every card **with its suit adds**, the Crown "
            "too, and every card **without it subtracts**. Take this trick."
        ),
        accepts=["play 5SV"],
        did=lazy("10 − 6 − 5 = **−1**, so your 5 beats the Crown, and collects two Suns."),
        objects={
            "play 3LY": lazy("10 − 6 − 3 = **+1**, so the Crown wins."),
            "*": lazy("10 − 6 − 7 = **−3**, but the 6 is lower than your 7."),
        },
    ),
    Exercise(
        lazy("A bust"),
        _last_to_play("6MV", "7ML", "3MV 4MS 7VY"),
        asks=lazy(
            "You can't take this trick, but you can spoil it. A total of **exactly 0** is a **bust**, which "
            "nobody takes. Make one."
        ),
        accepts=["play 7VY"],
        did=lazy(
            "7 − 7 = 0: a bust. If cards tie for the winning rank, the adding suit wins above 0 and the "
            "subtracting suit below. If that doesn't settle it, that's a bust too."
        ),
        objects={
            "play 3MV": lazy("That shows both suits, so it adds 0 and the total stays at **+7**."),
            "*": lazy("Moons add, so that makes **+11**."),
        },
    ),
    Exercise(
        lazy("Leading"),
        _table(3, 0, ["3LY 4YK NS", "7SK 2VL", "4MS 9LK"]),
        asks=lazy(
            "Whoever takes a trick **leads** the next, by playing first. The others must follow suit if "
            "they can. Draw out their ☀️ Suns."
        ),
        accepts=["play NS"],
        replies=["play 7SK", "play 4MS"],
        did=lazy("Both had to play a Sun. At **+21** your Crown wins, and collects three."),
        objects={"*": lazy("That has no Suns, so it doesn't call for any.")},
    ),
    Exercise(
        lazy("Scoring"),
        _last_trick(),
        asks=lazy("When the cards run out, the secret suits are shown and counted. Play your last card."),
        accepts=["play 3SK"],
        did=lazy(
            "You took 7 Suns, for 7 points. Then comes a new deal, with new secret suits, until someone has "
            "10."
        ),
        objects={},
    ),
    Exercise(
        lazy("Right hand"),
        played(
            _table(2, 3, ["4VL", "7SK", "2VL 9MS", "5SV"], "1V 1K 1S 1M"), "play 5SV", "play 4VL", "play 7SK"
        ),
        asks=lazy(
            "With only two players, each holds **two hands**, each with its own secret suit. Your **right** "
            "hand collects its suit, as you know. Take the ☀️ Suns."
        ),
        accepts=["play 9MS"],
        did=lazy("Three Suns for your right hand."),
        objects={"*": lazy("That makes **+1**, so the 7 wins.")},
    ),
    Exercise(
        lazy("Left hand"),
        played(
            _table(2, 1, ["2VL 8VL", "6MV", "7VY", "5SV"], "1V 1K 1S 1M"), "play 6MV", "play 7VY", "play 5SV"
        ),
        asks=lazy(
            "Your **left** hand must **avoid** its suit: each one that it takes costs you 1. Don't take the "
            "🌊 Waves."
        ),
        accepts=["play 8VL"],
        did=lazy("The coach takes them instead. That game is the hardest, so start against two computers."),
        objects={"*": lazy("At **−14** your 2 is lowest, and takes four Waves.")},
    ),
)
