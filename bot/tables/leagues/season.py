"""A season's life: signing up, starting, withdrawing and ending."""

from calendar import monthrange
from collections.abc import Mapping, Sequence
from dataclasses import replace
from datetime import UTC, datetime

from bot.limits import LEAGUE_ENTRANTS, Refusal
from bot.tables import lobby, posting, starting
from bot.tables.leagues import schedule, standings
from bot.tables.leagues.model import FEWEST, SIGN_UP, Entrant, League, Stage
from bot.tables.leagues.standings import Division
from bot.tables.model import Posting, Seat, Table
from bot.tables.origins import LeagueGame
from bot.tables.pace import DAY, Pace
from rules.errors import BadSetup
from rules.game import AT_ONCE, AnyGame

_AFTER_THE_NEWS = 5  # seconds, so that the next sign-up follows the champion's announcement
_TRIES = 4  # to post the end of a season in a channel that refuses


def suits(game: AnyGame, players: int, options: Mapping[str, int]) -> bool:
    """A league ranks people one by one, so it has no partners."""
    try:
        return len(game.teams(game.setup(players, options))) == players
    except BadSetup:
        return False


def new_league(
    game: AnyGame,
    *,
    guild: int,
    channel: int,
    players: int,
    pace: Pace,
    options: Mapping[str, int],
    repeats: bool,
    now: float,
) -> League:
    lobby.setups(game, options, [players])
    if suits(game, players, {AT_ONCE: True, **options}):
        options = {AT_ONCE: True, **options}
    return League(
        guild=guild,
        game=game.name,
        players=players,
        pace=pace,
        options=options,
        repeats=repeats,
        starts_at=now + SIGN_UP,
        channel=channel,
    )


def _check_signing_up(league: League) -> None:
    if league.stage is not Stage.SIGN_UP:
        raise Refusal("This sign-up has closed.")


def check_open(league: League) -> None:
    if not league.is_open:
        raise Refusal("This season is over.")


def join(league: League, entrant: Entrant) -> League:
    _check_signing_up(league)
    if league.entrant(entrant.user):
        raise Refusal("You've already signed up.")
    if len(league.entrants) >= LEAGUE_ENTRANTS:
        raise Refusal(f"This league has {LEAGUE_ENTRANTS} players, which is the limit.")
    return replace(league, entrants=(*league.entrants, entrant)).changed()


def is_in(league: League, user: int) -> bool:
    return league.is_open and any(each.user == user and not each.has_withdrawn for each in league.entrants)


def check_in(league: League, user: int) -> None:
    check_open(league)
    if not is_in(league, user):
        raise Refusal("You're not in this league.")


def without(league: League, user: int) -> League:
    """Once it has started, their row stays, and so do the results that they had."""
    check_in(league, user)
    if league.stage is Stage.SIGN_UP:
        entrants = tuple(each for each in league.entrants if each.user != user)
    else:
        entrants = tuple(
            each._replace(has_withdrawn=True) if each.user == user else each for each in league.entrants
        )
    return replace(league, entrants=entrants).changed()


def check_ready(league: League) -> None:
    _check_signing_up(league)
    if len(league.entrants) < FEWEST:
        raise Refusal(f"A league needs at least {FEWEST} players, and this one has {len(league.entrants)}.")


def started(league: League, ratings: Mapping[int, int], now: float) -> League:
    """Last season's players keep their order, and the others follow by rating."""
    if len(league.entrants) < FEWEST:
        return replace(league, stage=Stage.TOO_FEW).changed()
    order = sorted(league.entrants, key=lambda each: (each.seed is None, each.seed, -ratings[each.user]))
    sizes = schedule.division_sizes(len(order))
    numbers = [number for number, size in enumerate(sizes, 1) for _ in range(size)]
    entrants = tuple(each._replace(seed=seed, division=numbers[seed]) for seed, each in enumerate(order))
    return replace(league, stage=Stage.PLAYING, starts_at=now, entrants=entrants).changed()


def empty_table(league: League) -> Table:
    """Its games post nothing but alerts."""
    return Table(
        guild=league.guild,
        host=None,
        game=league.game,
        revision=league.rules.revision,
        options=league.options,
        pace=league.pace,
        created_at=league.starts_at,
        origin=LeagueGame(league.id, league.ends_at),
        posting=Posting(league.channel, is_wanted=False),
    )


def tables(league: League) -> list[Table]:
    """A started season's games, dealt."""
    empty, dealt = empty_table(league), []
    for number in sorted({each.division for each in league.entrants}):
        seats = [
            Seat(each.name, each.user, each.username) for each in league.entrants if each.division == number
        ]
        for seating in schedule.fixtures(len(seats), league.players):
            dealt.append(starting.deal(replace(empty, seats=tuple(seats[member] for member in seating))))
    return dealt


def finished(league: League, divisions: Sequence[Division]) -> League:
    """Also when a result is voided afterwards, which may change the champion."""
    first = standings.champions(divisions[0])
    entrants = tuple(each._replace(is_champion=each.user in first) for each in league.entrants)
    if league.stage is Stage.FINISHED and entrants == league.entrants:
        return league
    return replace(league, stage=Stage.FINISHED, entrants=entrants, is_announced=False).changed()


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
        season=league.season + 1,
        starts_at=max(league.starts_at + days * DAY, now + SIGN_UP),
        channel=league.channel,
        post_at=now + _AFTER_THE_NEWS,
        entrants=tuple(standings.carried_over(divisions)),
    )


def cancelled(league: League) -> League:
    check_open(league)
    return replace(league, stage=Stage.CANCELLED).changed()


def made_last(league: League) -> League:
    check_open(league)
    return replace(league, repeats=False).changed()


def posted(league: League, version: int, message: int) -> League:
    return replace(league, message=message, shown=version, failures=0, post_at=None)


def post_failed(league: League, lasting: bool, now: float) -> League:
    if lasting and not league.is_open and league.failures >= _TRIES:
        return replace(league, shown=league.version, is_announced=True)
    return replace(
        league, failures=league.failures + 1, post_at=now + posting.back_off(league.failures, lasting)
    )


def scheduled(league: League, now: float) -> League:
    """Note when it next needs the bot. Once it has started, its games say when to act."""
    is_behind = league.shown < league.version or league.has_news
    return replace(
        league,
        act_at=league.starts_at if league.stage is Stage.SIGN_UP else league.act_at,
        post_at=(league.post_at or now) if is_behind else None,
    )
