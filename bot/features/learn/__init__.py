"""Each game's lesson, and the ladder that leads on from it."""

from bot.core import Core
from bot.features.learn import commands, sql
from bot.games.registry import presenter_for
from bot.play.commands.tap import game_command, game_named
from render.language import lazy
from rules.registry import GAMES


def register(core: Core) -> None:
    router = core.router
    for game in (each for each in GAMES.values() if presenter_for(each).lesson):
        about = lazy("Learn {game} by playing it, in five minutes", game=game.title)
        game_command(router, game, "learn", about, commands.learn, in_direct=True)
    router.control("lessons", commands.choose)
    router.control("learn", lambda tap, name: commands.learn(tap, game_named(name)))
    router.control("exercise", commands.exercise)
    router.control("opponent", commands.ask_opponent)
    core.panels.next_step = commands.next_step
    core.slots.progress.append(commands.ladder_lines)
    core.departures.when_forgotten.append(sql.forget)
    core.departures.others_known.append(sql.learners)
