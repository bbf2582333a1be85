"""Ratings: Elo, with a game of several counted as the average of a match against each opponent.

Everyone moves by the same step, and the number shown is the whole of a rating. Nothing hidden can make one of
two equal players gain more than the other.
"""

from collections.abc import Sequence
from itertools import combinations
from statistics import fmean
from typing import NamedTuple

from bot.features.ratings.periods import ALL, month_of, season_period
from bot.times import DAY

START = 1000
STEP = 40  # the most that one game can move a rating
OPPONENTS = 3  # different ones, which the top places need
MEETINGS_PERIOD = 7 * DAY  # in which the same opponents may have RATED_MEETINGS


class Finish(NamedTuple):
    user: int
    team: int
    place: int
    took_part: bool = True
    resigned: bool = False
    won: bool = False
    score: int = 0


class RatedGame(NamedTuple):
    guild: int
    game: str
    ended_at: float
    season: int
    finishes: Sequence[Finish]


class Ladder(NamedTuple):
    guild: int
    game: str = ALL
    period: str = ALL


class Standing(NamedTuple):
    """A person's row on one ladder."""

    rating: int = START
    games: int = 0
    wins: int = 0
    best: int | None = None  # of the scores that they made themselves, at one game
    met: tuple[int, ...] = ()  # their first few opponents

    @property
    def is_contender(self) -> bool:
        """A board has these first, and then the rest by rating. Losing to many lifts nobody."""
        return len(self.met) >= OPPONENTS and self.rating > START


Standings = dict[tuple[Ladder, int], Standing]  # by ladder and user


def ladders(game: RatedGame) -> list[Ladder]:
    periods = ALL, month_of(game.ended_at), season_period(game.season)
    return [Ladder(game.guild, name, period) for name in (game.game, ALL) for period in periods]


def opponents(finishes: Sequence[Finish]) -> list[tuple[int, int]]:
    return [(one.user, other.user) for one, other in combinations(finishes, 2) if one.team != other.team]


def _earned(own: Finish, rival_place: int) -> float:
    if own.resigned or own.place > rival_place:
        return 0
    return 0.5 if own.place == rival_place else 1


def _expected(rating: float, rival_rating: float) -> float:
    odds_against: float = 10 ** ((rival_rating - rating) / 400)
    return 1 / (1 + odds_against)


def changes(finishes: Sequence[Finish], ratings: Sequence[int]) -> list[int]:
    """How far a game moves each player's rating."""
    teams: dict[int, list[int]] = {}
    for at, finish in enumerate(finishes):
        teams.setdefault(finish.team, []).append(at)
    strength = {team: fmean([ratings[at] for at in members]) for team, members in teams.items()}
    place = {team: min(finishes[at].place for at in members) for team, members in teams.items()}
    last, moved = max(finish.place for finish in finishes), []
    for own in finishes:
        rivals = [each for each in finishes if each.team != own.team]
        rating, met = strength[own.team], [rival.team for rival in rivals if rival.took_part]
        surplus = sum(_earned(own, place[team]) - _expected(rating, strength[team]) for team in met)
        change = round(STEP * surplus / len(rivals))
        if own.place == 1:
            change = max(change, 0)
        if own.place == last or not own.took_part:
            change = min(change, 0)
        moved.append(change)
    return moved


def _after(old: Standing, own: Finish, change: int, game: RatedGame, ladder: Ladder) -> Standing:
    best, met = old.best, old.met
    if own.took_part and not own.resigned and ladder.game != ALL:
        best = own.score if best is None else max(best, own.score)
    if own.took_part and len(met) < OPPONENTS:
        rivals = (each for each in game.finishes if each.took_part and each.team != own.team)
        new = [each.user for each in rivals if each.user > 0]  # one account could make any number of aliases
        met = tuple(dict.fromkeys([*met, *new]))[:OPPONENTS]
    wins = old.wins + 1 if own.won else old.wins
    return Standing(rating=old.rating + change, games=old.games + 1, wins=wins, best=best, met=met)


def rate(standings: Standings, game: RatedGame) -> list[tuple[int, int]]:
    """Move the standings by a game. Returns each player's season rating at this game, before and after."""
    own_ladder, shown = Ladder(game.guild, game.game, season_period(game.season)), []
    for ladder in ladders(game):
        before = [standings.get((ladder, finish.user)) or Standing() for finish in game.finishes]
        moved = changes(game.finishes, [old.rating for old in before])
        for finish, old, change in zip(game.finishes, before, moved, strict=True):
            standings[ladder, finish.user] = _after(old, finish, change, game, ladder)
        if ladder == own_ladder:
            shown = [(old.rating, old.rating + change) for old, change in zip(before, moved, strict=True)]
    return shown
