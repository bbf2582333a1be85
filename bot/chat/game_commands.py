"""Each registered game's slash commands, made from its options."""

from typing import TYPE_CHECKING

from discord import app_commands

from bot.chat import managing, starting
from bot.chat.daily import daily
from bot.chat.slash import Argument, choices, command
from bot.chat.tap import Tap
from bot.tables.model import PACES
from bot.wording.registry import WORDINGS
from rules.computer import Level
from rules.errors import BadSetup
from rules.game import AnyGame, Option

if TYPE_CHECKING:
    from bot.chat.client import DecktetBot


PACE_CHOICES = choices({name: pace.words for name, pace in PACES.items()})
_HINTS = Argument("hints", bool, "Show what moves would score before you make them (on unless you say)")


def _argument(option: Option) -> Argument:
    span = option.span
    kind = bool if span is None else app_commands.Range.__class_getitem__((int, span[0], span[-1]))  # type: ignore[attr-defined]
    return Argument(option.name, kind, option.summary)


def _suits_one(game: AnyGame, option: Option) -> bool:
    try:
        game.setup(1, {option.name: option.span[-1] if option.span else not option.default})
    except BadSetup:
        return False
    return True


def game_group(bot: "DecktetBot", game: AnyGame) -> app_commands.Group:
    async def start(
        tap: Tap,
        computers: int = 0,
        level: str | None = None,
        pace: str | None = None,
        hints: bool = True,
        **options: int,
    ) -> None:
        levels = [level or "normal"] * (computers or bool(level))
        await starting.open_lobby(tap, game.name, options, hints, pace, levels)

    async def solitaire(tap: Tap, hints: bool = True, **options: int) -> None:
        await starting.open_solitaire(tap, game.name, options, hints)

    group = app_commands.Group(name=game.name, description=WORDINGS[game.name].summary)
    arguments = (
        _argument(Option("computers", "How many computer players to seat", 0, range(game.players[-1]))),
        Argument(
            "level",
            str,
            "How well the computers play (normal unless you say)",
            choices({each: each for each in Level}),
        ),
        Argument("pace", str, "How long each move may take", PACE_CHOICES),
        _HINTS,
        *map(_argument, game.options),
    )
    group.add_command(
        command(bot, "start", f"Open a game of {game.title} in this channel", start, *arguments, public=True)
    )
    group.add_command(
        command(bot, "rules", f"Learn {game.title} on one screen", lambda tap: managing.rules(tap, game.name))
    )
    if 1 in game.players:
        options = [_argument(option) for option in game.options if _suits_one(game, option)]
        group.add_command(
            command(
                bot,
                "solitaire",
                "Play alone, at once, to beat your best",
                solitaire,
                _HINTS,
                *options,
                public=True,
            )
        )
        about = "Today's deal: the same cards for everyone, and one attempt"
        group.add_command(command(bot, "daily", about, lambda tap: daily(tap, game.name)))
    return group
