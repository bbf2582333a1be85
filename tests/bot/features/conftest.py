import pytest

from bot.play.service.reviews import Reviews
from rules.review import Review


@pytest.fixture
def quick_par(monkeypatch):
    """Normal in place of hard, and no review: both need another process."""

    async def normal_move(_, position, seat, level):
        return position.suggest(seat, "normal", 1)

    async def no_review(*_):
        return Review([], [])

    monkeypatch.setattr("bot.play.service.moves.searched_move", normal_move)
    monkeypatch.setattr(Reviews, "review", no_review)
