"""One file for each feature, with its slash commands and its controls."""

from bot.chat.commands import (
    card,
    channel_test,
    daily,
    forget,
    games,
    help,
    history,
    leaderboard,
    league,
    lobby,
    managing,
    more,
    play,
    rematch,
    replay,
    review,
    server_settings,
    settings,
    start,
    stats,
)
from bot.chat.router import Router


def register(router: Router) -> None:
    for feature in (
        start,
        rematch,
        lobby,
        play,
        more,
        games,
        daily,
        leaderboard,
        league,
        stats,
        history,
        replay,
        review,
        help,
        card,
        settings,
        server_settings,
        managing,
        channel_test,
        forget,
    ):
        feature.register(router)
