from random import Random

import pytest

from bot.games.presenter import Scene
from bot.games.ziggurat import PRESENTER
from bot.play.screens.news import scene_of
from bot.play.screens.tree import MoveTree
from render.widgets import Look
from tests.bot.seeded import panel, table_at
from tests.cases import random_game, spread
from tests.rules.ziggurat_oracle import arranged, play

_, NARRATOR, PROMPTS, PICTURES, *_ = PRESENTER


def scene(position, seat, hints=True):
    return Scene(position.view(seat), Look(("Ann", "Bob", "Cy", "Di", "Ed")[: position.setup.players], hints))


def tree(position, seat):
    view = position.view(seat)
    moves = [*position.legal_moves(seat), *position.rules.planner.offers(view)]
    return MoveTree(PROMPTS, view, moves, seat in position.waiting), moves


def news(position):
    return " ".join(NARRATOR.tell(scene(position, None), event) for event in position.history[-1].events)


@pytest.mark.parametrize("players", [2, 5])
def test_every_move_has_its_own_path_and_every_step_its_words(players):
    rng = Random(0)
    for position in spread(random_game(("ziggurat", players, {}), 1)[:-1], 16):
        seat = rng.choice([*position.waiting * 3, rng.randrange(players)])
        (steps, moves), seen = tree(position, seat), scene(position, seat)
        paths = {PROMPTS.steps(seen.view, move) for move in moves}
        assert len(paths) == len(moves)
        assert not any(path[:depth] in paths for path in paths for depth in range(len(path)))
        path = ()
        while keys := steps.keys(path):
            assert sorted(choice.key for choice in PROMPTS.step(seen, path, keys).choices) == sorted(keys)
            path = (*path, rng.choice(keys))
        assert len(PICTURES.draw(seen, path)) < 120_000
        assert not path or len(PROMPTS.preview(seen, steps.move(path))) < 700


@pytest.mark.parametrize(
    ("towers", "hand", "asks"),
    [("blue6", "7SK", None), ("blue6", "0 7SK", "Add the Excuse?"), ("green6 green2", "7SK", "Which green")],
)
def test_the_excuse_and_green_appear_only_when_they_apply(towers, hand, asks):
    position = arranged([towers, "orange6"], [hand, ""])
    steps, _ = tree(position, 0)
    path = steps.skip_ahead(("7SK",))
    if asks:
        assert asks in PROMPTS.step(scene(position, 0), path, steps.keys(path)).prompt
    else:
        assert steps.move(path) == "attack 7SK 1.1"


def test_each_card_says_what_it_can_hit_or_why_not():
    lines = NARRATOR.private(scene(arranged(["red6", "orange6"], ["1M 2SY NS", ""]), 0)).splitlines()
    assert lines[1].endswith("1 damage, hits 🌙 black towers, *but no rival has such a tower*")
    assert lines[2].endswith("1 damage, hits ☀️ orange or 🐉 green towers")
    assert lines[3].endswith("*but you need a yellow tower*")


def test_a_preview_gives_the_result_and_with_hints_the_points():
    position = arranged(["green1", "orange2 black6"], ["7SK", "NK"])
    said = PROMPTS.preview(scene(position, 0), "attack 7SK 1.1 green 1")
    assert "Unless they block, their orange tower 1 falls. You score **4 points**." in said
    assert "green tower 1 stands in for blue: it falls. **That puts you out.**" in said
    assert "point" not in PROMPTS.preview(scene(position, 0, hints=False), "attack 7SK 1.1 green 1")


def test_the_news_does_not_say_whether_a_block_was_held():
    could, could_not = (
        play(arranged(["blue6", "orange6 black6"], ["7SK", hand]), "attack 7SK 1.1", "take")
        for hand in ("7ML", "NK")
    )
    assert news(could) == news(could_not) == "🟦 **Bob**’s tower 1 lost 2 pips and has 4 left."


def test_change_says_what_each_colour_does():
    position = arranged(["blue6", "orange6"], ["7SK", ""]).play(0, "attack 7SK 1.1")
    step = PROMPTS.step(scene(position, 0), ("change",), ["orange", "green"])
    assert step.choices[1].label == "🟢 Green: wild"
    assert "sets its power" in PROMPTS.tip(scene(position, 0), ("change",))


def test_orders_are_described_tower_by_tower():
    position = arranged(["red6", "red6 blue6 black6 green6"], ["", ""])
    said = PROMPTS.describe(scene(position, 1), "plan guard btba-")
    assert said == "Block for towers 1 and 3 if I can; let tower 2 be hit; ask me about tower 4"


@pytest.mark.parametrize(
    ("earlier", "words"), [(7, "wasn't even playing"), (8, "Bob** wins from the rubble")]
)
def test_the_verdict_explains_an_odd_result(earlier, words):
    position = arranged(["red2", "orange1"], ["1S", ""], points=(0, earlier)).play(0, "attack 1S 1.1")
    said = NARRATOR.verdict(scene_of(table_at(position, ("Ann", "Bob")), None))
    assert "5 for toppling towers + 2 pips left = **7**" in said
    assert words in said


def test_a_block_must_be_exact():
    position = arranged(["blue6", "orange6 black6"], ["7SK", "NK"]).play(0, "attack 7SK 1.1")
    assert "adding up to exactly 7" in panel(table_at(position), 1).text


@pytest.mark.parametrize(
    ("hand", "kept"), [("1M 2SY 7SK NS", "Ace 🌙"), ("1M 2SY 7SK 9MS NS", "Keep Ace 🌙, 2 ☀️🐉")]
)
def test_a_remodel_asks_for_the_tower_then_the_colour_then_the_cards_to_keep(hand, kept):
    position = arranged(["red6 blue6", "orange6"], [hand, ""])
    (steps, _), seen, path = tree(position, 0), scene(position, 0), ("remodel",)
    for asks in ("Which tower", "What colour", "will you keep"):
        step = PROMPTS.step(seen, path, steps.keys(path))
        assert asks in step.prompt
        path = (*path, step.choices[0].key)
        assert PICTURES.draw(seen, path)
    assert steps.move(path) == f"remodel {path[3]} 1 {path[2]}"
    assert step.choices[0].label == kept
    assert steps.move(("remodel", "keep", path[3])) == f"remodel {path[3]}"


@pytest.mark.parametrize(
    ("towers", "warns"), [("red6 blue6", True), ("red6 red5", False), ("orange6", False)]
)
def test_a_remodel_warns_when_it_gives_up_a_power(towers, warns):
    position = arranged([towers, "orange6"], ["1M 2SY 7SK", ""])
    move = next(each for each in position.legal_moves(0) if each.endswith(" 1 green"))
    steps = PROMPTS.steps(position.view(0), move)
    for path in (steps[:2], steps):
        said = panel(table_at(position, hints=False), 0, path).text
        assert ("⚠️ You give up your only red tower, which attacks with Ace to 5" in said) == warns


@pytest.mark.parametrize(("towers", "warns"), [("green1 red6", True), ("green1 green6", False)])
def test_a_payment_warns_when_it_gives_up_a_power(towers, warns):
    position = arranged([towers, "orange6"], ["7SK", ""])
    said = PROMPTS.preview(scene(position, 0, hints=False), "attack 7SK 1.1 green 1")
    assert ("⚠️ You give up your only green tower" in said) == warns
