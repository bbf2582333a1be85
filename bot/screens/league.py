"""A league's message, from sign-up to final standings, and the questions about it."""

from collections.abc import Sequence
from dataclasses import replace

from bot.screens.controls import control
from bot.screens.lengths import likely_seconds
from bot.screens.lobby import choices_made
from bot.screens.pager import pager
from bot.screens.parts import Button, Option, Row, Screen, Select, Text, lines, plain, say, screen
from bot.screens.standings import standings
from bot.services.leagues import Season
from bot.tables.leagues.model import FEWEST, SEASON, League, Listing, Stage
from bot.tables.leagues.schedule import DIVISION
from bot.tables.leagues.season import empty_table
from bot.tables.leagues.standings import AHEAD, LEVEL, Line
from bot.tables.model import Seat
from bot.tables.pace import DAY
from bot.text import duration, escaped, listed, short_name, when
from render.standings import Entry, Section
from render.text import counted
from rules.registry import short_title_of

_DIVISIONS = 3  # in one picture
_ENDINGS = {
    Stage.TOO_FEW: f"didn't start, as fewer than {FEWEST} signed up",
    Stage.CANCELLED: "was cancelled by a server manager",
}


def _name(game: str, season: int) -> str:
    return f"{short_title_of(game)} league · season {season}"


def _in_words(league: League) -> str:
    return f"Season {league.season} of the {league.rules.short_title} league"


def _title(league: League) -> str:
    return f"### {_name(league.game, league.season)}"


def _others(league: League, seasons: Sequence[Listing]) -> Select | None:
    options = [
        Option(_name(each.game, each.season), f"{each.id} 0") for each in seasons if each.id != league.id
    ]
    return Select("Other leagues and seasons", control("league", "-"), options) if options else None


def _sign_up(league: League, seasons: Sequence[Listing]) -> Screen:
    setup = [f"Tables of {league.players}", *choices_made(league.pace, league.options)]
    if league.repeats:
        setup.append("every month, with promotion and relegation")
    names = listed(escaped(short_name(each.name)) for each in league.entrants)
    buttons = [
        Button("Join", control("enter", league.id), "success"),
        Button("Leave", control("unenter", league.id)),
        Button("Rules", control("rules", league.game)),
        Button("Start now", control("kickoff", league.id)),
    ]
    return screen(
        lines(
            _title(league),
            f"Play everyone in your division of up to {DIVISION}, within {SEASON // DAY} days.",
            f"-# {' · '.join(setup)}",
        ),
        lines(
            f"**{len(league.entrants)} signed up:** {names}" if names else "Nobody has signed up yet.",
            f"It starts {when(league.starts_at)}.",
        ),
        Row(buttons),
        _others(league, seasons),
    )


def opened_note(league: League) -> Screen:
    """For the manager."""
    seconds = likely_seconds(replace(empty_table(league), seats=(Seat(""),) * league.players)) or 0
    warning = (
        f"⚠️ A game like this takes about {duration(seconds)}, so a computer may have to finish some on "
        "the last day. To choose a faster pace or a shorter game, use `/league cancel`."
    )
    posting = "I'm posting the sign-up here. Press **Join** on it to play too."
    return screen(lines(posting, warning if seconds > SEASON * 2 / 3 else ""))


def _entry(line: Line, has_medals: bool) -> Entry:
    who = line.entrant
    return Entry(
        line.rank,
        who.name,
        who.username,
        [f"{line.played}/{line.games}", str(line.points)],
        has_medal=has_medals and line.rank == 1 and line.points > 0 and not who.has_withdrawn,
        is_out=who.has_withdrawn,
    )


def _won(names: Sequence[str]) -> str:
    if not names:
        return "Nobody is champion."
    return f"🏆 {names[0]} is the champion!" if len(names) == 1 else f"🏆 {listed(names)} share the title!"


def _state(found: Season) -> str:
    league, games = found.league, sum(game.counts for game in found.fixtures)
    if league.stage is Stage.FINISHED:
        return _won([f"**{escaped(each.name)}**" for each in league.champions])
    if league.stage is Stage.CANCELLED:
        return f"This season {_ENDINGS[league.stage]}."
    played = games - len(found.open_games())
    return f"{played} of {games} games played. The last day is {when(league.ends_at, 'D')}."


def league_screen(found: Season, page: int = 0, seasons: Sequence[Listing] = ()) -> Screen:
    league, divisions = found.league, found.divisions
    if league.stage is Stage.SIGN_UP:
        return _sign_up(league, seasons)
    if not divisions:
        return say(f"{_in_words(league)} {_ENDINGS[league.stage]}.")
    page = min(page, (len(divisions) - 1) // _DIVISIONS)
    first, has_medals = page * _DIVISIONS, league.stage is not Stage.CANCELLED
    sections = [
        Section(
            f"Division {number}" if len(divisions) > 1 else "", [_entry(line, has_medals) for line in each]
        )
        for number, each in enumerate(divisions[first : first + _DIVISIONS], first + 1)
    ]
    buttons = list(pager("league", (league.id,), page, len(divisions) > first + _DIVISIONS).buttons)
    if league.is_open:
        buttons.insert(0, Button("My games", control("games", 0), "primary"))
        buttons.append(Button("Withdraw", control("retire", league.id)))
    return screen(
        Text(_title(league)),
        standings(["Played", "Points"], sections),
        lines(
            _state(found),
            f"-# {AHEAD} points for each player you finish ahead of, {LEVEL} for a tie. "
            "Level on points: fewest forfeits, then head to head, then total lead.",
        ),
        Row(buttons),
        _others(league, seasons),
    )


def told_of_ending(league: League) -> list[int]:
    """The champions, or else everyone who is left."""
    told = league.champions or [each for each in league.entrants if not each.has_withdrawn]
    return [each.user for each in told if each.user > 0]


def ending_news(league: League) -> Screen:
    """Plain, for a lock screen."""
    mentions = [f"<@{user}>" for user in told_of_ending(league)]
    if league.stage is not Stage.FINISHED:
        return plain(" ".join([f"{_in_words(league)} {_ENDINGS[league.stage]}.", *mentions]))
    champions = [f"<@{each.user}>" if each.user > 0 else each.name for each in league.champions]
    words = [f"{_in_words(league)} is over.", _won(champions), *([] if champions else mentions)]
    return plain(" ".join(words), Row([Button("Standings", control("league", league.id, 0), "primary")]))


def withdraw_question(found: Season, user: int) -> Screen:
    league = found.league
    return say(
        f"**Withdraw from the {league.rules.short_title} league?** You resign "
        f"{counted(len(found.open_games(user)), 'unfinished game')}, and go to the bottom of your division.",
        Button("Confirm", control("retired", league.id), "danger"),
        Button("Back", control("league", league.id, 0)),
    )


def cancel_question(found: Season) -> Screen:
    league, effect = found.league, "Those who signed up are told."
    buttons = [Button("Cancel the league", control("disbanded", league.id), "danger")]
    if league.stage is Stage.PLAYING:
        effect = (
            f"That cancels {counted(len(found.open_games()), 'unfinished game')}, and nobody is champion."
        )
    if league.repeats:
        buttons.append(Button("Make this the last season", control("lastseason", league.id)))
    return say(
        f"**Cancel the {league.rules.short_title} league?** {effect}",
        *buttons,
        Button("Back", control("league", league.id, 0)),
    )
