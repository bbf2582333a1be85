"""A league's message, from sign-up to final standings, and the questions about it."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import pairwise

from bot.chat.parts import (
    MAX_OPTIONS,
    Button,
    Option,
    Row,
    Screen,
    Select,
    Text,
    are_you_sure,
    control,
    lines,
    pager,
    plain,
    say,
    screen,
)
from bot.features.leagues.model import FEWEST, SEASON, Correction, League, Listing, Stage
from bot.features.leagues.schedule import DIVISION
from bot.features.leagues.season import Season, empty_table
from bot.features.leagues.standings import AHEAD, LEVEL, Division, Fixture, Line, Showing, TieBreak
from bot.play.model.table import Closed, Seat, Status
from bot.play.screens.lobby import choices_made, likely_seconds
from bot.play.screens.standings import standings
from bot.text import duration, escaped, listed, short_name, told_apart, when
from bot.times import DAY
from render.standings import Entry, Section
from render.text import counted, format_number
from rules.registry import GAMES

_DIVISIONS = 3  # in one picture
ENDINGS = {
    Stage.TOO_FEW: f"didn't start, as fewer than {FEWEST} signed up",
    Stage.CANCELLED: "was cancelled by a server manager",
}


CORRECTIONS = {
    Correction.VOIDED: "a manager voided a result",
    Correction.BARRED: "a manager barred a player",
    Correction.READMITTED: "a manager readmitted a player",
    Correction.RULES: "titles now need games played, and barred players hold none",
}
_TIE_BREAKS = {
    TieBreak.FORFEITS: "fewer forfeits",
    TieBreak.HEAD_TO_HEAD: "points against those level with them",
    TieBreak.LEAD: "total lead in score",
}


def names_in(league: League) -> dict[int, str]:
    names = told_apart(tuple((each.name, each.username) for each in league.entrants))
    return {each.user: name for each, name in zip(league.entrants, names, strict=True)}


def standings_button(league: League) -> Button:
    return Button("Standings", control("league", league.id, 0), "primary")


def _name(game: str, season: int) -> str:
    return f"{GAMES[game].short_title} league · season {season}"


def in_words(league: League) -> str:
    return f"Season {league.season} of the {league.rules.short_title} league"


def _title(league: League) -> str:
    return f"### {_name(league.game, league.season)}"


def _others(league: League, seasons: Sequence[Listing]) -> Select | None:
    """Around the one that is shown, so that any can be reached."""
    others = [each for each in seasons if each.id != league.id]
    first = max(sum(each.id > league.id for each in others) - MAX_OPTIONS // 2, 0)
    options = [
        Option(_name(each.game, each.season), f"{each.id} 0") for each in others[first : first + MAX_OPTIONS]
    ]
    return Select("Other leagues and seasons", control("league", "-"), options) if options else None


def _sign_up(league: League, seasons: Sequence[Listing]) -> Screen:
    setup = [f"Tables of {league.players}", *choices_made(league.pace, league.options)]
    if league.repeats:
        setup.append("every month, with promotion and relegation")
    names = listed(escaped(short_name(name)) for name in names_in(league).values())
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


def _entry(line: Line, name: str, has_medals: bool, has_forfeits: bool) -> Entry:
    forfeits = [str(line.forfeits)] if has_forfeits else []
    figures = [f"{line.played}/{line.games}", *forfeits, str(line.points)]
    return Entry(line.rank, name, line.entrant.username, figures, has_medals and line.is_winner, line.is_out)


def _ties(division: Division, names: Mapping[int, str]) -> list[str]:
    return [
        f"-# {escaped(names[line.entrant.user])} is above {escaped(names[below.entrant.user])} "
        f"on {_TIE_BREAKS[line.tie_break]}."
        for line, below in pairwise(division)
        if line.tie_break
    ]


def _won(names: Sequence[str]) -> str:
    if not names:
        return "Nobody is champion."
    return f"🏆 {names[0]} is the champion!" if len(names) == 1 else f"🏆 {listed(names)} share the title!"


def _state(found: Season) -> str:
    league, games = found.league, sum(game.counts for game in found.fixtures)
    if league.stage is Stage.FINISHED:
        return _won([f"**{escaped(names_in(league)[each.user])}**" for each in league.champions])
    if league.stage is Stage.CANCELLED:
        return f"This season {ENDINGS[league.stage]}."
    played = games - len(found.open_games())
    return f"{played} of {games} games played. The last day is {when(league.ends_at, 'D')}."


def league_screen(found: Season, page: int = 0, seasons: Sequence[Listing] = ()) -> Screen:
    league, divisions = found.league, found.divisions
    if league.stage is Stage.SIGN_UP:
        return _sign_up(league, seasons)
    if not divisions:
        return say(f"{in_words(league)} {ENDINGS[league.stage]}.")
    page = min(page, (len(divisions) - 1) // _DIVISIONS)
    first, has_medals = page * _DIVISIONS, league.stage is not Stage.CANCELLED
    names, has_forfeits = names_in(league), any(line.forfeits for each in divisions for line in each)
    sections = [
        Section(
            f"Division {number}" if len(divisions) > 1 else "",
            [_entry(line, names[line.entrant.user], has_medals, has_forfeits) for line in each],
        )
        for number, each in enumerate(divisions[first : first + _DIVISIONS], first + 1)
    ]
    turns = pager("league", (league.id,), page, len(divisions) > first + _DIVISIONS)
    buttons = [Button("Results", control("fixtures", league.id, first)), *turns.buttons]
    if league.is_open:
        buttons.insert(0, Button("My games", control("games", 0), "primary"))
        buttons.append(Button("Withdraw", control("retire", league.id)))
    return screen(
        Text(_title(league)),
        standings(["Played", "Forfeits", "Points"] if has_forfeits else ["Played", "Points"], sections),
        lines(
            _state(found),
            *_ties(divisions[0][:2], names),
            f"-# Corrected, as {CORRECTIONS[league.correction]}." if league.correction else "",
            f"-# {AHEAD} points for each player you finish ahead of, {LEVEL} for a tie.",
        ),
        Row(buttons),
        _others(league, seasons),
    )


def _showing(game: Fixture, seat: Showing, name: str) -> str:
    if game.has_forfeited(seat):
        return f"{name} forfeited"
    if game.status is not Status.FINISHED:
        return name
    if all(map(game.has_forfeited, game.rivals(seat))):
        return f"**{name}** won"
    score = format_number(seat.score)
    return f"**{name}** {score}" if seat.place == 1 else f"{name} {score}"


def _game_line(game: Fixture, names: Mapping[int, str]) -> str:
    seats = sorted(game.seats, key=lambda seat: (game.has_forfeited(seat), seat.place))
    said = ", ".join(_showing(game, seat, escaped(short_name(names[seat.user]))) for seat in seats)
    if game.is_open:
        return f"- {said}: being played"
    if game.counts:
        return f"- {said}"
    return f"- {said}: {'voided' if game.closed_for is Closed.VOIDED else 'called off'}"


def results_screen(found: Season, page: int) -> Screen:
    """One division's games, and what else decided its order."""
    league, divisions, names = found.league, found.divisions, names_in(found.league)
    if not divisions:
        return league_screen(found)
    division = divisions[page := min(page, len(divisions) - 1)]
    struck = listed(escaped(names[line.entrant.user]) for line in division if line.is_struck)
    turns = pager("fixtures", (league.id,), page, page + 1 < len(divisions))
    return screen(
        lines(
            f"{_title(league)} · division {page + 1}" if len(divisions) > 1 else _title(league),
            *(_game_line(game, names) for game in found.games_of([line.entrant.user for line in division])),
        ),
        lines(
            f"-# Nobody scores against {struck}, who played under half of their games." if struck else "",
            *_ties(division, names),
        ),
        Row([*turns.buttons, standings_button(league)]),
    )


def champion_news(league: League) -> Screen:
    said = f"{in_words(league)} is over."
    if league.correction:
        said = f"{in_words(league)} is corrected, as {CORRECTIONS[league.correction]}."
    champions = [f"<@{each.user}>" if each.user > 0 else each.name for each in league.champions]
    return plain(f"{said} {_won(champions)}", Row([standings_button(league)]))


def start_question(league: League) -> Screen:
    words = (
        f"**Start the {league.rules.short_title} league now, with {len(league.entrants)} players?** "
        f"Nobody else can join after that. It would otherwise start {when(league.starts_at)}."
    )
    return are_you_sure(words, control("kickedoff", league.id), control("league", league.id, 0))


def withdraw_question(found: Season, user: int) -> Screen:
    league = found.league
    return are_you_sure(
        f"**Withdraw from the {league.rules.short_title} league?** You resign "
        f"{counted(len(found.open_games(user)), 'unfinished game')}, and go to the bottom of your division. "
        "If you have played under half of your games, none of them counts.",
        control("retired", league.id),
        control("league", league.id, 0),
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


def titles_line(seasons: Sequence[int]) -> str:
    return f"🏆 league champion, {'season' if len(seasons) == 1 else 'seasons'} {listed(map(str, seasons))}"
