import pytest

from bot.chat.parts import Row
from rules.registry import GAMES
from tests.bot.features.club_screens import club_screens
from tests.bot.longest import assert_within_limits


@pytest.mark.parametrize("name", GAMES)
def test_each_has_70_words_at_most_and_nothing_after_its_controls(name):
    """benchmarks/screens.py measures the height."""
    for screen in club_screens(name):
        assert_within_limits(screen)
        assert len(screen.text.split()) <= 70, screen.text
        assert isinstance(screen.parts[-1], Row) or not any(isinstance(each, Row) for each in screen.parts)
