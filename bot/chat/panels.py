"""The panels that people have open, kept fresh while Discord still allows edits."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import dataclass

from cachetools import LRUCache

from bot.chat.pending_taps import PendingTaps
from bot.chat.reply import Reply, Undelivered
from bot.games.presenter import Path
from bot.screens.boards import most_wanted
from bot.screens.panel import Extras, offers_zone, panel_screen
from bot.screens.parts import Screen
from bot.screens.tree import MoveTree
from bot.services.app import Services
from bot.services.bugs import report_bug
from bot.services.tasks import Locks
from bot.tables import clocks
from bot.tables.model import Table
from bot.tables.pace import MINUTE
from bot.tables.play import Decision

_TOKEN_LASTS = 14 * MINUTE  # of Discord's fifteen
Key = tuple[int, int]  # game, user


@dataclass(kw_only=True)
class _Panel:
    reply: Reply
    expires: float
    decision: Decision
    path: Path
    version: int
    queued: bool = False


def _board(table: Table, seat: int, chosen: int | None) -> int:
    if chosen is not None:
        return chosen
    return most_wanted(table, seat) if table.is_open else 0


def _stays(table: Table, panel: _Panel) -> bool:
    """A panel isn't taken from a decision that is still open, whatever happens on other boards."""
    seat, _, board = panel.decision
    is_current = Decision.current(table.position, seat, board) == panel.decision
    return is_current and (bool(panel.path) or board in table.position.awaiting(seat))


class Panels:
    """Kept in memory only: after a restart an old panel's buttons still work, but it waits to be tapped."""

    def __init__(self, services: Services, pending_taps: PendingTaps) -> None:
        self._tables, self._stats, self._tasks = services.tables, services.stats, services.background_tasks
        self._accounts, self._pending_taps = services.accounts, pending_taps
        self._open: LRUCache[Key, _Panel] = LRUCache(1500)
        self._in_message: LRUCache[int, Key] = LRUCache(3000)
        self._locks = Locks()  # so that a refresh never overtakes the answer to a tap
        services.tables.listeners.append(self._changed)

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
        board = _board(table, seat, board)
        await reply.show(await self._screen(table, reply.user, board, path, notice=notice, tree=tree))
        if not table.is_open:
            self._open.pop(key, None)
            return
        if reply.message_id:
            self._in_message[reply.message_id] = key
        self._open[key] = _Panel(
            reply=reply,
            expires=self._tables.clock() + _TOKEN_LASTS,
            decision=Decision.current(table.position, seat, board),
            path=path,
            version=table.version,
        )
        prefs = await self._tables.prefs(reply.user)
        if prefs.zone_offered_at is None and offers_zone(table, prefs, self._tables.clock()):
            await self._accounts.note_zone_offered(reply.user)

    async def open(self, reply: Reply, game_id: int, notice: str = "") -> None:
        """Answer with the panel as it is now."""
        async with self.answering(reply, game_id):
            await self.show(reply, await self._tables.get(game_id), notice=notice)

    async def _screen(
        self,
        table: Table,
        user: int,
        board: int,
        path: Path,
        *,
        notice: str = "",
        tree: MoveTree | None = None,
    ) -> Screen:
        seat, next_game = table.own_seat(user), None
        # Against computers it is always your move.
        if not path and (seat not in table.waiting or len(table.people) == 1):
            others = await self._tables.open_for(user, table.guild)
            next_game = next((game.id for game in others if game.waits_on_them and game.id != table.id), None)
        moment = await self._tables.moment(table)
        extras = Extras(notice, next_game, tips=await self._stats.is_newcomer(user, table.game))
        return panel_screen(table, seat, moment, path, extras, board, tree)

    def _changed(self, table: Table) -> None:
        for seat in table.seats:
            if seat.user:
                self._refresh_if_behind((table.id, seat.user), table)

    def _refresh_if_behind(self, key: Key, table: Table) -> None:
        panel, now = self._open.get(key), self._tables.clock()
        if panel is None:
            return
        if panel.expires <= now:
            del self._open[key]
        elif not panel.queued and panel.version != table.version and not clocks.thinking(table, now):
            panel.queued = True
            self._tasks.start(self._refresh(key, panel))

    async def _refresh(self, key: Key, panel: _Panel) -> None:
        try:
            await self._pending_taps.let_changes_gather()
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
        payload = await panel.reply.prepare(
            await self._screen(table, user, panel.decision.board, panel.path), urgent=False
        )
        async with self._locks[key]:
            if self._open.get(key) is panel:
                await panel.reply.refresh(payload)
