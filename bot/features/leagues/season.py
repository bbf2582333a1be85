"""A season's life: signing up, starting, withdrawing and ending."""

from calendar import monthrange
from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace
from datetime import UTC, datetime
from typing import NamedTuple

from bot.alerts.retry import Fault
from bot.features.leagues import model, schedule, standings
from bot.features.leagues.model import FEWEST, Correction, Entrant, League, LeagueGame, Stage
from bot.features.leagues.standings import Division, Fixture
from bot.features.ratings.model import START
from bot.limits import Refusal
from bot.play.model import lobby, starting
from bot.play.model.seat import Seat
from bot.play.model.table import Posting, Table
from bot.times import DAY, LONG_OUTAGE
from render.language import tr
from rules.errors import BadSetup
from rules.game import AT_ONCE, AnyGame

_AFTER_THE_NEWS = 5  # seconds, so that the next sign-up follows the champion's announcement


class Season(NamedTuple):
    """A league with its games."""

    league: League
    fixtures: list[Fixture]
    following: League | None = None  # the next season, once this one has opened it

    @property
    def divisions(self) -> list[Division]:
        return standings.divisions(self.league, self.fixtures)

    @property
    def undealt(self) -> list[int]:
        """The divisions that have no games yet."""
        seated = {seat.user for game in self.fixtures for seat in game.seats}
        return sorted({each.division for each in self.league.entrants if each.user not in seated})

    def games_of(self, users: Collection[int]) -> list[Fixture]:
        return [game for game in self.fixtures if any(seat.user in users for seat in game.seats)]

    def open_games(self, user: int | None = None) -> list[int]:
        """Everyone's, or one person's."""
        return [game.id for game in (self.games_of([user]) if user else self.fixtures) if game.is_open]


def suits(game: AnyGame, players: int, options: Mapping[str, int]) -> bool:
    """A league ranks people one by one, so it has no partners."""
    try:
        return len(game.teams(game.setup(players, options))) == players
    except BadSetup:
        return False


def with_usual_options(league: League) -> League:
    """All at once, where that can be and the manager hasn't said otherwise."""
    lobby.setups(league.rules, league.options, [league.players])
    options = {AT_ONCE: True, **league.options}
    return replace(league, options=options) if suits(league.rules, league.players, options) else league


def _check_signing_up(league: League) -> None:
    if league.stage is not Stage.SIGN_UP:
        raise Refusal(tr("This sign-up has closed."))


def check_open(league: League) -> None:
    if not league.is_open:
        raise Refusal(tr("This season is over."))


def join(league: League, entrant: Entrant) -> League:
    _check_signing_up(league)
    if league.entrant(entrant.user):
        raise Refusal(tr("You've already signed up."))
    if len(league.entrants) >= model.MOST:
        raise Refusal(tr("This league has {most} players, which is the limit.", most=model.MOST))
    return replace(league, entrants=(*league.entrants, entrant)).changed()


def is_in(league: League, user: int) -> bool:
    return league.is_open and any(each.user == user and not each.has_withdrawn for each in league.entrants)


def check_in(league: League, user: int) -> None:
    check_open(league)
    if not is_in(league, user):
        raise Refusal(tr("You're not in this league."))


def without(league: League, user: int) -> League:
    """Once it has started, their row stays, and so do the results that they had."""
    check_in(league, user)
    entrants = (each._replace(has_withdrawn=True) if each.user == user else each for each in league.entrants)
    if league.stage is Stage.SIGN_UP:
        entrants = (each for each in league.entrants if each.user != user)
    return replace(league, entrants=tuple(entrants)).changed()


def check_ready(league: League) -> None:
    _check_signing_up(league)
    if len(league.entrants) < FEWEST:
        raise Refusal(
            tr(
                "A league needs at least {least} players, and this one has {number}.",
                least=FEWEST,
                number=len(league.entrants),
            )
        )


def started(league: League, ratings: Mapping[int, int], now: float) -> League:
    """Last season's players keep their order, and the others follow by rating."""
    if len(league.entrants) < FEWEST:
        return replace(league, stage=Stage.TOO_FEW, is_announced=True).changed()
    by_rating = sorted(league.entrants, key=lambda each: -ratings.get(each.user, START))
    order = sorted(by_rating, key=lambda each: (each.seed is None, each.seed))
    sizes = schedule.division_sizes(len(order))
    numbers = [number for number, size in enumerate(sizes, 1) for _ in range(size)]
    entrants = tuple(each._replace(seed=seed, division=numbers[seed]) for seed, each in enumerate(order))
    league = replace(league, starts_at=now, ends_at=now + model.SEASON, entrants=entrants)
    return replace(league, stage=Stage.PLAYING).changed()


def empty_table(league: League) -> Table:
    """Its games post nothing but alerts."""
    table = lobby.new_table(league.rules, guild=league.guild, host=None, channel=None, now=league.starts_at)
    origin, posting = LeagueGame(str(league.id), league.ends_at), Posting(league.channel, is_wanted=False)
    return replace(table, origin=origin, posting=posting).edit_terms(pace=league.pace, options=league.options)


def tables(league: League, division: int) -> list[Table]:
    """A division's games, dealt."""
    seats = [Seat(each.name, each.user, each.username) for each in league.in_division(division)]
    seatings = schedule.fixtures(len(seats), league.players)
    seated = (tuple(seats[member] for member in seating) for seating in seatings)
    return [starting.deal(replace(empty_table(league), seats=each)) for each in seated]


def finished(league: League, divisions: Sequence[Division]) -> League:
    """With its titles and promotions. Also when something that they follow from changes afterwards."""
    first, steps = [line.entrant.user for line in divisions[0] if line.is_winner], standings.steps(divisions)
    entrants = tuple(
        each._replace(is_champion=each.user in first, step=steps.get(each.user, 0))
        for each in league.entrants
    )
    if league.stage is not Stage.FINISHED or set(first) != {each.user for each in league.champions}:
        league = replace(league, stage=Stage.FINISHED, is_announced=False).changed()
    elif league.correction is Correction.RULES and league.is_announced:  # which made no difference
        league = replace(league, correction=None)
    return replace(league, entrants=entrants)


def affected(old: League, new: League) -> list[Entrant]:
    """Those whose title, promotion or relegation a correction has changed."""
    return [
        now
        for was, now in zip(old.entrants, new.entrants, strict=True)
        if was.is_champion != now.is_champion or (new.repeats and was.step not in (None, now.step))
    ]


def next_season(league: League, divisions: Sequence[Division], now: float) -> League:
    """Its sign-up opens at once, and it starts a month after this one did."""
    began = datetime.fromtimestamp(league.starts_at, UTC)
    _, days = monthrange(began.year, began.month)
    return League(
        guild=league.guild,
        game=league.game,
        players=league.players,
        pace=league.pace,
        options=league.options,
        repeats=True,
        downtime=league.downtime,
        season=league.season + 1,
        starts_at=max(league.starts_at + days * DAY, now + model.SIGN_UP),
        channel=league.channel,
        post_at=now + _AFTER_THE_NEWS,
        entrants=tuple(standings.carried_over(divisions)),
    )


def reseeded(following: League, divisions: Sequence[Division]) -> League:
    """After the last season has been corrected. Newcomers stay newcomers."""
    seeds = {each.user: each.seed for each in standings.carried_over(divisions)}
    signed_up = following.entrants
    entrants = (each if each.seed is None else each._replace(seed=seeds.get(each.user)) for each in signed_up)
    return replace(following, entrants=tuple(entrants))


def after_outage(league: League, downtime: float) -> League:
    """With its next deadline put off by as much of the bot's total downtime as is new to it."""
    owed, league = downtime - league.downtime, replace(league, downtime=downtime)
    if league.stage is Stage.SIGN_UP:
        league = replace(league, starts_at=league.starts_at + owed)
    elif league.stage is Stage.PLAYING:
        league = replace(league, ends_at=league.ends_at + owed)
    return league.changed() if league.is_open and owed > LONG_OUTAGE else league


def cancelled(league: League, now: float) -> League:
    """It stays due, for its games to be cancelled."""
    check_open(league)
    return replace(league, stage=Stage.CANCELLED, act_at=now).changed()


def made_last(league: League) -> League:
    check_open(league)
    return replace(league, repeats=False).changed()


def posted(league: League, version: int, message: int) -> League:
    return replace(league, message=message, shown=version, failures=0, post_at=None)


def post_failed(league: League, fault: Fault, now: float) -> League:
    if not league.is_open and fault.is_final(league.failures):
        return replace(league, shown=league.version, is_announced=True)
    return replace(league, failures=league.failures + 1, post_at=fault.retry_at(league.failures, now))


def scheduled(league: League, now: float) -> League:
    """Note when it next needs the bot. Once it has started, its games say when to act."""
    is_behind = league.shown < league.version or league.has_news
    act_at = league.starts_at if league.stage is Stage.SIGN_UP else league.act_at
    return replace(league, act_at=act_at, post_at=(league.post_at or now) if is_behind else None)
