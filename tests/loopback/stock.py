"""Databases full of games."""

import sqlite3
import time
from contextlib import closing
from dataclasses import replace
from random import Random
from unittest.mock import patch

from bot.chat.people import People
from bot.play.model import lobby, playing, starting
from bot.play.model.pace import Pace
from bot.play.model.seat import Seat
from bot.play.model.table import Posting
from bot.play.service.tables import Tables
from bot.runtime.uptime import Uptime
from bot.store.database import Database
from rules.computer import Level
from rules.registry import GAMES
from tests.loopback.discord_stand_in import guild_id

_KINDS = 200  # of distinct games; the rest are copies with their own players, channels and messages
_SHORT = {"quincunx": {"rounds": 1}, "centrifuge": {"hands": 1}, "ziggurat": {"knockout": 4}}


def _advanced(table, moment, moves, rng):
    """After about this many moves, at a point where only people are awaited."""
    for made in range(1000):
        seat, position = min(table.waiting, key=lambda each: not table.seats[each].level), table.position
        user, move = table.seats[seat].user, position.suggest(seat, "easy", rng.random())
        if user:
            rest = table
            if made >= moves:
                break
            table = playing.answer(table, user, playing.Decision(seat, position.decision(seat)), move, moment)
        else:
            table = playing.computed(table, playing.Decision.current(position, seat), move, moment)
        if not (table := playing.settled(table, moment)).is_open:
            break
    return rest


def tables_of(database):
    return Tables(database, time.time, Uptime(database, time.time), People(database))


async def stock(path, games, guilds=1, played=range(30), hard=0.0, short=False):
    """Open games of all four kinds for two to four, some moves in, with tables that are up to date."""
    rng, database = Random(1), Database(path)
    await database.open()
    tables = tables_of(database)
    for number in range(1, min(games, _KINDS) + 1):
        name = list(GAMES)[number % len(GAMES)]
        seats = [
            Seat(f"Player {number}.{seat}", number * 8 + seat) for seat in range(rng.choice([2, 2, 3, 4]))
        ]
        if rng.random() < hard:
            seats[-1] = Seat("Computer", level=Level.HARD)
        guild, options = guild_id(number % guilds), _SHORT.get(name, {}) if short else {}
        posting = Posting(guild + 1 + number // guilds % 10, number)
        table = lobby.new_table(GAMES[name], guild=guild, host=seats[0].user, channel=None, now=time.time())
        table = replace(table, posting=posting, seats=tuple(seats)).edit_terms(
            options=options, pace=Pace.DAILY
        )
        with patch("bot.store.ids.after", return_value=number):  # so that it can be copied
            await tables.create(starting.deal(table, f"{rng.getrandbits(128):x}"))

        def some_way_in(table, moment):
            table = _advanced(table, moment, rng.choice(played), rng)
            return table.edit_posting(shown=table.version)

        await tables.change(number, some_way_in)
    await database.close()
    with closing(sqlite3.connect(path)) as connection, connection:
        # As if everyone had been called, and had then removed the alert.
        connection.execute("UPDATE seats SET ping_at = NULL")
        connection.execute("UPDATE games SET act_at = (SELECT min(remind_at) FROM seats WHERE game_id = id)")
        connection.execute("DELETE FROM alerts")
        for shift in range(_KINDS, games, _KINDS):
            guild = f"(((id + {shift}) % {guilds} + 1) << 22)"
            channel = f"{guild} + 1 + (id + {shift}) / {guilds} % 10"
            where = {"id": f"id + {shift}", "message": f"id + {shift}", "guild": guild, "channel": channel}
            _copy(connection, "games", "id", where | {"host": f"host + {shift * 8}"})
            renamed = {"user": f"user + {shift * 8}", "name": f"coalesce('P' || (user + {shift * 8}), name)"}
            _copy(connection, "seats", "game_id", {"game_id": f"game_id + {shift}", **renamed})
            _copy(connection, "moves", "game_id", {"game_id": f"game_id + {shift}"})
        connection.execute("INSERT OR IGNORE INTO guilds (id) SELECT DISTINCT guild FROM games")
        connection.execute(
            "INSERT INTO users (id, notify, text_only, zone_offered_at) "
            "SELECT user, 'mention', 0, 0 FROM seats WHERE user"
        )


def _copy(connection, table, key, changes):
    columns = [changes.get(row[1], row[1]) for row in connection.execute(f"PRAGMA table_info({table})")]
    connection.execute(
        f"INSERT INTO {table} SELECT {', '.join(columns)} FROM {table} WHERE {key} <= {_KINDS}"
    )
