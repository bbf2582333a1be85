"""Drives the real bot through simcord as people would: by what they can see."""

import asyncio
import io
import re
import sqlite3
from contextlib import asynccontextmanager, closing
from itertools import islice
from random import Random
from zoneinfo import ZoneInfo

import discord
import pytest
import simcord
from discord import app_commands
from PIL import Image
from simcord.results import to_discord_message

from bot.app import DecktetBot
from bot.chat.client import discord_clock
from bot.chat.parts import length
from bot.play.model import playing
from bot.tuning import SIMULATED
from tests.bot.quick import speed_up_simulator

speed_up_simulator()
_base_payload = simcord.interactions.base_payload


def _in_own_locale(backend, **named):
    record, payload = _base_payload(backend, **named)
    return record, payload | {"locale": getattr(backend, "locales", {}).get(named["user_id"], "en-US")}


simcord.interactions.base_payload = _in_own_locale
MINUTE, HOUR, DAY = 60, 3600, 86400
NAMES = ("Ann", "Ben", "Cho", "Dev", "Eve", "Fay")
# In production a tap is answered directly if that is quick, and is otherwise deferred first.
direct_and_deferred = pytest.mark.parametrize(
    "tuning", [SIMULATED, SIMULATED._replace(defer_after=0)], ids=["direct", "deferred"]
)


def is_silent(request):
    body = request.json.get("data", request.json)
    return bool(body.get("flags", 0) & discord.MessageFlags.suppress_notifications.flag)


class Seen:
    """A message as a person sees it, checked against Discord's limits."""

    def __init__(self, message):
        self.message, self.id = message, message.id
        self.private = message.flags.ephemeral
        items = list(discord.ui.LayoutView.from_message(message).walk_children())

        def of(kind):
            return [item for item in items if isinstance(item, kind)]

        texts = [item.content for item in of(discord.ui.TextDisplay)]
        self.text = message.content or "\n".join(texts)
        self.links = [button.url for button in of(discord.ui.Button) if button.url]
        self.buttons, self.selects, self.files = (
            of(discord.ui.Button),
            of(discord.ui.Select),
            of(discord.ui.File),
        )
        for section in of(discord.ui.Section):  # its button is known by the bold words beside it
            section.accessory.label += " " + re.match(r"\*\*\[?([^]*]+)", section.children[0].content)[1]
        self.people_selects = of(discord.ui.UserSelect)
        self.pictures = [picture for gallery in of(discord.ui.MediaGallery) for picture in gallery.items]
        ids = [item.custom_id for item in (*self.buttons, *self.selects) if item.custom_id]
        assert len(items) <= 40 and sum(map(length, texts)) <= 4000 and length(message.content) <= 2000
        assert len(set(ids)) == len(ids) and all(len(each) <= 100 for each in ids)
        assert self.private or not any(each.startswith(("d1 step", "d1 confirm")) for each in ids)
        assert all(len(select.options) <= 25 for select in self.selects)
        assert all(0 < len(picture.description) <= 1024 for picture in self.pictures)

    @property
    def labels(self):
        return [button.label for button in self.buttons]

    @property
    def rows(self):
        """The lines of a picture of standings."""
        return self.pictures[0].description.splitlines() if self.pictures else []

    @property
    def options(self):
        return [option.label for select in self.selects for option in select.options]

    def controls(self, *verbs):
        """(label, custom_id, value) of each button and select option with one of these verbs."""
        every = [(button.label, button.custom_id, None) for button in self.buttons if not button.url]
        every += [(o.label, select.custom_id, o.value) for select in self.selects for o in select.options]
        return [each for each in every if not verbs or each[1].split()[1] in verbs]

    def __str__(self):
        return f"{self.text}\n  buttons: {self.labels}\n  options: {self.options}"

    __repr__ = __str__


class Server:
    def __init__(self, env, database, name="Club", tuning=SIMULATED):
        self.env, self.database, self.tuning = env, database, tuning
        self.guild = env.create_guild(name)
        self.channel = self.guild.create_text_channel("games")
        self.people = [self.member(name) for name in NAMES]

    def member(self, name, **permissions):
        roles = (
            [self.guild.create_role(name, permissions=discord.Permissions(**permissions))]
            if permissions
            else []
        )
        return self.guild.add_member(self.env.create_user(name), roles=roles)

    def set_locale(self, person, locale):
        """Of their Discord app."""
        self.env.backend.locales = getattr(self.env.backend, "locales", {}) | {person.id: locale}

    def as_bot(self):
        """For calling the bot's own code, which then has the simulator's clocks."""
        return self.env._bot_scope()

    def sql(self, statement, *values):
        with closing(sqlite3.connect(self.database)) as connection, connection:
            return connection.execute(statement, values).fetchall()

    def rename(self, person, nick):
        self.env.backend.edit_member(self.guild.id, person.id, {"nick": nick})

    @property
    def core(self):
        return self.env.bot.core

    @property
    def tables(self):
        return self.core.tables

    @property
    def commands(self):
        every = self.env.bot.tree.walk_commands()
        return {each.qualified_name: each for each in every if isinstance(each, app_commands.Command)}

    def _stored(self, channel=None):
        return self.env.backend.messages.get((channel or self.channel).id, {})

    def _public(self, channel, plain=False):
        """Newest first. Read from the simulator's store: its `history` decodes every panel ever sent."""
        shown = (
            each
            for each in reversed(self._stored(channel).values())
            if each.visible_to(None) and each.components and bool(each.content) == plain
        )
        return (Seen(to_discord_message(self.env, each)) for each in shown)

    def messages(self, channel=None):
        return list(self._public(channel))[::-1]

    def private(self, channel=None):
        """Everyone's private messages."""
        hidden = (each for each in self._stored(channel).values() if not each.visible_to(None))
        return [Seen(to_discord_message(self.env, each)) for each in hidden]

    def latest(self, channel, count):
        """Public messages of any kind."""
        shown = (each for each in reversed(self._stored(channel).values()) if each.visible_to(None))
        return [Seen(to_discord_message(self.env, each)) for each in islice(shown, count)]

    def is_there(self, seen):
        channel = seen.message.channel
        return channel.id in self.env.backend.channels and seen.id in self._stored(channel)

    async def delete(self, seen):
        self.env.backend.delete_message(seen.message.channel.id, seen.id)
        await self.env.settle(idle=0.001)

    async def delete_channel(self, channel):
        self.env.backend.delete_channel(channel.id)
        await self.env.settle(idle=0.001)

    async def channel_where_bot(self, create=None, **permissions):
        made = (create or self.guild.create_text_channel)("restricted")
        await self.env.settle(idle=0.001)
        with self.as_bot():
            channel = self.env.bot.get_channel(made.id)
            await channel.set_permissions(channel.guild.me, **permissions)
        await self.env.settle(idle=0.001)
        return made

    def refuse(self, pattern, code):
        """Every request whose body has this in it."""
        requests = self.env.backend.http_requests

        class Fault(dict):
            def __missing__(self, _):  # the simulator asks for the path that it applies to
                return "*" if re.search(pattern, str(requests[-1].json)) else "none"

        self.env.backend.faults.append(Fault(method="*", status=400, code=code, message="", times=None))

    def alerts(self, channel=None):
        """The plain messages, oldest first."""
        return list(self._public(channel, plain=True))[::-1]

    def mentions(self, person, channel=None):
        """The alerts that stand for someone."""
        return [each for each in self.alerts(channel) if each.text.startswith(f"<@{person.id}> ")]

    def table(self, channel=None):
        """The newest public message that isn't an alert."""
        return next(self._public(channel))

    def again(self, seen):
        """A message as it is now."""
        return Seen(to_discord_message(self.env, self._stored(seen.message.channel)[seen.id]))

    @staticmethod
    def answer(result):
        assert result.acknowledged
        if result.modal:
            return result
        message = result.followups[-1] if result.followups else result.response
        return message and Seen(message.message)  # None for a table that has since been replaced

    async def slash(self, person, command, channel=None, /, **options):
        return self.answer(await person.slash(channel or self.channel, command, **options))

    async def direct(self, person, command, /, **options):
        """A command in someone's direct messages."""
        return self.answer(await person.user.slash(command, **options))

    async def use(self, person, seen, control):
        _, custom_id, value = control
        if seen.message.guild is None:
            person = getattr(person, "user", person)
        if value is None:
            return self.answer(await person.click(seen.message, custom_id=custom_id))
        return self.answer(await person.select(seen.message, [value], custom_id=custom_id))

    async def tap(self, person, seen, label):
        """Press the button, or choose the option, with this label or else the first that starts so."""
        found = [each for each in seen.controls() if each[0] == label]
        found += [each for each in seen.controls() if each[0].startswith(label)]
        assert found, f"no {label!r} in {seen}"
        return await self.use(person, seen, found[0])

    async def tap_stale(self, person, seen, custom_id, value=None):
        """A tap from a screen that still shows a control which the message has since lost."""
        return self.answer(await self.press(person, seen, custom_id, value))

    async def press(self, person, seen, custom_id, value=None):
        stored = self.env.backend.get_message(seen.message.channel.id, seen.id)
        data = {"custom_id": custom_id, "component_type": 2}
        if value is not None:
            data |= {"component_type": 3, "values": [value]}
        return await simcord.actors._component_interaction(person, stored, data)

    async def submit_stale(self, person, custom_id, typed):
        """Send a modal that was opened before the bot started."""
        box = {"type": 4, "custom_id": "answer", "value": typed}
        data = {"custom_id": custom_id, "components": [{"type": 18, "component": box}]}
        kind = discord.InteractionType.modal_submit.value
        return self.answer(await simcord.actors._dispatch_actor_interaction(person, kind, self.channel, data))

    async def at_once(self, *taps):
        """Deliver several (person, seen, custom_id) taps before the bot handles any."""

        async def later(**_):
            pass

        self.env._settle_internal = later
        try:
            results = [
                await simcord.actors._component_interaction(
                    person,
                    self.env.backend.get_message(seen.message.channel.id, seen.id),
                    {"custom_id": custom_id, "component_type": 2},
                )
                for person, seen, custom_id in taps
            ]
        finally:
            del self.env._settle_internal
        await self.env.settle(idle=0.001)
        return [self.answer(result) for result in results]

    def keep_still_while(self, is_busy):
        """The simulator goes over every task each time that one wakes, which would spoil a timing."""
        settle = self.env._settle_internal

        async def later(**how):
            await asyncio.sleep(0.05)
            while is_busy():
                await asyncio.sleep(0.05)
            await settle(**how)

        self.env._settle_internal = later

    async def picture(self, seen, index=-1):
        return Image.open(io.BytesIO(await self.env.bot.http.get_from_cdn(seen.pictures[index].media.url)))

    async def wait(self, seconds):
        await self.env.advance_time(seconds)

    async def until_local(self, zone, hour):
        now = self.env.now().astimezone(ZoneInfo(zone))
        then = now.replace(hour=hour, minute=0, second=0, microsecond=0)
        await self.wait((then - now).total_seconds() % DAY)

    async def restart(self, after=0, meanwhile=lambda: None):
        """Replace the bot with a new one, cleanly at once or after some seconds with none."""
        old = self.env.bot
        with self.env.time_context():
            await self.env.settle(idle=0.001)
            await old.close()
            meanwhile()
            await self.env.advance_time(after)
            await self.env.restart_bot(DecktetBot(self.database, self.tuning))

    async def private_thread(self, *members, with_bot=True):
        with self.as_bot():
            thread = await self.env.bot.get_channel(self.channel.id).create_thread(name="aside")
            for member in members:
                await thread.add_user(discord.Object(member.id))
            await (thread.join() if with_bot else thread.leave())
        await self.env.settle(idle=0.001)
        return next(each for each in self.channel.threads if each.id == thread.id)

    async def join_again(self, guild):
        """The simulator has the bot join a server before it has any channel."""
        with self.as_bot():
            self.env.bot.dispatch("guild_join", self.env.bot.get_guild(guild.id))
        await self.env.settle(idle=0.001)

    async def start(self, game="thricewise", people=2, **options):
        """Open a lobby, seat people and, once they have wandered off, press Start. Returns the game's id."""
        players = self.people[:people] if isinstance(people, int) else people
        if (answer := await self.slash(players[0], f"{game} start", **options)).controls("more"):
            return int(answer.controls("more")[0][1].split()[2])  # its computers filled it
        lobby = self.table()
        for person in players[1:]:
            await self.tap(person, lobby, "Join")
        if self.is_there(lobby) and "Start" in self.again(lobby).labels:  # a full lobby has started itself
            await self.wait(3 * MINUTE)
            await self.tap(players[0], self.again(lobby), "Start")
        return int(lobby.buttons[0].custom_id.split()[2])

    async def invite(self, person, lobby, *guests):
        """Returns the lobby, or a refusal."""
        lobby = self.again(lobby)
        shown = lobby if lobby.people_selects else await self.tap(person, lobby, "For the host")
        [select] = shown.people_selects
        answer = self.answer(await person.select(shown.message, guests, custom_id=select.custom_id))
        return self.again(lobby) if answer.people_selects or answer.selects else answer

    async def host(self, person, lobby, label):
        """Use a control under For the host. Returns the answer."""
        shown = await self.tap(person, lobby, "For the host")
        return await self.tap(person, shown, label) if shown.controls() else shown

    async def stored(self, game_id):
        with self.as_bot():
            return await self.tables.get(game_id)

    def awaited(self, table=None):
        line = (table or self.table()).text.rpartition("Waiting for")[2]
        return [person for person in self.people if f"<@{person.id}>" in line]

    async def panel(self, person, channel=None):
        return await self.tap(person, self.table(channel), "Play")

    async def own_panel(self, person):
        """Of their latest game, which may have no table."""
        [(game_id,)] = self.sql("SELECT max(game_id) FROM seats WHERE user = ?", person.id)
        return await self.tap_stale(person, await self.slash(person, "games"), f"d1 play {game_id}")

    async def resign_alone(self, person):
        """Returns the result."""
        more = await self.tap(person, await self.own_panel(person), "More")
        return await self.tap(person, await self.tap(person, more, "Resign"), "Confirm")

    async def move(self, person, rng=None, panel=None):
        """Tap through one whole move, at random or by always taking the first choice."""
        panel = panel or await (self.panel if self.messages() else self.own_panel)(person)
        began = None
        if panel.labels == ["Continue"]:
            panel = await self.tap(person, panel, "Continue")
        while controls := panel.controls("step", "confirm", "ask"):
            words = controls[0][1].split()
            decision = words[4:7] if words[5:6] == ["on"] else words[4]
            if began not in (None, decision):
                break
            began = decision
            control = rng.choice(controls) if rng else controls[0]
            if rng and control[1].endswith(" plan") and rng.random() < 0.9:  # a plan brings the end no nearer
                control = controls[0]
            shown = await self.use(person, panel, control)
            if not isinstance(shown, Seen):
                shown = self.answer(
                    await person.submit_modal(shown, {"answer": str((rng or Random(0)).randint(0, 30))})
                )
            panel = shown
        assert began is not None, f"nothing to play in {panel}"
        return panel

    async def take_turn(self, person, panel, rng):
        """Make one move, unless the panel offers only plans."""
        if panel.labels == ["Continue"]:
            panel = await self.tap(person, panel, "Continue")
        if panel.controls("step", "confirm") and "Waiting for" not in panel.text:
            await self.move(person, rng, panel)

    async def move_unseen(self, game_id, rng, moves=20, level="normal", people=None):
        """Have people, or only these, make a computer's moves without tapping, which is far quicker."""

        def change(table, moment):
            for _ in range(moves):
                seats = table.waiting
                if people is not None:
                    seats = [
                        seat for seat in seats if table.seats[seat].person in [each.id for each in people]
                    ]
                if not seats or not (user := table.seats[seat := seats[0]].person):
                    break
                board, move = table.position.split(table.position.suggest(seat, level, rng.getrandbits(32)))
                decision = playing.Decision.current(table.position, seat, board)
                table = playing.settled(playing.answer(table, user, decision, move, moment), moment)
            return table

        with self.as_bot():
            await self.tables.change(game_id, change)
        await self.env.settle(idle=0.001)

    async def play_out(self, game_id, level="normal"):
        """To its end, without tapping. Returns the newest table, if this game has one."""
        rng = Random(1)
        for _ in range(100):
            await self.move_unseen(game_id, rng, 200, level)
            if not (table := await self.stored(game_id)).is_open:
                return None if table.origin.is_private else self.table()
        raise AssertionError(f"game {game_id} does not end")

    async def more(self, person, label):
        return await self.tap(person, await self.tap(person, self.table(), "More"), label)

    async def words(self, person):
        """The board, hand and scores, as this person may know them."""
        return (await self.more(person, "In words")).text

    async def resign(self, person):
        return await self.tap(person, await self.more(person, "Resign"), "Confirm")

    async def play_on(self, moves=2000, seed=1, absent=()):
        """Let whoever the table awaits move, until the game ends or nobody present is awaited."""
        rng, panels = Random(seed), {}
        for _ in range(moves):
            table = self.table()
            awaited = [person for person in self.awaited(table) if person not in absent]
            if "Play" in table.labels and not self.awaited(table):  # a computer leaves time for a call
                await self.wait(MINUTE)
                continue
            if "Play" not in table.labels or not awaited:
                break
            person = rng.choice(awaited)
            # A panel that is already open has refreshed itself.
            panels[person.id] = await self.move(
                person, rng, self.again(panels[person.id]) if person.id in panels else None
            )
        return self.table()

    def posts(self, since=0):
        requests = self.env.http_requests[since:]
        return [r for r in requests if r.method == "POST" and r.path.endswith("/messages")]

    def pings(self, since=0):
        """The users whom each new message was allowed to notify, in order."""
        return [
            int(user) for post in self.posts(since) for user in post.json["allowed_mentions"].get("users", ())
        ]

    def buzzes(self, since=0):
        """The users whom each new message notified, by mention or by direct message, in order."""
        direct = {
            f"/channels/{channel}/messages": user for user, channel in self.env.backend.dm_channels.items()
        }
        loud = (post for post in self.posts(since) if not is_silent(post))
        return [
            int(user)
            for post in loud
            for user in (
                [direct[post.path]] if post.path in direct else post.json["allowed_mentions"].get("users", ())
            )
        ]

    async def prefer_mentions(self, *people):
        for person in people or self.people:
            await self.slash(person, "settings", notify="mention")

    def told(self, person, since=0):
        """The words of each attempt to notify someone, by mention or by direct message."""
        direct = f"/channels/{person.user.dm_channel.id}/messages"
        return [
            post.json["content"]
            for post in self.posts(since)
            if post.path == direct or person.id in map(int, post.json["allowed_mentions"].get("users", ()))
        ]

    def standing(self, person):
        """Someone's alerts, in the channel and in their direct messages."""
        return [*self.mentions(person), *self.alerts(person.user.dm_channel)]

    async def fill(self, person, seen, label, typed):
        """Press a button that opens a modal, and answer it."""
        return self.answer(await person.submit_modal(await self.tap(person, seen, label), {"answer": typed}))


@asynccontextmanager
async def running(database, tuning=SIMULATED, clock=discord_clock):
    # Not simcord.run, which must begin and end in one task, as a fixture doesn't.
    env = simcord.Env(DecktetBot(database, tuning, clock), settle_timeout=60)
    try:
        await env.start()
        # Kept databases hold the ids that come next, which mustn't depend on how many commands there are.
        env.backend._sequences = dict.fromkeys(env.backend._sequences, 15)
        env.backend._reserved_ids.clear()
        server = Server(env, database, tuning=tuning)
        await env.settle(idle=0.001)
        yield server
    finally:
        await env.shutdown()
        await env.bot.close()
    env.raise_errors()
