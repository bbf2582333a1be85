"""The games that the bot offers. Each gets its commands, lobby, table and panel from its line here."""

from bot.games import centrifuge, quincunx, thricewise, ziggurat
from bot.games.presenter import Presenter
from rules.game import AnyGame

# By name and rules revision. A game in progress keeps the presenter of the revision that it began with.
PRESENTERS = {
    ("thricewise", 1): thricewise.PRESENTER,
    ("quincunx", 1): quincunx.FIRST_PRESENTER,
    ("quincunx", 2): quincunx.PRESENTER,
    ("centrifuge", 1): centrifuge.PRESENTER,
    ("ziggurat", 1): ziggurat.PRESENTER,
}


def presenter_for(game: AnyGame) -> Presenter:
    return PRESENTERS[game.name, game.revision]
