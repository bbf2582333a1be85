"""One season of a league. Every change makes a new value."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from enum import StrEnum
from typing import NamedTuple

from bot.chat.parts import Button, control
from bot.play.model.origins import Origin
from bot.play.model.pace import Pace
from bot.play.model.table import Table
from bot.times import DAY
from render.language import lazy, lazyc, tr
from rules.game import AnyGame
from rules.registry import GAMES

SIGN_UP = 3 * DAY
SEASON = 25 * DAY  # which leaves time for the next sign-up, even in February
FEWEST, MOST = 3, 36
LEAGUE = "league"  # a kind of origin, and of alert
# Several games at once can't be played live, and with no clock nobody would be found absent.
PACES = (Pace.HOURS, Pace.DAILY, Pace.RELAXED)


class LeagueGame(Origin):
    """Its key is its league's id."""

    kind, label, title, is_arranged = LEAGUE, lazyc("kind of game", "league"), lazy("{game} league"), True
    in_alert = lazy("your league game of {game}")
    no_cancelling = lazy("Only a server manager can cancel a league game.")
    no_stand_in = lazy("In a league game, a holiday runs its course.")
    holiday_note = lazy("In a league they can't.")
    ran_out = lazy("The season ended before I could reach all of its players, so nobody scores in it.")
    resigning = lazy("You get no league points for it.")

    def in_history(self, company: str) -> str:
        return tr("league game {company}", company=company)

    def result_note(self, scores: Sequence[int], is_played_out: bool) -> str:
        return tr("⏰ The season ended, so a computer played the rest for everyone.") if is_played_out else ""

    def onward(self, game_id: int) -> Button:
        return Button(tr("Standings"), control("league", self.key, 0), "primary")


def league_of(table: Table) -> int | None:
    return int(table.origin.key or 0) if isinstance(table.origin, LeagueGame) else None


class SeasonTopic(StrEnum):
    """Of an alert. The values are stored."""

    STARTED = "season started"
    ENDED = "season ended"
    CORRECTED = "season corrected"


class Stage(StrEnum):
    """The values are stored."""

    SIGN_UP = "sign-up"
    PLAYING = "playing"
    FINISHED = "finished"
    TOO_FEW = "too few"
    CANCELLED = "cancelled"


class Correction(StrEnum):
    """Why a finished season was judged again. The values are stored."""

    VOIDED = "voided"
    BARRED = "barred"
    READMITTED = "readmitted"
    RULES = "rules"  # at the upgrade from schema 7


class Entrant(NamedTuple):
    user: int  # below zero, an alias
    name: str
    username: str
    seed: int | None = None  # their order from last season; once it has started, everyone's order
    division: int = 0  # from 1, once it has started
    has_withdrawn: bool = False
    is_barred: bool = False
    is_champion: bool = False
    step: int | None = None  # once it is over: 1 if promoted, -1 if relegated, or 0

    @property
    def is_out(self) -> bool:
        return self.has_withdrawn or self.is_barred


class Listing(NamedTuple):
    """A season in a list of them."""

    id: int
    game: str
    season: int


@dataclass(frozen=True, slots=True, kw_only=True)
class League:
    id: int = 0  # until it is stored
    guild: int
    game: str
    players: int  # at a table
    pace: Pace
    options: Mapping[str, int]
    repeats: bool
    season: int = 1
    stage: Stage = Stage.SIGN_UP
    starts_at: float  # or when it did
    ends_at: float = 0  # once it has started
    downtime: float = 0  # how much of the bot's total downtime those have been put off by
    correction: Correction | None = None
    version: int = 1  # rises with every change that its message shows
    channel: int
    message: int | None = None
    shown: int = 0  # the version that the message shows
    is_announced: bool = False  # how it ended; from then on its message is only edited
    failures: int = 0
    act_at: float | None = None
    post_at: float | None = None
    entrants: tuple[Entrant, ...] = ()

    @property
    def rules(self) -> AnyGame:
        return GAMES[self.game]

    @property
    def in_words(self) -> str:
        return tr("Season {season} of the {game} league", season=self.season, game=self.rules.short_title)

    @property
    def is_open(self) -> bool:
        return self.stage in (Stage.SIGN_UP, Stage.PLAYING)

    @property
    def has_news(self) -> bool:
        return self.stage is Stage.FINISHED and not self.is_announced

    @property
    def champions(self) -> list[Entrant]:
        return [each for each in self.entrants if each.is_champion]

    def entrant(self, user: int) -> Entrant | None:
        return next((each for each in self.entrants if each.user == user), None)

    def in_division(self, number: int) -> list[Entrant]:
        return [each for each in self.entrants if each.division == number]

    def changed(self) -> "League":
        return replace(self, version=self.version + 1)
