"""The games that the bot offers. Each gets its commands, lobby, table and panel from its line here."""

from bot.games import centrifuge, quincunx, thricewise, ziggurat
from bot.games.presenter import Presenter
from rules.game import AnyGame

PRESENTERS = {
    "thricewise": thricewise.PRESENTER,
    "quincunx": quincunx.PRESENTER,
    "centrifuge": centrifuge.PRESENTER,
    "ziggurat": ziggurat.PRESENTER,
}


def presenter_for(game: AnyGame) -> Presenter:
    """One serves every revision of a game's rules."""
    return PRESENTERS[game.name]
