"""A race. Each racer's attempt is a game of its own, and the first one keeps the invitations."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from hashlib import sha256
from typing import NamedTuple

from bot.chat.parts import Button, control
from bot.chat.prefs import Prefs
from bot.limits import Refusal
from bot.play.model import attempts, lobby
from bot.play.model.origins import Origin
from bot.play.model.seat import Answer, Invitation, Seat
from bot.play.model.table import Table
from bot.text import told_apart
from bot.times import HOUR
from render.language import lazy, lazyc, tr
from render.text import signed
from rules.game import AnyGame
from rules.registry import GAMES

RACE = "race"  # a kind of origin, and of alert
MOST = 12  # people
RACES_PER_SERVER = 25  # that are open
HOURS, USUAL_HOURS = range(1, 7 * 24 + 1), 24
_REMINDER = 0.25  # of the time, still left


class Attempt(Origin):
    """Its key is its race's id. It is shared when that is over."""

    kind, label, title = RACE, lazyc("kind of game", "race"), lazy("{game} race")
    in_alert = lazy("your race of {game}")
    no_table = lazy("This race is played privately, so it has no table.")
    no_rematch = lazy("A race is one attempt.")
    is_private = is_one_attempt = is_own_until_shared = True
    ran_out = lazy("The race ended before you finished.")
    resigning = lazy("This is your only attempt, and you rank last in the race.")

    def in_history(self, company: str) -> str:
        return self.label()

    def result_note(self, scores: Sequence[int], is_played_out: bool) -> str:
        return tr(
            "Race score: **{points}** against the best computer.", points=signed(attempts.margin(scores))
        )

    def onward(self, game_id: int) -> Button:
        return Button(tr("The race"), control("racing", self.key), "primary")

    def looking_back(self, game_id: int) -> list[Button]:
        return [Button(tr("The race"), control("racing", self.key))]


def race_of(table: Table) -> int | None:
    return int(table.origin.key or 0) if isinstance(table.origin, Attempt) else None


class Racer(NamedTuple):
    user: int  # below zero, an alias
    name: str
    username: str
    game_id: int
    mark: str | None
    is_playing: bool
    margin: int | None = None  # once they have finished
    won: bool = False  # against the computers
    finished_at: float | None = None

    @property
    def has_finished(self) -> bool:
        return self.margin is not None

    @property
    def standing(self) -> tuple[bool, bool, int]:
        """A lost solitaire is below any that was won."""
        return self.has_finished, bool(self.won), self.margin or 0


@dataclass(frozen=True, slots=True, kw_only=True)
class Race:
    id: int = 0  # until it is stored
    guild: int
    channel: int
    game: str
    revision: int
    hours: int
    invite_only: bool
    seed: str = field(repr=False)
    computer_seed: str = field(repr=False)
    par: int | None = None  # the hard computer's margin, once it has played
    ends_at: float  # or when it did
    downtime: float = 0  # how much of the bot's total downtime that has been put off by
    is_over: bool = False
    rematch: int | None = None
    version: int = 1  # rises with every change that its message shows
    message: int | None = None
    shown: int = 0  # the version that the message shows
    shows_end: bool = False  # from then on it is only edited
    failures: int = 0
    act_at: float | None = None
    post_at: float | None = None
    racers: tuple[Racer, ...] = ()  # whoever began it first
    invitations: tuple[Invitation, ...] = ()

    @property
    def rules(self) -> AnyGame:
        return GAMES[self.game]

    @property
    def invited(self) -> dict[int, Invitation]:
        """Those for whom it waits."""
        awaited = (each for each in self.invitations if each.answer is Answer.AWAITED)
        return {} if self.is_over else {each.user: each for each in awaited}

    @property
    def names(self) -> dict[int, str]:
        """By user, each unlike the others."""
        everyone: list[Racer | Invitation] = [*self.racers, *self.invited.values()]
        names = told_apart((each.name, each.username) for each in everyone)
        return {each.user: name for each, name in zip(everyone, names, strict=True)}

    @property
    def ranking(self) -> list[Racer]:
        """Those who have finished, the best first."""
        finishers = (each for each in self.racers if each.has_finished)
        return sorted(finishers, key=lambda each: each.standing, reverse=True)

    @property
    def is_contest(self) -> bool:
        return len(self.racers) > 1 and bool(self.ranking)

    @property
    def winners(self) -> list[Racer]:
        return [each for each in self.ranking if self.place(each) == 1] if self.is_contest else []

    @property
    def has_room(self) -> bool:
        """For someone who wasn't invited."""
        return not (self.is_over or self.invite_only) and len(self.racers) + len(self.invited) < MOST

    def racer(self, user: int) -> Racer | None:
        return next((each for each in self.racers if each.user == user), None)

    def place(self, racer: Racer) -> int:
        """Equals share one, as do all who didn't finish."""
        return 1 + sum(each.standing > racer.standing for each in self.racers)

    def mark_of(self, user: int) -> str:
        """It outlasts /forget-me, which would otherwise give a second attempt."""
        return sha256(f"{self.seed} {user}".encode()).hexdigest()

    def changed(self, now: float) -> "Race":
        """To be looked at again, and redrawn."""
        return replace(self, version=self.version + 1, act_at=now, post_at=self.post_at or now)


def after_outage(race: Race, downtime: float) -> Race:
    return (
        race
        if race.is_over
        else replace(race, ends_at=race.ends_at + downtime - race.downtime, downtime=downtime)
    )


def is_done(race: Race, now: float) -> bool:
    """Someone who has finished alone waits for a taker."""
    if race.ends_at <= now:
        return True
    if any(each.is_playing for each in race.racers):
        return False
    if len(race.racers) == 1 and not race.ranking:  # whoever began it has given up
        return True
    return not race.invited and (len(race.racers) != 1 or race.invite_only)


def check_may_join(race: Race, user: int, now: float) -> None:
    own = tr("Start your own with `/{command} race`.", command=race.game)
    if race.is_over or race.ends_at <= now or not race.racers:
        raise Refusal(tr("This race is over.") + f" {own}")
    if race.mark_of(user) in (each.mark for each in race.racers):
        raise Refusal(tr("You had your one attempt at this race before you used `/forget-me`."))
    if race.invite_only and user not in (each.user for each in race.invitations):
        raise Refusal(tr("This race is for those who were invited.") + f" {own}")
    if user not in race.invited and len(race.racers) + len(race.invited) >= MOST:
        raise Refusal(tr("This race is full: it takes {most} people.", most=MOST) + f" {own}")


def attempt(race: Race, player: Seat, now: float) -> Table:
    table = lobby.new_table(race.rules, guild=race.guild, host=player.user, channel=None, now=now)
    origin = Attempt(str(race.id), race.ends_at)
    return attempts.dealt(
        table.edit_terms(revision=race.revision), player, origin, race.seed, race.computer_seed
    )


def reminder_at(race: Race, prefs: Prefs, now: float) -> float | None:
    """Sooner if they would be asleep until too near the end. None for someone who joins late."""
    at = race.ends_at - _REMINDER * race.hours * HOUR
    while prefs.is_quiet(at) and prefs.after(at) > race.ends_at - HOUR:
        at -= HOUR
    return at if at > now else None


def parting(first: Table, second: Table) -> int | None:
    """How many moves of their own two players made alike. None if that was all of them."""
    moves = ([table.log[at].move for at in attempts.own_moves(table)] for table in (first, second))
    return next((count for count, (one, other) in enumerate(zip(*moves, strict=False)) if one != other), None)
