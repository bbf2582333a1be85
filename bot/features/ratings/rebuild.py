"""Working a server's ratings out again from its results, in steps that each take a moment."""

from collections import Counter, defaultdict, deque
from collections.abc import Iterable
from itertools import combinations, islice, product
from typing import Any

from bot.features.ratings import model, sql
from bot.features.ratings.model import MEETINGS_PERIOD, Ladder, RatedGame, Standing, Standings
from bot.limits import RATED_MEETINGS
from bot.play.model.table import Unrated
from bot.store.database import Session

_ROWS = 100  # of standings, in one step
_LOWEST_USER = -(2**63)
Pair = tuple[str, int, int]  # a kind of game, and two users in order


class Rebuild:
    """Games may end between steps: each step takes those in first, so it never writes an outdated row."""

    def __init__(self, guild: int) -> None:
        self._guild, self._last_row = guild, 0
        # Plain tuples, which the garbage collector skips. It would stop the bot to go through named ones.
        self._rows: defaultdict[Ladder, dict[int, tuple[Any, ...]]] = defaultdict(dict)
        self._unsaved: defaultdict[Ladder, set[int]] = defaultdict(set)
        self._recent: deque[tuple[float, Pair]] = deque()  # the meetings in the last week's rated games
        self._meetings: Counter[Pair] = Counter()  # the same, counted
        self._compared_to: tuple[Ladder, int] | None = (Ladder(guild), _LOWEST_USER)
        self.rows_changed = 0
        # In the last step: the games that now show other ratings, and those that began or ceased to count.
        self.corrected: list[int] = []
        self.reversed: list[int] = []

    async def step(self, session: Session) -> bool:
        """False once nothing is left to do."""
        self.corrected, self.reversed = [], []
        unsaved = ((ladder, user) for ladder, users in self._unsaved.items() for user in users)
        if games := await sql.next_games(session, self._guild, self._last_row):
            await self._rate(session, games)
        elif self._compared_to:
            await self._compare(session, self._compared_to)
        elif some := self._standings(islice(unsaved, _ROWS)):
            await sql.save(session, some)
            for ladder, user in some:
                self._unsaved[ladder].remove(user)
            self.rows_changed += len(some)
        else:
            return False
        return True

    def _standings(self, keys: Iterable[tuple[Ladder, int]]) -> Standings:
        """Those that there are."""
        rows = {(ladder, user): self._rows[ladder].get(user) for ladder, user in keys}
        return {key: Standing(*row) for key, row in rows.items() if row}

    def _has_fresh_opponents(self, game: RatedGame) -> bool:
        while self._recent and self._recent[0][0] <= game.ended_at - MEETINGS_PERIOD:
            _, old = self._recent.popleft()
            self._meetings[old] -= 1
            if not self._meetings[old]:
                del self._meetings[old]
        opponents = model.opponents(game.finishes)
        return any(self._meetings[game.game, min(pair), max(pair)] < RATED_MEETINGS for pair in opponents)

    def _count(self, game: RatedGame) -> list[tuple[int, int]]:
        users = sorted(each.user for each in game.finishes)
        for one, other in combinations(users, 2):
            self._recent.append((game.ended_at, (game.game, one, other)))
            self._meetings[game.game, one, other] += 1
        moving = self._standings(product(model.ladders(game), users))
        shown = model.rate(moving, game)
        for (ladder, user), standing in moving.items():
            self._rows[ladder][user] = tuple(standing)
            self._unsaved[ladder].add(user)
        return shown

    async def _rate(self, session: Session, games: list[sql.Stored]) -> None:
        wrong: dict[int, sql.Shown] = {}
        for game_id, game, may_be_rated, stored in games:
            self._last_row = max(stored)
            if not may_be_rated:
                continue
            counts = self._has_fresh_opponents(game)
            shown: dict[int, sql.Shown] = dict.fromkeys(stored, (None, None))
            if counts:
                shown.update(zip(stored, self._count(game), strict=True))
            if shown != stored:
                wrong |= shown
                self.corrected.append(game_id)
            counted = (None, None) not in stored.values()
            if counts != counted:
                await sql.set_unrated(session, game_id, None if counts else Unrated.SAME_OPPONENTS)
                self.reversed.append(game_id)
        await sql.set_ratings(session, wrong)
        self.rows_changed += len(wrong)

    async def _compare(self, session: Session, after: tuple[Ladder, int]) -> None:
        """Delete the rows that shouldn't be there, and leave alone those that are right."""
        stored = await sql.next_rows(session, after, _ROWS)
        self._compared_to = max(stored, default=None)
        right = self._standings(stored)
        await sql.delete(session, stored.keys() - right.keys())
        self.rows_changed += len(stored) - len(right)
        for (ladder, user), standing in right.items():
            if stored[ladder, user] == standing:
                self._unsaved[ladder].discard(user)


async def rebuild_standings(session: Session) -> int:
    """Every server's, in one go. Returns how many rows that changed."""
    changed = 0
    for guild in await sql.guilds(session):
        rebuild = Rebuild(guild)
        while await rebuild.step(session):
            pass
        changed += rebuild.rows_changed
    return changed
