"""Taking a lesson, and choosing what comes next."""

from bot.chat.parts import Button
from bot.features.learn import screens, sql
from bot.features.learn.model import Climb
from bot.games.registry import presenter_for
from bot.limits import Refusal
from bot.play.commands.tap import GameTap, game_named
from bot.play.model.table import DIRECT, Table
from bot.store.database import Session
from render.language import tr
from rules.game import AnyGame
from rules.registry import GAMES


async def choose(tap: GameTap) -> None:
    await tap.reply.private(screens.lessons_screen(await tap.database.run(sql.climbs, tap.user)))


async def learn(tap: GameTap, game: AnyGame) -> None:
    """As a new message, so that a result or the rules stay to go back to."""
    number = await tap.database.run(sql.step, tap.user, game.name) % _length(game)
    text_only = (await tap.people.prefs(tap.user)).text_only
    await tap.reply.private(screens.asking_screen(game, number, is_resumed=number > 0, text_only=text_only))


def _length(game: AnyGame) -> int:
    if not (lesson := presenter_for(game).lesson):
        raise Refusal(tr("That game has no lesson. `/{command} rules` explains it.", command=game.name))
    return len(lesson)


async def exercise(tap: GameTap, name: str, number: int, misses: int, *steps: str) -> None:
    game = game_named(name)
    number %= _length(game)
    asked, text_only = presenter_for(game).lesson[number], (await tap.people.prefs(tap.user)).text_only
    tree = screens.tree_of(asked, misses)
    tapped = steps if tree.has(steps) else ()
    path, objection = tree.skip_ahead(tapped), ""
    moves = tree.moves_from(path)
    if not any(map(asked.is_accepted, moves)):
        objection, misses = asked.objection(moves[0]), misses + 1
        path = (tree.back(tapped) or ()) if misses < screens.TRIES else ()
    elif tapped and (move := tree.move(path)):
        is_last = number + 1 == _length(game)
        await tap.database.run(sql.set_step, tap.user, name, 0 if is_last else number + 1, is_last)
        await tap.show(screens.answered_screen(game, number, move))
        return
    await tap.show(
        screens.asking_screen(game, number, path, misses, objection=objection, text_only=text_only)
    )


async def next_step(session: Session, table: Table, user: int) -> Button:
    climb = (await sql.climbs(session, user)).get(table.game, Climb())
    return screens.step_button(GAMES[table.game], climb)


async def ladder_lines(session: Session, user: int) -> dict[str, str]:
    return {
        game: screens.ladder_line(game, climb) for game, climb in (await sql.climbs(session, user)).items()
    }


async def ask_opponent(tap: GameTap, name: str) -> None:
    game = game_named(name)
    if tap.place == DIRECT:
        raise Refusal(
            tr(
                "In a server, type `/{command} start`, and name your `opponent` or wait for anyone.",
                command=game.name,
            )
        )
    await tap.reply.private(screens.opponent_screen(game))
