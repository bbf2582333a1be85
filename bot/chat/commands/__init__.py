"""One file for each feature, with its slash commands and its controls."""

from bot.chat.commands import (
    card,
    daily,
    games,
    help,
    history,
    leaderboard,
    lobby,
    more,
    play,
    replay,
    review,
    settings,
    start,
    stats,
)
from bot.chat.router import Router


def register(router: Router) -> None:
    for feature in (
        start,
        lobby,
        play,
        more,
        games,
        daily,
        leaderboard,
        stats,
        history,
        replay,
        review,
        help,
        card,
        settings,
    ):
        feature.register(router)
