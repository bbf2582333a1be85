"""What pictures and sentences say, against the events and the stored result, over seeded games."""

import re
from dataclasses import replace
from random import Random

import pytest

from bot.games.registry import presenter_for
from bot.play.screens.news import scene_of
from bot.play.screens.table import table_screen
from render.quincunx import marks, picture
from rules.quincunx.board import Placed
from rules.quincunx.scoring import DRAW
from rules.registry import GAMES
from rules.thricewise.game import Revealed
from tests.bot.seeded import NOW, finished, panel, positions, table_at
from tests.cases import CASES, case_id, random_game, shortened

NAMES = ("Ann", "Bo", "Cy", "Di", "Ed", "Flo")
STILL_PLAYING = re.compile(
    r"(?i)placing now|waiting|to place|to play|to lead|deferred|later turn|so far|under attack"
)


def marked(letters, mark, names):
    """The seats whose name has a mark under or beside it."""
    tags = [(names.index(words), x, y) for words, x, y in letters if words in names]
    return sorted(
        min((y - top, x - left, seat) for seat, left, top in tags if top <= y and left - 50 <= x)[2]
        for words, x, y in letters
        if words == mark
    )


def resigned(table, *seats):
    for order, seat in enumerate(seats, 1):
        table = table.with_seat(seat, replace(table.seats[seat], resigned=order))
    return finished(table)


@pytest.mark.parametrize("case", CASES, ids=case_id)
def test_an_ending_shows_the_stored_result_whoever_resigned(case, lettering):
    name, players, _ = case
    for seed in range(2 if players == 2 else 1):  # of two, each resigns in turn
        game = random_game((name, players, shortened(*case)), seed)
        ended, rng = table_at(game[-1], NAMES), Random(seed)
        leader = max(range(players), key=game[-1].scores.__getitem__)
        tables = [ended]
        if players == 2:
            tables += [resigned(table_at(each, NAMES), seed % 2) for each in rng.sample(game[:-1], 2)]
        elif players > 2:
            tables.append(resigned(ended, leader))
        for table in tables:
            shown = table_screen(table, NOW)
            letters, winners = (
                lettering(shown.pictures[0].draw),
                [each.seat for each in table.results if each.won],
            )
            assert marked(letters, "winner", NAMES) == winners
            assert marked(letters, "resigned", NAMES) == [
                number for number, seat in enumerate(table.seats) if seat.resigned and number not in winners
            ]
            if players > 1:
                headline = re.findall(r"(?m)^### .*", shown.text)[-1]
                assert [seat for seat in range(players) if NAMES[seat] in headline] == winners
            for each in (shown, panel(table, 0)):
                drawn = " ".join(words for words, _, _ in lettering(each.pictures[0].draw))
                below = each.parts[2].words
                assert not STILL_PLAYING.findall(
                    f"{drawn} {each.pictures[0].alt} {each.pictures[0].words} {below}"
                )


@pytest.mark.parametrize("name", GAMES)
def test_nobody_is_a_winner_before_the_end(name, lettering):
    for position in random_game((name, 2, shortened(name, 2, {})), 1)[-6:-1]:
        shown = table_screen(table_at(position, NAMES), NOW)
        assert not marked(lettering(shown.pictures[0].draw), "winner", NAMES)


@pytest.mark.parametrize("options", [{}, {"flush": True}])
def test_a_quincunx_plays_marks_add_up_to_what_it_scored_and_drew(options, lettering, monkeypatch):
    said, kinds = [], set()
    monkeypatch.setattr(
        picture, "draw_marks", lambda *play: said.extend(lettering(lambda: marks.draw_marks(*play)))
    )
    for seed in range(4):
        for position in list(positions("quincunx", 2, seed, {**options, "rounds": 1}))[1:]:
            placed = next(event for event in position.history[-1].events if isinstance(event, Placed))
            said.clear()
            table_screen(table_at(position), NOW).pictures[0].draw()
            points = [
                int(words.replace("−", "-")) for words, _, _ in said if re.fullmatch(r"0|[+−]\d+", words)
            ]
            assert sum(points) == placed.points and len(points) <= len(placed.parts)
            assert points.count(0) <= sum(part.points <= 0 for part in placed.parts) - placed.drew
            assert [words for words, _, _ in said].count("1") == placed.drew
            kinds |= {part.kind for part in placed.parts}
    assert {"straight", "three of a kind", DRAW} <= kinds


def test_only_a_tie_with_a_turn_to_come_is_called_deferred():
    narrator, last_turn_ties = presenter_for(GAMES["thricewise"]).narrator, 0
    for seed in range(20):
        ended = random_game(("thricewise", 4, {}), seed)[-1]
        scene = scene_of(table_at(ended), None)
        for event in (event for played in ended.history for event in played.events):
            if isinstance(event, Revealed) and len(event.order) < 4:
                is_last = event.turn == scene.view.board.turns
                last_turn_ties += is_last
                for said in (narrator.tell(scene, event), narrator.brief(scene, event)):
                    assert said.endswith("set aside." if is_last else "are deferred.")
    assert last_turn_ties
