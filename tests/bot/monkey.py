"""People who press anything, in a server where anything goes wrong."""

import inspect
import shutil
from collections import Counter, deque
from contextlib import closing
from random import Random

import discord

from bot.store import backups, files
from tests.bot.sim import DAY, HOUR, MINUTE

_TYPED = [
    "7",
    "12",
    "off",
    "monday",
    "2 weeks",
    "11pm-8am",
    "Mumbai",
    "PST",
    "soldier",
    "@everyone",
    "é" * 20,
]
_WORDS = ["thricewise", "quincunx", "pick", "1", "0", "off", "open", "hard", "all", "first", "away_until"]
_GAMES = ["thricewise", "quincunx", "centrifuge", "ziggurat"]
_FAULTS = [
    (500, 0),
    (503, 0),
    (429, 0),
    (403, 50001),
    (403, 50013),
    (404, 10008),
    (400, 50083),
    (400, 400001),
    (400, 200000),
]
_TO_THE_END = 200 * DAY  # a holiday, a league's last season and an abandoned game, one after another


class Monkey:
    def __init__(self, server, seed):
        self.server, self.rng = server, Random(seed)
        self.mod = server.member("Mod", manage_guild=True)
        self.people = [*server.people[:4], self.mod]
        self.channels = [server.channel, server.guild.create_text_channel("other")]
        self.used, self.events = Counter(), Counter()  # commands and verbs; and all else
        self._controls = deque(
            maxlen=400
        )  # (whose, message, custom_id, value), also of messages since changed
        self._anchor = None
        self._has_leagues = "league start" in server.commands

    @property
    def unused(self):
        return sorted(
            {*(f"/{name}" for name in self.server.commands), *self.server.core.router.routes} - {*self.used}
        )

    @property
    def weights(self):
        weights = {
            self.command: 14,
            self.tap: 50,
            self.make_a_move: 6,
            self.forge: 6,
            self.challenge: 0.5,
            self.play_on: 3,
            self.fill_a_race: 1,
            self.ask_for_games: 0.7,
            self.wait: 5,
            self.restart: 0.7,
            self.restore: 0.3,
            self.delete_a_message: 1.5,
            self.delete_a_channel: 0.3,
            self.leave_and_return: 0.5,
            self.inject_a_fault: 3,
        }
        if self._has_leagues:
            weights[self.fill_a_league] = 0.7
        return weights

    async def run(self, steps, uses_all=True):
        """Each action at least once; then, with `uses_all`, each command and control that hasn't come up."""
        weights = self.weights
        actions = self.rng.choices(list(weights), list(weights.values()), k=steps) + list(weights)
        self.rng.shuffle(actions)
        if self._has_leagues:
            await self.fill_a_league(game="thricewise")  # before anything can keep it from starting
        for action in actions:
            self.events[action.__name__] += 1
            await action()
        for name in self.unused if uses_all else ():
            await self.use(name)
        await self.check_everything_ends()

    async def use(self, name):
        await (self.command(name[1:]) if name.startswith("/") else self.forge(name))

    def _note(self, person, seen):
        owner = person if seen.private or not seen.message.guild else None
        found = [(custom_id, value) for _, custom_id, value in seen.controls()]
        found += [(each.custom_id, str(self.rng.choice(self.people).id)) for each in seen.people_selects]
        self._controls += [(owner, seen, *each) for each in self.rng.sample(found, min(len(found), 6))]

    async def _answered(self, person, asking):
        """Only a fault in answering may leave a tap without its answer."""
        is_faulty = any(fault["times"] and "channels" not in fault["path"] for fault in self._faults)
        result = await asking
        assert result.acknowledged or is_faulty
        if result.modal:
            self.used[result.modal["custom_id"].split()[1]] += 1
            await self._answered(person, person.submit_modal(result, {"answer": self.rng.choice(_TYPED)}))
        elif result.acknowledged and (seen := self.server.answer(result)):
            assert is_faulty or seen.text or seen.pictures
            assert "Sorry" not in seen.text
            self._note(person, seen)

    @property
    def _faults(self):
        return self.server.env.backend.faults

    def _value(self, option):
        kinds, rng = discord.AppCommandOptionType, self.rng
        if option.choices:
            return rng.choice(option.choices).value
        if option.type is kinds.integer:
            return rng.randint(option.min_value, min(option.max_value, option.min_value + 2))
        values = {kinds.boolean: [True, False], kinds.user: self.people, kinds.channel: self.channels}
        return rng.choice(
            {**values, kinds.role: list(self.server.guild.roles.values())}.get(option.type, _TYPED)
        )

    async def command(self, name=None, **given):
        starts = [each for each in self.server.commands if each.endswith(" start")]
        name = name or self.rng.choice([*self.server.commands, *starts * 3])
        options = self.server.commands[name].parameters
        given = given or {
            each.name: self._value(each) for each in options if each.required or self.rng.random() < 0.15
        }
        person = self.mod if name.startswith(("server", "league")) else self.rng.choice(self.people)
        self.used[f"/{name}"] += 1
        command = self.server.commands[name]
        if (command.parent or command).allowed_contexts and self.rng.random() < 0.2:
            await self._answered(person.user, person.user.slash(name, **given))
        else:
            await self._answered(person, person.slash(self.rng.choice(self.channels), name, **given))

    async def challenge(self):
        person, other = self.rng.choices(self.people, k=2)
        await self._answered(person, person.context_menu(self.channels[0], "Challenge", other))

    def _look_around(self):
        for place in (*self.channels, *self.channels[0].threads[-2:]):
            for seen in self.server.latest(place, 3):
                self._note(None, seen)
        person = self.rng.choice(self.people)
        for seen in self.server.latest(person.user.dm_channel, 1):
            self._note(person, seen)

    async def _press(self, person, seen, custom_id, value=None):
        if self.server.is_there(seen):
            self.used[custom_id.split()[1]] += 1
            actor = person if seen.message.guild else person.user
            await self._answered(actor, self.server.press(actor, seen, custom_id, value))

    async def tap(self):
        """Mostly something fresh, and of that the verb that has been pressed least."""
        if self.rng.random() < 0.3:
            self._look_around()
        if within_reach := list(self._controls)[-self.rng.choice([6, 6, 20, 400]) :]:
            few = self.rng.choices(within_reach, k=3)
            owner, *control = min(few, key=lambda each: self.used[each[2].split()[1]])
            await self._press(self._member(owner) or self.rng.choice(self.people), *control)

    def _member(self, person):
        return person and next(each for each in self.people if each.id == person.id)

    async def _some_message(self):
        if not (self._anchor and self.server.is_there(self._anchor)):
            self._faults.clear()
            self._anchor = await self.server.slash(self.mod, "leaderboard")
        return self._anchor

    async def forge(self, verb=None):
        """A control that no screen showed, about games and leagues that may exist."""
        routes = self.server.core.router.routes
        verb = verb or self.rng.choice(list(routes))
        ids = [
            each
            for (each,) in self.server.sql(
                "SELECT id FROM games UNION SELECT id FROM leagues UNION SELECT id FROM races"
            )
        ]
        _, *parameters = inspect.signature(routes[verb].handler).parameters.values()
        kinds = [each.annotation for each in parameters if each.kind is not each.VAR_POSITIONAL]
        words = [self.rng.choice([0, 1, 2] if kind is int else _WORDS) for kind in kinds]
        if kinds[:1] == [int]:
            words[0] = self.rng.choice([1, *ids[-12:]])
        words += self.rng.sample(_WORDS, len(parameters) - len(kinds))
        custom_id, person = " ".join(map(str, ["d1", verb, *words])), self.rng.choice(self.people)
        if verb in ("typed", "entered"):
            self._faults.clear()
            self.used[verb] += 1
            assert (
                "Sorry"
                not in (await self.server.submit_stale(person, custom_id, self.rng.choice(_TYPED))).text
            )
        else:
            await self._press(person, await self._some_message(), custom_id)

    async def make_a_move(self):
        if awaited := self.server.sql("SELECT game_id, user FROM seats WHERE open AND since IS NOT NULL"):
            game_id, user = self.rng.choice(awaited)
            person = next(each for each in self.people if each.id == user)
            await self._press(person, await self._some_message(), f"d1 play {game_id}")
            for _ in range(4):
                steps = [each for each in list(self._controls)[-6:] if each[0] and each[0].id == user]
                if steps := [
                    each for each in steps if each[2].startswith(("d1 step", "d1 confirm", "d1 ask"))
                ]:
                    await self._press(person, *self.rng.choice(steps)[1:])

    async def fill_a_league(self, **given):
        await self.command("league start", **given)
        for (league,) in self.server.sql("SELECT id FROM leagues WHERE stage = 'sign-up' LIMIT 1"):
            for person in self.people[:3]:
                await self._press(person, await self._some_message(), f"d1 enter {league}")
            await self._press(self.mod, await self._some_message(), f"d1 kickedoff {league}")

    async def fill_a_race(self):
        await self.command(f"{self.rng.choice(_GAMES)} race")
        for (race,) in self.server.sql("SELECT id FROM races WHERE NOT is_over ORDER BY id DESC LIMIT 1"):
            for person in self.rng.sample(self.people, 2):
                await self._press(person, await self._some_message(), f"d1 racejoin {race}")
            for (game_id,) in self.server.sql("SELECT game_id FROM racers WHERE race = ?", race):
                await self.server.move_unseen(game_id, self.rng, self.rng.choice([2, 400, 400]), level="easy")

    async def ask_for_games(self):
        name = self.rng.choice(_GAMES)
        for _ in range(3):
            await self.command(f"{name} autojoin", games=self.rng.randint(1, 3))

    async def play_on(self):
        if running := self.server.sql("SELECT id FROM games WHERE status = 'playing'"):
            await self.server.move_unseen(self.rng.choice(running)[0], self.rng, moves=60, level="easy")

    async def wait(self):
        await self.server.wait(self.rng.choice([20, 3 * MINUTE, 3 * MINUTE, HOUR, 6 * HOUR, DAY, 4 * DAY]))

    async def restart(self):
        def back_up():
            backups.make(self.server.database, self.server.database.with_name("copy.db"))

        await self.server.restart(self.rng.choice([0, HOUR, 20 * DAY]), meanwhile=back_up)

    async def restore(self):
        path = self.server.database

        def put_back():
            with closing(files.claim(path)):
                self.rng.choice([backups.restore, lambda to, copy: shutil.copy(copy, to)])(path, copy)

        if (copy := path.with_name("copy.db")).exists():
            await self.server.restart(meanwhile=put_back)

    async def delete_a_message(self):
        if shown := self.server.latest(self.rng.choice(self.channels), 4):
            await self.server.delete(self.rng.choice(shown))

    async def delete_a_channel(self):
        await self.server.delete_channel(self.channels.pop())
        self.channels.append(self.server.guild.create_text_channel("other"))

    async def leave_and_return(self):
        at = self.rng.randrange(4)
        self.server.guild.remove_member(gone := self.people[at])
        await self._answered(self.mod, self.mod.slash(self.channels[0], "leaderboard"))
        self.people[at] = self.server.guild.add_member(gone.user)

    async def inject_a_fault(self):
        status, code = self.rng.choice(_FAULTS)
        path = self.rng.choice(
            ["/channels/*", "/channels/*", "/users/@me/channels", "/webhooks/*", "/interactions/*"]
        )
        times = self.rng.choice([1, 2, 9] if "channels" in path else [1, 2])
        self.server.env.inject_error("*", path, status=status, code=code, times=times)

    async def check_everything_ends(self):
        """Once everyone has gone home."""
        self._faults.clear()
        for kind in self.server.core.slots.posts:
            await self._press(self.mod, await self._some_message(), f"d1 no{kind}")
        await self.server.wait(_TO_THE_END)
        left = {
            "games": "status IN ('lobby', 'playing') AND origin IS NOT 'alone' OR act_at OR post_at",
            "leagues": "stage IN ('sign-up', 'playing') OR act_at OR post_at",
            "races": "NOT is_over OR act_at OR post_at",
            "autojoins": "paused_for IS NULL",
            "guilds": "match_at",
            "alerts": "1",
        }
        for table, condition in left.items():
            assert not self.server.sql(f"SELECT * FROM {table} WHERE {condition}"), f"{table} are left"
        self.events += Counter(
            dict(self.server.sql("SELECT 'games ' || status, count(*) FROM games GROUP BY 1"))
        )
        for what, rows in {
            "races won": "racers WHERE place = 1",
            "games autojoined": "games WHERE host IS NULL AND origin IS NULL AND seed != ''",
        }.items():
            self.events[what] += self.server.sql(f"SELECT count(*) FROM {rows}")[0][0]
        self.events += Counter(
            dict(self.server.sql("SELECT 'leagues ' || stage, count(*) FROM leagues GROUP BY 1"))
        )
