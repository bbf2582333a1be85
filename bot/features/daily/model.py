"""The daily deal: its calendar and its scoring. A day is a UTC date, written as 2027-01-31."""

from collections import Counter
from collections.abc import Iterable, Sequence
from datetime import UTC, date, datetime, time, timedelta, timezone, tzinfo
from itertools import count, takewhile
from typing import NamedTuple
from zoneinfo import ZoneInfo

from bot.chat.parts import Button, control
from bot.play.model.attempts import SETUPS, margin
from bot.play.model.origins import Origin
from bot.play.model.table import Table
from bot.play.screens.standings import Placing
from bot.times import HOUR, day_at
from render.language import lazy, lazyc, tr, trn

TIME_TO_FINISH = 6 * HOUR
_OFFSETS = sorted(range(-12, 12), key=abs)  # hours from UTC, the nearest first
DAILY = "daily"  # a kind of origin, and of post


class DailyDeal(Origin):
    """Its key is its day."""

    kind, label, title = DAILY, lazyc("kind of game", "daily"), lazy("{game} daily")
    in_alert = lazy("your daily deal of {game}")
    no_table = lazy("This daily deal is played privately, so it has no table.")
    no_rematch = lazy("A daily deal is one attempt.")
    is_private, is_one_attempt = True, True
    ran_out = lazy("The day ended before this deal was finished.")
    resigning = lazy("This is your only attempt at this deal, and it ends with no score and no replay.")

    def in_history(self, company: str) -> str:
        return tr("daily deal {date}", date=self.key)

    def onward(self, game_id: int) -> Button:
        return Button(tr("Scores"), control("daily", game_id), "primary")

    def looking_back(self, game_id: int) -> list[Button]:
        return [Button(tr("Beside the best"), control("beside", game_id))]


def day_of(table: Table) -> str | None:
    return table.origin.key if isinstance(table.origin, DailyDeal) else None


class DayScore(NamedTuple):
    """One person's finished deal."""

    game: str
    day: str
    game_id: int
    user: int
    name: str
    username: str
    margin: int
    won: bool
    is_solitaire: bool
    par: int | None  # the hard computer's margin, once it has played

    @property
    def standing(self) -> tuple[bool, int]:
        """A lost solitaire is below any that was won."""
        return bool(self.won), self.margin

    @property
    def made_par(self) -> bool:
        return self.par is not None and self.margin >= self.par and not self.is_lost_solitaire

    @property
    def stars(self) -> int:
        """For finishing, for winning, and for matching the hard computer."""
        return 1 + bool(self.won) + self.made_par

    @property
    def is_lost_solitaire(self) -> bool:
        return self.is_solitaire and not self.won


def featured(day: str) -> str:
    """The game that everyone is pointed to that day."""
    return list(SETUPS)[date.fromisoformat(day).toordinal() % len(SETUPS)]


def day_before(day: str) -> str:
    return (date.fromisoformat(day) - timedelta(1)).isoformat()


def day_ends(day: str) -> float:
    return datetime.combine(date.fromisoformat(day) + timedelta(1), time(), UTC).timestamp()


def attempt_at(now: float) -> DailyDeal:
    """A deal that has been begun can be finished, also just before midnight."""
    return DailyDeal(day_at(now), max(day_ends(day_at(now)), now + TIME_TO_FINISH))


def _run(played: Sequence[float], outages: Sequence[tuple[float, float]], zone: tzinfo) -> tuple[int, int]:
    """How many deals and how many days it has, back from the last deal."""

    def number_of(moment: float) -> int:
        return datetime.fromtimestamp(moment, zone).toordinal()

    deals = Counter(map(number_of, played))
    excused = {day for began, ended in outages for day in range(number_of(began), number_of(ended) + 1)}
    run = list(takewhile(lambda day: day in deals or day in excused, count(max(deals), -1)))
    return sum(deals[day] for day in run), sum(day in deals for day in run)


def streak(played: Sequence[float], outages: Sequence[tuple[float, float]], zone: str | None) -> int:
    """A player's own days in a row with a finished deal. One on which the bot was down is passed over.

    With no time zone, their days are taken to be those in which the run reaches furthest back.
    """
    if not played:
        return 0
    zones = [ZoneInfo(zone)] if zone else [timezone(timedelta(hours=hours)) for hours in _OFFSETS]
    runs = [_run(played, outages, each) for each in zones]
    return max(runs, key=lambda run: run[0])[1]


def score_of(table: Table, day: str, par: int | None) -> DayScore | None:
    if not table.results:
        return None
    seat, lead = table.seats[0], margin([each.score for each in table.results])
    who = seat.user or 0, seat.name, seat.username
    return DayScore(table.game, day, table.id, *who, lead, table.results[0].won, len(table.seats) == 1, par)


def rank(score: DayScore, scores: Sequence[DayScore]) -> int:
    """Among one deal's scores. Equal ones share a rank."""
    return 1 + sum(each.standing > score.standing for each in scores)


def winners(deal: Sequence[DayScore]) -> list[DayScore]:
    top = max(each.standing for each in deal)
    return [each for each in deal if each.standing == top]


def star_table(deals: Iterable[Sequence[DayScore]]) -> list[Placing]:
    """Each deal's own stars, and one more for the day's best."""
    stars, played, names = Counter[int](), Counter[int](), {}
    for deal in deals:
        best = max(each.standing for each in deal)
        for each in deal:
            stars[each.user] += each.stars + (each.standing == best)
            played[each.user] += 1
            names[each.user] = each.name, each.username
    ranks: dict[int, int] = {}  # by stars
    placings = []
    for at, (user, own) in enumerate(stars.most_common(), 1):
        figures = [str(played[user]), str(own)]
        placings.append(
            Placing(
                ranks.setdefault(own, at),
                user,
                *names[user],
                figures,
                trn("{count} star", "{count} stars", own),
            )
        )
    return placings
