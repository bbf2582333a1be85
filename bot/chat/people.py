"""Everyone's settings, which every tap and every alert asks for."""

from collections.abc import Callable, Collection
from contextlib import nullcontext

from cachetools import LRUCache

from bot.chat.prefs import Confirm, Notify, Prefs
from bot.store.database import Database, Session, marks

_COLUMNS = """zone, quiet_from, quiet_to, notify, away_until, text_only, zone_offered_at, invitations,
              confirm, plan_offers, language, app_language"""


class People:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._prefs: LRUCache[int, Prefs] = LRUCache(10_000)

    async def prefs_of(self, users: Collection[int], session: Session | None = None) -> dict[int, Prefs]:
        """The defaults, for anyone who has set none."""
        if all(user in self._prefs for user in users):
            return {user: self._prefs[user] for user in users}
        found = dict.fromkeys(users, Prefs())
        async with nullcontext(session) if session else self._database.session() as own:
            sql = f"SELECT id, {_COLUMNS} FROM users WHERE id IN ({marks(len(users))})"
            for user, *row in await own.all(sql, *users):
                stored = Prefs(*row)
                found[user] = stored._replace(notify=Notify(stored.notify), confirm=Confirm(stored.confirm))
            self._prefs.update(found)
        return found

    async def prefs(self, user: int, session: Session | None = None) -> Prefs:
        return (await self.prefs_of([user], session))[user]

    async def change(self, user: int, change: Callable[[Prefs], Prefs]) -> None:
        async with self._database.session() as session:
            sql = f"INSERT OR REPLACE INTO users (id, {_COLUMNS}) VALUES ({marks(1 + len(Prefs._fields))})"
            await session.write(sql, user, *change(await self.prefs(user, session)))
            self._prefs.pop(user, None)

    async def forget(self, session: Session, user: int) -> None:
        await session.write("DELETE FROM direct_channels WHERE user = ?", user)
        await session.write("DELETE FROM users WHERE id = ?", user)
        self._prefs.pop(user, None)
