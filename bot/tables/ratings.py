"""Ratings, from openskill's Plackett-Luce model."""

from collections.abc import Iterable, Sequence
from datetime import UTC, datetime
from itertools import combinations
from typing import NamedTuple

from openskill.models import PlackettLuce

from bot.tables.pace import DAY

PROVISIONAL = 5  # games, below which a rating is marked as a guess
MEETINGS, MEETINGS_PERIOD = 5, 7 * DAY  # rated games of one kind between the same opponents
ALL = ""  # as a ladder's game or month
_MODEL = PlackettLuce()


class Skill(NamedTuple):
    mu: float = _MODEL.mu
    sigma: float = _MODEL.sigma

    @property
    def rating(self) -> int:
        """A cautious estimate, scaled so that everyone starts at 1000."""
        return round(1000 + 25 * (self.mu - 3 * self.sigma))


class Finish(NamedTuple):
    user: int
    team: int
    place: int
    may_gain: bool
    won: bool = False
    score: int = 0


class RatedGame(NamedTuple):
    guild: int
    game: str
    ended_at: float
    finishes: Sequence[Finish]


class Ladder(NamedTuple):
    guild: int
    game: str = ALL
    month: str = ALL


class Standing(NamedTuple):
    """A person's row on one ladder."""

    mu: float = Skill().mu
    sigma: float = Skill().sigma
    rating: int = Skill().rating
    games: int = 0
    wins: int = 0
    best: int = 0


Standings = dict[tuple[Ladder, int], Standing]  # by ladder and user


def month_of(moment: float) -> str:
    return f"{datetime.fromtimestamp(moment, UTC):%Y-%m}"


def ladders(game: RatedGame) -> list[Ladder]:
    months = ALL, month_of(game.ended_at)
    return [Ladder(game.guild, name, month) for name in (game.game, ALL) for month in months]


def opponents(finishes: Sequence[Finish]) -> list[tuple[int, int]]:
    return [(one.user, other.user) for one, other in combinations(finishes, 2) if one.team != other.team]


def rated(finishes: Sequence[Finish], skills: Sequence[Skill]) -> list[Skill]:
    """Everyone's skill after a game."""
    teams = sorted({finish.team for finish in finishes})
    members = [[at for at, finish in enumerate(finishes) if finish.team == team] for team in teams]
    after = []
    # One at a time, because someone who resigned ranks below their own partner.
    for at, (finish, before) in enumerate(zip(finishes, skills, strict=True)):
        own = teams.index(finish.team)
        ranks: list[float] = [min(finishes[member].place for member in team) for team in members]
        ranks[own] = finish.place
        sides = [[_MODEL.rating(*skills[member]) for member in team] for team in members]
        new = _MODEL.rate(sides, ranks=ranks)[own][members[own].index(at)]
        skill = Skill(new.mu, new.sigma)
        gained = skill.rating > before.rating or skill.mu > before.mu
        after.append(before if gained and not finish.may_gain else skill)
    return after


def after_game(standings: Standings, game: RatedGame) -> Standings:
    """The standings that a game changes. Anyone who has none yet starts as a newcomer."""
    changed = {}
    for ladder in ladders(game):
        before = [standings.get((ladder, finish.user), Standing()) for finish in game.finishes]
        skills = rated(game.finishes, [Skill(old.mu, old.sigma) for old in before])
        for finish, old, skill in zip(game.finishes, before, skills, strict=True):
            changed[ladder, finish.user] = Standing(
                mu=skill.mu,
                sigma=skill.sigma,
                rating=skill.rating,
                games=old.games + 1,
                wins=old.wins + 1 if finish.won else old.wins,
                best=max(old.best, finish.score) if old.games else finish.score,
            )
    return changed


def rebuilt(games: Iterable[RatedGame]) -> Standings:
    """Every standing, from the games in the order that they ended."""
    standings: Standings = {}
    for game in games:
        standings |= after_game(standings, game)
    # Someone who asked to be forgotten still counts for the others, under an alias below zero.
    return {(ladder, user): standing for (ladder, user), standing in standings.items() if user > 0}
