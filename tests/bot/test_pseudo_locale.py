"""No text escapes translation, and each reaches its reader in their language."""

import ast
import re

import pytest

from bot.features import help
from bot.games.registry import presenter_for
from render.language import speaking
from rules.cards import DECK
from rules.registry import GAMES
from scripts.catalogs import ROOT
from tests.bot.all_words import SETUPS, game_screens, game_sentences, words_on
from tests.bot.features.learn.walk import every_screen
from tests.bot.polyglot import PolyglotMonkey
from tests.bot.pseudo import escaped_words, languages_in
from tests.bot.seeded import review_pages


@pytest.fixture
def check(pseudo_languages, lettering):
    def check_all(screens, sentences=(), draws_every=5):
        with speaking("ru"):
            screens = list(screens)
            said = {*sentences, *(words for screen in screens for words in words_on(screen))}
            pictures = [picture for screen in screens for picture in screen.pictures]
            drawn = {words for each in pictures[::-draws_every] for words, _, _ in lettering(each.draw)}
        assert languages_in(" ".join(said)) == {"ru"} and drawn
        # A name may be cut to fit, and a grid's columns have letters.
        assert not {each for each in said | drawn if escaped_words(each, r"\S*….?", "^[a-z]$")}

    return check_all


@pytest.mark.parametrize("setup", SETUPS, ids=str)
def test_a_whole_game(check, setup):
    check(game_screens(*setup, seed=1, every=3), game_sentences(*setup, seed=1, every=3))


@pytest.mark.parametrize("name", GAMES)
def test_a_lesson_the_rules_and_a_review(check, name):
    rules = (help.rules_screen(GAMES[name], at) for at in range(len(presenter_for(GAMES[name]).guide.pages)))
    check(
        each for screens in (every_screen(GAMES[name]), rules, review_pages(name, 2, 1)) for each in screens
    )


def test_the_cards(check):
    check(map(help.card_screen, DECK))


def test_the_check_finds_a_word_that_escaped():
    assert escaped_words("**Ann** плацед 5 🌙 at e5 <t:1:R> `/games`") == ["at"]


@pytest.mark.real_ids
async def test_a_monkey_meets_its_own_language_in_private_and_the_servers_in_public(pseudo_languages, server):
    server.sql("CREATE TRIGGER played AFTER INSERT ON days BEGIN UPDATE days SET par = 0; END")
    server.sql("CREATE TRIGGER raced AFTER INSERT ON races BEGIN UPDATE races SET par = 0; END")
    monkey = PolyglotMonkey(server, seed=2)
    await monkey.run(steps=40)
    assert not monkey.unused and monkey.events["texts read"] > 500


def _sentences_outside_the_catalogs(node):
    if isinstance(node, ast.Call) and getattr(node.func, "id", "") in ("tr", "trn", "trc", "lazy", "lazyc"):
        children = node.keywords
    elif isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant):  # a docstring
        children = []
    else:
        children = ast.iter_child_nodes(node)
    if isinstance(node, ast.Constant) and re.search(r"[a-z]{2} [a-z]+\**[.?!]\**$", str(node.value)):
        yield node.value
    for child in children:
        yield from _sentences_outside_the_catalogs(child)


def test_even_a_sentence_that_is_seldom_said_is_in_the_catalogs():
    assert list(_sentences_outside_the_catalogs(ast.parse('say(tr("It is fine."), "Not this.")'))) == [
        "Not this."
    ]
    paths = (
        path
        for folder in ("chat", "features", "games", "play")
        for path in (ROOT / "bot" / folder).rglob("*.py")
    )
    assert not [
        each for path in paths for each in _sentences_outside_the_catalogs(ast.parse(path.read_bytes()))
    ]
