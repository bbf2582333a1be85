"""People who race and turn autojoin on while the bot is being killed, and the audit of that."""

import asyncio
import time
from contextlib import suppress
from itertools import count

from tests.loopback.club import Sitting
from tests.loopback.discord_stand_in import guild_id, text_of

_SERVERS = 8


class Newcomers:
    def __init__(self, club):
        self.club, self._users, self._sittings = club, count(10**6), {}
        self.raced, self.asked = [], []  # the users who were told so
        # The hard computer would seldom get through a deal between two kills.
        club.query(
            """CREATE TRIGGER raced AFTER INSERT ON races WHEN new.id % 8
               BEGIN UPDATE races SET par = 0 WHERE id = new.id; END"""
        )

    def hurry(self, seconds):
        """While the bot is stopped. Otherwise each of a server's games would take two minutes to start."""
        with self.club.connection:
            self.club.query("UPDATE guilds SET match_at = ? WHERE match_at", time.time() + seconds)
            self.club.query("UPDATE autojoins SET seated_at = seated_at - 120")

    async def _use(self, guild, data, source=None):
        """As a new person. Returns them, and the words of the answer."""
        user = next(self._users)
        tap = await self.club.discord.tap(guild, guild + 1, user, data, source)
        return user, text_of(await asyncio.shield(tap.answer))

    async def _command(self, guild, name, *options):
        group = {"id": "1", "name": "quincunx", "type": 1}
        return await self._use(guild, group | {"options": [{"type": 1, "name": name, "options": options}]})

    async def _join_or_open(self):
        sql = """SELECT races.id, guild FROM races JOIN racers ON race = races.id
                 GROUP BY race HAVING count(*) = 1"""
        for race, guild in self.club.query(sql)[:1]:
            control = {"custom_id": f"d1 racejoin {race}", "component_type": 2}
            return await self._use(guild, control, self.club.discord.message(guild + 1, {}))
        return await self._command(guild_id(len(self.raced) % _SERVERS), "race")

    async def keep_going(self):
        with suppress(ConnectionError):
            games = {"type": 4, "name": "games", "value": 2}
            user, said = await self._command(guild_id(len(self.asked) // 4 % _SERVERS), "autojoin", games)
            assert "2 games" in said
            self.asked.append(user)
            for _ in range(1000):
                playing = self.club.query("SELECT id FROM games WHERE origin = 'race' AND status = 'playing'")
                if len(playing) < 2:
                    user, said = await self._join_or_open()
                    assert "Quincunx race" in said
                    self.raced.append(user)
                else:
                    [(game,), *_] = playing
                    await self._sittings.setdefault(game, Sitting(self.club, game)).tap()

    def is_caught_up(self):
        return not self.club.query("SELECT 1 FROM races WHERE post_at OR act_at < ?", time.time())

    def audit(self):
        """Returns some counts."""
        query, messages = self.club.query, self.club.discord.messages
        attempts = query("SELECT id, host, origin_key + 0, seed FROM games WHERE origin = 'race' ORDER BY 1")
        racers = query(
            "SELECT game_id, user, race, seed FROM racers JOIN races ON races.id = race ORDER BY 1"
        )
        assert attempts == racers and len({user for _, user, *_ in racers}) == len(racers), (
            "half a racer, or two"
        )
        assert set(self.raced) <= {user for _, user, *_ in racers}, "a confirmed racer was lost"
        sql = """SELECT is_over, races.message, count(*), sum(status = 'playing'), count(place)
                 FROM races JOIN racers ON race = races.id JOIN games ON games.id = game_id GROUP BY race"""
        for is_over, message, people, playing, placed in (races := query(sql)):
            assert is_over == (people > 1 and not playing), "a race ended too soon, or didn't"
            assert placed == people * is_over and ("result" in text_of(messages[message])) == is_over
        sql = """SELECT user, games, unanswered, (SELECT count(*) FROM seats WHERE user = autojoins.user)
                 FROM autojoins"""
        assert set(self.asked) <= {user for user, *_ in query(sql)}, "a confirmed autojoin was lost"
        assert all(seated == counted <= asked for _, asked, counted, seated in query(sql)), (
            "a game was doubled"
        )
        started = query("SELECT message FROM games WHERE host IS NULL")
        assert all(message in messages for (message,) in started), "a game has no table"
        over = sum(is_over for is_over, *_ in races)
        return {
            "racers": len(racers),
            "races over": over,
            "autojoins": len(self.asked),
            "their games": len(started),
        }
