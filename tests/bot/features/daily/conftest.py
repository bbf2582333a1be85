import pytest

from bot.features.daily import service as daily_service


@pytest.fixture
def quick_par(monkeypatch):
    """Normal in place of hard, which needs another process."""

    async def normal_move(_, position, seat, level):
        return position.suggest(seat, "normal", 1)

    monkeypatch.setattr(daily_service, "searched_move", normal_move)
