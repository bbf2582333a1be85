"""Quick ways to a state that a test needs, and to what was stored."""

import sqlite3
import time
from contextlib import closing
from dataclasses import replace

from bot.chat.client import discord_clock
from bot.features.ratings.rebuild import rebuild_standings
from bot.play.model import lobby, playing, starting
from bot.play.model.table import Seat
from rules.registry import GAMES


async def ben_awaited(server, **options):
    """A game in which Ann has picked and Ben hasn't. Returns both."""
    ann, ben = server.people[:2]
    await server.start(**options)
    await server.move(ann)
    return ann, ben


async def finished(server, winner, loser, game="thricewise", moves=22):
    """A quick game, made without taps: by default enough moves to count, and then the loser resigns."""
    seats = tuple(Seat(each.name, each.id, each.name) for each in (winner, loser))
    with server.as_bot():
        table = lobby.new_table(GAMES[game], guild=server.guild.id, host=winner.id, channel=None, now=0)
        table = await server.tables.create(starting.deal(replace(table, seats=seats)))

        def to_the_end(table, moment):
            while len(table.log) < moves:
                seat, position = table.waiting[0], table.position
                move = position.legal_moves(seat)[0]
                table = playing.answer(
                    table, seats[seat].user, playing.Decision(seat, position.decision(seat)), move, moment
                )
                table = playing.settled(table, moment)
            return playing.resign(table, loser.id)

        return await server.tables.change(table.id, to_the_end)


async def played_out(server, people):
    """The table of a game that they have all played."""
    return await server.play_out(await server.start(people=people))


async def makers(server, game_id=1):
    return [entry.by for entry in (await server.stored(game_id)).log]


async def moves(server, game_id=1):
    return [(entry.seat, entry.move) for entry in (await server.stored(game_id)).log]


async def rows_changed_by_rebuilding(server):
    async with server.core.database.session() as session:
        return await rebuild_standings(session)


def dump(server):
    with closing(sqlite3.connect(server.database)) as connection:
        return "\n".join(connection.iterdump())


def run_sql(path, sql):
    with closing(sqlite3.connect(path)) as connection, connection:
        return connection.execute(sql).fetchall()


class Clock:
    """The simulator's, and any time that has passed without the bot's timers noticing."""

    skipped = 0

    def __call__(self):
        return discord_clock() + self.skipped

    def skip(self, server, seconds):
        """Time passes with no timer firing, and Discord says so."""
        self.skipped += seconds
        with server.as_bot():
            server.env.bot.clock.heard(self(), time.monotonic())


def naming(server, name):
    """The bot's standing messages with a name in them, in the channel or sent directly."""
    shown = [*server.messages(), *server.alerts()]
    shown += [alert for person in server.people for alert in server.alerts(person.user.dm_channel)]
    return [each for each in shown if name in f"{each}{each.rows}"]
