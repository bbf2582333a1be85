"""Ratings, from openskill's Plackett-Luce model."""

from collections.abc import Sequence
from typing import NamedTuple

from openskill.models import PlackettLuce

PROVISIONAL = 5  # games, below which a rating is marked as a guess
MEETINGS = 5  # rated games of one kind between the same opponents in any week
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
