"""Results, and the standings that follow from them."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import UTC, datetime
from itertools import combinations, groupby
from typing import NamedTuple

from bot.store.database import Session
from bot.store.games import marks
from bot.tables import results
from bot.tables.model import Result, Table
from bot.tables.prefs import DAY
from bot.tables.ratings import MEETINGS, Finish, Skill, rated

ALL = ""  # as a game or as a month
Ladder = tuple[int, str, str]  # guild, game, month


class Standing(NamedTuple):
    mu: float = Skill().mu
    sigma: float = Skill().sigma
    rating: int = Skill().rating
    games: int = 0
    wins: int = 0
    best: int = 0


class _Played(NamedTuple):
    finish: Finish
    won: bool
    score: int


def month_of(moment: float) -> str:
    return f"{datetime.fromtimestamp(moment, UTC):%Y-%m}"


def _ladders(guild: int, game: str, ended_at: float) -> list[Ladder]:
    return [(guild, name, month) for name in (game, ALL) for month in (ALL, month_of(ended_at))]


def _advanced(before: Sequence[Standing], played: Sequence[_Played]) -> list[Standing]:
    skills = rated([each.finish for each in played], [Skill(old.mu, old.sigma) for old in before])
    return [
        Standing(
            *skill,
            skill.rating,
            old.games + 1,
            old.wins + each.won,
            max(old.best, each.score) if old.games else each.score,
        )
        for old, skill, each in zip(before, skills, played, strict=True)
    ]


def _save(session: Session, standings: dict[tuple[Ladder, int], Standing]) -> None:
    rows = ((*ladder, user, *standing) for (ladder, user), standing in standings.items() if user > 0)
    session.many(f"INSERT OR REPLACE INTO standings VALUES ({marks(10)})", rows)


async def _has_fresh_opponents(session: Session, table: Table, played: Sequence[_Played], now: float) -> bool:
    for one, other in combinations((each.finish for each in played), 2):
        if one.team != other.team:
            meetings = await session.value(
                """SELECT count(*) FROM results mine INDEXED BY results_by_user
                   JOIN results theirs ON theirs.game_id = mine.game_id AND theirs.user = ?
                   WHERE mine.user = ? AND mine.guild = ? AND mine.ended_at > ? AND mine.game = ?
                   AND mine.rating_after IS NOT NULL""",
                *(other.user, one.user, table.guild, now - 7 * DAY, table.game),
            )
            if meetings < MEETINGS:
                return True
    return False


async def _solitaire_note(session: Session, table: Table, result: Result) -> str:
    best = await session.value(
        "SELECT max(score) FROM results WHERE (user, guild, game, players) = (?, ?, ?, 1) AND won",
        *(table.seats[0].user, table.guild, table.game),
    )
    if result.won and (best is None or result.score > best):
        return "🎉 A new personal best!"
    return "Win a deal to set a personal best." if best is None else f"Your personal best is {best}."


async def record(session: Session, table: Table, now: float) -> Table:
    """Store a finished game's result and move its ratings. Returns the table with both."""
    places = list(results.places(table))
    showings = [results.showing(table, result.seat) for result in places]
    played = [
        _Played(
            Finish(seat.user or 0, showing.team, result.place, showing.may_gain), result.won, result.score
        )
        for seat, result, showing in zip(table.seats, places, showings, strict=True)
    ]
    note = (
        await _solitaire_note(session, table, places[0]) if len(places) == 1 else results.why_unrated(table)
    )
    if not note and not await _has_fresh_opponents(session, table, played, now):
        note = f"Not rated: these opponents have had {MEETINGS} rated games of this in the past week."
    users = [each.finish.user for each in played]
    for ladder in () if note else _ladders(table.guild, table.game, now):
        rows = await session.all(
            f"""SELECT user, {", ".join(Standing._fields)} FROM standings
                WHERE (guild, game, month) = (?, ?, ?) AND user IN ({marks(len(users))})""",
            *ladder,
            *users,
        )
        known = {user: Standing(*standing) for user, *standing in rows}
        before = [known.get(user, Standing()) for user in users]
        after = _advanced(before, played)
        _save(session, {(ladder, user): new for user, new in zip(users, after, strict=True)})
        if ladder == (table.guild, table.game, ALL):
            places = [
                result._replace(rating_before=old.rating, rating_after=new.rating)
                for result, old, new in zip(places, before, after, strict=True)
            ]
    common = table.id, table.guild, table.game, len(places), table.day, now
    session.many(
        f"""INSERT INTO results (game_id, guild, game, players, day, ended_at, user, seat, score, place, won,
            rating_before, rating_after, team, may_gain, best_play, seconds, versus) VALUES ({marks(18)})""",
        (
            (*common, seat.user, *result, *showing)
            for seat, result, showing in zip(table.seats, places, showings, strict=True)
        ),
    )
    return replace(table, results=tuple(places), note=note)


async def rebuild(session: Session) -> int:
    """Work out every standing again from the results. Returns how many rows that changed."""
    rows = await session.all(
        """SELECT game_id, guild, game, ended_at, user, team, place, may_gain, won, score
           FROM results WHERE rating_after IS NOT NULL ORDER BY id"""
    )
    standings: dict[tuple[Ladder, int], Standing] = {}
    for (_, guild, game, ended_at), seats in groupby(rows, lambda row: row[:4]):
        played = [_Played(Finish(*row[4:8]), *row[8:]) for row in seats]
        for ladder in _ladders(guild, game, ended_at):
            keys = [(ladder, each.finish.user) for each in played]
            after = _advanced([standings.get(key, Standing()) for key in keys], played)
            standings.update(zip(keys, after, strict=True))
    old = set(await session.all("SELECT * FROM standings"))
    session.write("DELETE FROM standings")
    _save(session, standings)
    return len({row[:4] for row in old ^ set(await session.all("SELECT * FROM standings"))})
