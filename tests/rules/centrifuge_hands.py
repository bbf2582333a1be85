"""A stacked deal of Centrifuge for three."""

from rules.cards import card
from tests.cases import stacked

# Seat 1 has no Moons or Knots.
DEAL = (
    "2MK 3MV 4MS 5ML 6MV NM 3SK 4YK 5YK NK "
    "2SY 2VL 3LY 4VL 5SV 6SY 7VY 8VL 9VY NS "
    "6LK 7ML 7SK 8MS 8YK 9MS 9LK NV NL NY"
)


def cards(codes):
    return tuple(map(card, codes.split()))


def three(*moves):
    return stacked("centrifuge", 3, moves, deal_1=DEAL, aces_1="1M 1V 1K")
