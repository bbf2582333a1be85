"""What every registered game's screens must do."""

import os
import pickle
import re
import subprocess
import sys
from dataclasses import replace
from random import Random

import pytest

from bot.chat.parts import Picture
from bot.chat.prefs import Prefs
from bot.features import help
from bot.games.registry import PRESENTERS, presenter_for
from bot.play.model import plans
from bot.play.screens.menus import log_screen, words_screen
from bot.play.screens.news import scene_of
from bot.play.screens.table import table_screen
from bot.play.screens.tree import tree_of
from rules.registry import GAMES
from tests.bot.longest import assert_within_limits, table_at, walk
from tests.bot.seeded import NOW, panel, with_plans
from tests.cases import CASES, case_id, disguised, game_of, spread

every_case = pytest.mark.parametrize("case", CASES, ids=case_id)
TEXT_ONLY = replace(NOW, settings={10**18: Prefs(text_only=True)})


def drawn(screen):
    return [
        (pickle.loads(pickle.dumps(part.draw))(), part.alt, part.words) if isinstance(part, Picture) else part
        for part in screen.parts
    ]


def test_every_game_has_its_presenter():
    assert set(PRESENTERS) == set(GAMES)


@pytest.mark.parametrize("name", GAMES)
def test_each_page_of_the_rules_is_short_and_has_its_picture_first(name):
    guide = presenter_for(GAMES[name]).guide
    for number, page in enumerate(guide.pages):
        shown = help.rules_screen(GAMES[name], number)
        assert_within_limits(shown)
        assert page.text() in shown.text and len(shown.text.split()) <= 70
        assert drawn(shown)[1][0].startswith(b"\x89PNG")
        assert not re.search(r"(?m)^- .*\n[^-\n]", page.text()), "this line would join the list above it"
    assert guide.credit() in shown.text and len(guide.summary()) <= 100


@every_case
def test_hidden_cards_change_no_text_control_or_picture(case):
    rng = Random(case_id(case))
    for position in rng.sample(spread(game_of(case)[:-1], 4), 2):
        table = with_plans(table_at(position), rng)
        for viewer in {None, position.waiting[0], rng.randrange(case[1])}:
            other = disguised(case[0], position, viewer, rng)
            # The moves' own text is hidden too: a pick names its card.
            history = tuple(played._replace(move="?") for played in position.history)
            twin = table_at(replace(other, history=history)).edit_deal(seed="another")
            if viewer is not None:  # and so are the others' plans
                twin = twin.with_seat(viewer, table.seats[viewer])
            assert words_screen(table, viewer) == words_screen(twin, viewer)
            assert log_screen(table, viewer, 0) == log_screen(twin, viewer, 0)
            if viewer is None:
                assert drawn(table_screen(table, NOW)) == drawn(table_screen(twin, NOW))
                continue
            paths = walk(table, viewer, rng)
            for path in {paths[0], paths[-1]}:
                assert drawn(panel(table, viewer, path)) == drawn(panel(twin, viewer, path))


@every_case
def test_every_screen_is_within_discords_limits(case):
    rng = Random(2)
    for at, position in enumerate(spread(game_of(case), 8)):
        table = table_at(position, hints=at % 3 > 0)
        table = with_plans(table, rng) if at % 2 else table
        assert_within_limits(table_screen(table, NOW))
        assert_within_limits(panel(table, 0, moment=TEXT_ONLY).without_pictures())
        for seat in {*position.waiting[:1], rng.randrange(case[1])}:
            for path in walk(table, seat, rng):
                assert_within_limits(panel(table, seat, path))
    assert len(table_screen(table, NOW).pictures[0].draw()) <= 120_000


@every_case
def test_taps_reach_every_legal_move_and_no_other(case):
    prompts, rng = presenter_for(GAMES[case[0]]).prompts, Random(3)
    for position in spread(game_of(case)[:-1], 6):
        seat = rng.choice([*position.waiting, rng.randrange(case[1])])
        table, board = with_plans(table_at(position), rng, 1), rng.randrange(len(position.boards))
        tree, scene = tree_of(table, seat, board), scene_of(table, seat, board)
        reached, paths = [], [tree.skip_ahead(())] if tree else []
        while paths:
            path = paths.pop()
            if move := tree.move(path):
                assert not tree.keys(path), "one path starts another"
                reached.append(move)
                continue
            step = prompts.step(scene, path, tree.keys(path))
            keys = tree.keys(path) if step.number else [choice.key for choice in step.choices]
            assert all(key.split() == [key] for key in keys)
            paths += [tree.skip_ahead((*path, key)) for key in keys]
        offered = [*position.game.legal_moves(scene.view), *plans.allowed(table, seat, board)]
        assert sorted(reached) == sorted(offered)
        assert all(prompts.describe(scene, move) for move in offered[::7])


def test_a_panels_controls_are_the_same_in_every_process():
    """Or a restart would make them stale. The order of a set differs from one process to the next."""
    script = """
from itertools import islice
from tests.bot.seeded import positions, table_at
from bot.play.screens.boards import Decision, digest
from rules.registry import GAMES
for name in GAMES:
    print([digest(table_at(each), Decision.current(each, 0)) for each in islice(positions(name, 3, 1), 60)])
"""
    outputs = {
        subprocess.check_output([sys.executable, "-c", script], env={**os.environ, "PYTHONHASHSEED": seed})
        for seed in "12"
    }
    assert len(outputs) == 1 and outputs.pop().count(b",") > 100
