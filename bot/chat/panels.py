"""The panels that people have open, kept fresh while Discord still allows edits."""

import asyncio
from dataclasses import dataclass

from bot.chat import faults
from bot.chat.reply import Reply, Undelivered
from bot.chat.tap import Tap
from bot.chat.tasks import Locks, Taps, Tasks
from bot.limits import Recent
from bot.screens.panel import panel_screen
from bot.screens.parts import Screen
from bot.store import games
from bot.tables import clocks
from bot.tables.keeper import Keeper
from bot.tables.model import Table
from bot.tables.prefs import MINUTE
from bot.wording.base import Path

_TOKEN_LASTS = 14 * MINUTE  # of Discord's fifteen
Key = tuple[int, int]  # game, user


@dataclass
class _Panel:
    reply: Reply
    expires: float
    seat: int
    path: Path
    decision: int
    version: int
    queued: bool = False


class Panels:
    """Kept in memory only: after a restart an old panel's buttons still work, but it waits to be tapped."""

    def __init__(self, keeper: Keeper, taps: Taps, errands: Tasks) -> None:
        self._keeper, self._taps, self._errands = keeper, taps, errands
        self._open: Recent[Key, _Panel] = Recent(1500)
        self._in_message: Recent[int, Key] = Recent(3000)
        self._locks = Locks()  # so that a refresh never overtakes the answer to a tap

    async def _screen(self, table: Table, user: int, seat: int, path: Path, notice: str = "") -> Screen:
        next_game = None
        if seat not in table.waiting and not path:
            async with self._keeper.database.session() as session:
                others = await games.open_for(session, user, table.guild)
            next_game = next((other for other, mine in others if mine and other != table.id), None)
        return panel_screen(table, seat, await self._keeper.moment(table), path, notice, next_game)

    async def show(self, tap: Tap, game_id: int, seat: int, path: Path = (), notice: str = "") -> None:
        key = game_id, tap.user
        self._keeper.saw(*key)
        await self.release(tap)
        async with self._locks[key]:
            table = await self._keeper.get(game_id)
            await tap.reply.show(await self._screen(table, tap.user, seat, path, notice))
            if table.is_open:
                self._in_message.put(tap.reply.message_id or 0, key)
                expires = self._keeper.clock() + _TOKEN_LASTS
                self._open.put(
                    key, _Panel(tap.reply, expires, seat, path, table.position.decisions[seat], table.version)
                )
            else:
                self._open.drop(key)
        self._check(key, await self._keeper.get(game_id))

    async def release(self, tap: Tap) -> None:
        """The tapped message is about to show something else, so no refresh may overwrite it."""
        message = tap.interaction.message
        if message and (key := self._in_message.get(message.id)):
            async with self._locks[key]:
                if (panel := self._open.get(key)) and panel.reply.message_id == message.id:
                    self._open.drop(key)

    def changed(self, table: Table) -> None:
        for seat in table.seats:
            if seat.user:
                self._check((table.id, seat.user), table)

    def _check(self, key: Key, table: Table) -> None:
        panel, now = self._open.get(key), self._keeper.clock()
        if panel and panel.expires <= now:
            self._open.drop(key)
        elif (
            panel and not panel.queued and panel.version != table.version and not clocks.thinking(table, now)
        ):
            panel.queued = True
            self._errands.keep(asyncio.create_task(self._refresh(key, panel)))

    async def _refresh(self, key: Key, panel: _Panel) -> None:
        try:
            await self._taps.give_way()
            await self._redraw(key, panel)
            panel.queued = False
            self._check(key, await self._keeper.get(key[0]))
        except Undelivered:  # such as a panel that was dismissed; still queued, it is tried no more
            pass
        except Exception as error:
            faults.report_bug(f"Game {key[0]}, refreshing a panel", error)

    async def _redraw(self, key: Key, panel: _Panel) -> None:
        table, user = await self._keeper.get(key[0]), key[1]
        panel.version = table.version
        if user not in table.people or self._open.get(key) is not panel:
            return
        if table.is_open and (decision := table.position.decisions[panel.seat]) != panel.decision:
            panel.path, panel.decision = (), decision
        payload = await panel.reply.prepare(
            await self._screen(table, user, panel.seat, panel.path), urgent=False
        )
        async with self._locks[key]:
            if self._open.get(key) is panel:
                await panel.reply.refresh(payload)
