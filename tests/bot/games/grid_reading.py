"""The forms of reason that Thricewise and Quincunx share."""

import re

from rules.cards import SUITS


def placed(state, card, cell):
    """What the card would score there now; None if the cell isn't open."""
    return state.board.placing(0, card, cell).points if cell in state.board.open_cells else None


def best(state, cards):
    return max([0, *(placed(state, card, cell) for card in cards for cell in state.board.open_cells)])


def grid_reasons(hidden, own):
    """Given the cards that a seat can't see in a state, and those that it has still to place."""

    def left_open(f, cell, named, points, more):
        after = f.after("X")
        scoring = {
            card: worth for card in hidden(f.state, f.seat) if (worth := placed(after, card, cell)) >= points
        }
        otherwise = [placed(f.after("Y"), card, cell) for card in hidden(f.state, f.seat)]
        return (
            named(set(scoring))
            and min(scoring.values()) == points > 0
            and bool(more) == (max(scoring.values()) > points)
            and (
                None in otherwise
                or otherwise != [placed(after, card, cell) for card in hidden(f.state, f.seat)]
            )
        )

    def of_kinds(f, cell, kinds, *score):
        names = set(re.sub(" card", "", kinds).split(" or "))
        cards = {
            card for card in hidden(f.state, f.seat) if names & {card.rank_name, *map(SUITS.get, card.suits)}
        }
        return left_open(f, cell, cards.__eq__, *score)

    def allows(f, card, points, cell):
        return (
            card in own(f.state, f.seat)
            and card.code not in f.y.split()
            and placed(f.after("Y"), card, cell) == points
        )

    could = r" could score <n>( or more)?\."
    return {
        rf"X left <cell> open, where <cards>{could}": lambda f, cell, cards, *score: left_open(
            f, cell, cards.__eq__, *score
        ),
        rf"X left <cell> open, where an unseen ([\w ]+?){could}": of_kinds,
        rf"X left <cell> open, where any of <n> unseen cards{could}": lambda f, cell, count, *score: (
            left_open(f, cell, lambda cards: len(cards) == count, *score)
        ),
        r"After Y, your <card> could score <n> at <cell>\.": lambda f, card, points, cell: (
            allows(f, card, points, cell) and (placed(f.state, card, cell) or 0) < points
        ),
        r"Y still allows your <card> to score <n> at <cell>, and X doesn't\.": lambda f, card, points, cell: (
            allows(f, card, points, cell)
            and placed(f.state, card, cell) >= points > best(f.after("X"), [card])
        ),
    }
