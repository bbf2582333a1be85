"""The coloured squares of a shared result.

Their number goes by the game's turns alone. One for each choice would tell others where the cards left none.
"""

from collections.abc import Sequence
from math import ceil

from bot.games.presenter import Turn
from rules.review import Review

SQUARES = "🟩🟨🟥"  # as good as the hard computer's choice, worse, and a clear mistake
_MOST = 25  # past which a square stands for several turns


def rows_of(turns: Sequence[Turn], review: Review) -> list[str]:
    """Each square shows the worst choice in its turn. `turns` has one for each move of the game."""
    order = list(dict.fromkeys(turns))
    each_covers = ceil(len(order) / _MOST)
    grades = [0] * ceil(len(order) / each_covers)
    mistakes = {verdict.choice.number for verdict in review.mistakes}
    for verdict in review.verdicts:
        number = verdict.choice.number
        at = order.index(turns[number]) // each_covers
        grades[at] = max(grades[at], 2 if number in mistakes else int(not verdict.is_as_good))
    squares, width = "".join(SQUARES[grade] for grade in grades), 5 if len(grades) % 6 else 6
    return [squares[at : at + width] for at in range(0, len(squares), width)]
