"""The panels that people have open, kept fresh while Discord still allows edits."""

from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager
from dataclasses import dataclass

from cachetools import LRUCache

from bot.chat.languages import Languages
from bot.chat.parts import Button
from bot.chat.people import People
from bot.chat.reply import Reply, Undelivered
from bot.games.presenter import Path
from bot.play.model import clocks
from bot.play.model.playing import Decision
from bot.play.model.table import Table
from bot.play.screens.boards import most_wanted
from bot.play.screens.panel import Coda, Extras, offers_zone, panel_screen
from bot.play.screens.tree import MoveTree
from bot.play.service.tables import Tables
from bot.play.sql import finding, results
from bot.runtime.bugs import report_bug
from bot.runtime.tasks import BackgroundTasks, Locks
from bot.store.database import Database, Session
from bot.times import MINUTE, Clock
from render.language import speaking

_TOKEN_LASTS = 14 * MINUTE  # of Discord's fifteen
Key = tuple[int, int]  # game, user


@dataclass
class _Panel:
    reply: Reply
    decision: Decision
    path: Path
    version: int
    expires: float
    queued: bool = False


def _stays(table: Table, panel: _Panel) -> bool:
    """A panel isn't taken from a decision that is still open, whatever happens on other boards."""
    seat, _, board = panel.decision
    is_current = Decision.current(table.position, seat, board) == panel.decision
    return is_current and (bool(panel.path) or board in table.position.awaiting(seat))


class Panels:
    """Kept in memory only: after a restart an old panel's buttons still work, but it waits to be tapped."""

    def __init__(
        self,
        database: Database,
        clock: Clock,
        people: People,
        languages: Languages,
        tables: Tables,
        tasks: BackgroundTasks,
    ) -> None:
        self._database, self._clock, self._people = database, clock, people
        self._languages, self._tables, self._tasks = languages, tables, tasks
        self._open: LRUCache[Key, _Panel] = LRUCache(1500)
        self._in_message: LRUCache[int, Key] = LRUCache(3000)
        self._has_finished: LRUCache[tuple[int, str], bool] = LRUCache(10_000)  # by user and kind of game
        self._locks = Locks()  # so that a refresh never overtakes the answer to a tap
        # For a feature: what to offer a user after a game of theirs alone.
        self.next_step: Callable[[Session, Table, int], Awaitable[Button]] | None = None
        # By kind of origin. Each is also given the server in which the result is shown, if any.
        self.codas: dict[str, Callable[[Table, int | None], Awaitable[Coda]]] = {}
        tables.listeners.append(self._changed)

    async def release(self, reply: Reply) -> None:
        """The tapped message is about to show something else, so no refresh may overwrite it."""
        if reply.tapped_id and (key := self._in_message.get(reply.tapped_id)):
            async with self._locks[key]:
                if (panel := self._open.get(key)) and panel.reply.message_id == reply.tapped_id:
                    del self._open[key]

    @asynccontextmanager
    async def answering(self, reply: Reply, game_id: int) -> AsyncIterator[None]:
        """Hold this person's panel still, from before the table is read until `show` has answered."""
        key = game_id, reply.user
        await self.release(reply)
        async with self._locks[key]:
            yield
        self._refresh_if_behind(key, await self._tables.get(game_id))

    async def show(
        self,
        reply: Reply,
        table: Table,
        path: Path = (),
        *,
        board: int | None = None,
        notice: str = "",
        tree: MoveTree | None = None,
    ) -> None:
        """Call it inside `answering`."""
        key, seat = (table.id, reply.user), table.own_seat(reply.user)
        if board is None:
            board = most_wanted(table, seat) if table.is_open else 0
        extras = await self._extras(table, reply, path, notice)
        moment = await self._tables.moment(table)
        await reply.show(panel_screen(table, seat, moment, path, extras, board, tree))
        if not table.is_open:
            self._open.pop(key, None)
            return
        if reply.message_id:
            self._in_message[reply.message_id] = key
        decision = Decision.current(table.position, seat, board)
        self._open[key] = _Panel(reply, decision, path, table.version, expires=self._clock() + _TOKEN_LASTS)
        prefs, now = await self._people.prefs(reply.user), self._clock()
        if prefs.zone_offered_at is None and offers_zone(table, prefs, now):
            await self._people.change(reply.user, lambda latest: latest._replace(zone_offered_at=now))

    async def open(self, reply: Reply, game_id: int, notice: str = "") -> None:
        """Answer with the panel as it is now."""
        async with self.answering(reply, game_id):
            await self.show(reply, await self._tables.get(game_id), notice=notice)

    async def _extras(self, table: Table, reply: Reply, path: Path, notice: str = "") -> Extras:
        user, next_game = reply.user, None
        # Against computers it is always your move.
        if not path and (table.own_seat(user) not in table.waiting or len(table.people) == 1):
            others = await self._database.run(finding.open_for, user, table.guild)
            next_game = next((game.id for game in others if game.waits_on_them and game.id != table.id), None)
        if (key := (user, table.game)) not in self._has_finished:
            self._has_finished[key] = await self._database.run(results.has_finished, *key)
        extras = Extras(notice, next_game, tips=not self._has_finished[key])
        if table.results and (coda := self.codas.get(table.origin.kind)):
            return extras._replace(coda=await coda(table, reply.guild))
        if not table.is_alone or not table.results:
            return extras
        step = await self._database.run(self.next_step, table, user) if self.next_step else None
        return extras._replace(next_step=step, may_share=reply.guild == table.guild)

    def _changed(self, table: Table) -> None:
        for user in filter(None, (seat.user for seat in table.seats)):
            if table.results:
                self._has_finished.pop((user, table.game), None)
            self._refresh_if_behind((table.id, user), table)

    def _refresh_if_behind(self, key: Key, table: Table) -> None:
        panel, now = self._open.get(key), self._clock()
        if panel is None:
            return
        if panel.expires <= now:
            del self._open[key]
        elif not panel.queued and panel.version != table.version and not clocks.thinking(table, now):
            panel.queued = True
            self._tasks.start(self._refresh(key, panel))

    async def _refresh(self, key: Key, panel: _Panel) -> None:
        try:
            # Its owner's, and not that of whoever moved. With none stored, they tapped in English.
            with speaking(await self._languages.of_person(key[1], None)):
                await self._redraw(key, panel)
            panel.queued = False
            self._refresh_if_behind(key, await self._tables.get(key[0]))
        except Undelivered:  # such as a panel that was dismissed; still queued, it is tried no more
            pass
        except Exception as error:
            report_bug(f"Game {key[0]}, refreshing a panel", error)

    async def _redraw(self, key: Key, panel: _Panel) -> None:
        table, user = await self._tables.get(key[0]), key[1]
        panel.version = table.version
        if user not in table.people or self._open.get(key) is not panel:
            return
        if table.is_open and not _stays(table, panel):
            seat = panel.decision.seat
            panel.path, panel.decision = (), Decision.current(table.position, seat, most_wanted(table, seat))
        (seat, _, board), extras = panel.decision, await self._extras(table, panel.reply, panel.path)
        screen = panel_screen(table, seat, await self._tables.moment(table), panel.path, extras, board)
        payload = await panel.reply.prepare(screen, urgent=False)
        async with self._locks[key]:
            if self._open.get(key) is panel:
                await panel.reply.refresh(payload)
