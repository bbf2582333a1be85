"""Each language fits Discord's limits and the pictures. Add `-k de` for one."""

from itertools import combinations
from pathlib import Path

import pytest

from bot.app import DecktetBot
from bot.chat.parts import Row, Select, length
from bot.chat.slash import Translator
from bot.features import help
from bot.games.registry import presenter_for
from bot.tuning import SIMULATED
from render import text as lettering
from render.canvas import MARGIN, WIDTH, Canvas
from render.card_names import card_name
from render.language import language_for, languages, speaking, tr, trc
from rules.cards import DECK
from rules.registry import GAMES
from tests.bot.all_words import SETUPS, game_screens
from tests.bot.features.club_screens import club_screens
from tests.bot.features.learn.walk import every_screen
from tests.bot.seeded import review_pages
from tests.render.test_catalogs import catalog

each_language = pytest.mark.parametrize("language", languages()[1:])
# In pixels, for lettering that a game seldom draws beside its widest neighbour.
_UNDER_A_CARD = ["can block", "no help", "sure hit", "no red", "no blue", "no yellow", "no target"]
_UNDER_A_TOWER = ["for A–5", "for 6–9", "Crowns", "nothing", "blocks", "wild"]


def _screens():
    for at, setup in enumerate(SETUPS):
        yield from game_screens(*setup, seed=at, every=11)
    for game in GAMES.values():
        yield from every_screen(game)
        yield from (help.rules_screen(game, at) for at in range(len(presenter_for(game).guide.pages)))
    yield from club_screens("quincunx")
    yield next(review_pages("thricewise", 2, 1))


@pytest.fixture
def stamped(monkeypatch):
    """Draws a picture, and gives each piece of it that has words, with its edges."""
    found, stamp = [], Canvas.stamp

    def note(canvas, sprite, x, y):
        if sprite.words:
            found.append((sprite.words, x - sprite.width / 2, x + sprite.width / 2, y))
        stamp(canvas, sprite, x, y)

    monkeypatch.setattr(Canvas, "stamp", note)
    monkeypatch.setattr(Canvas, "png", lambda _: b"")

    def read(draw):
        found.clear()
        draw()
        return list(found)

    return read


def _clipped(pieces):
    """Words that run off the table, are cut short, or touch others on their line."""
    worded = [each for each in pieces if any(sum(map(str.isalpha, words)) > 2 for words in each[0])]
    for words, left, right, _ in worded:
        if (
            left < MARGIN
            or right > WIDTH - MARGIN
            or any(each.endswith("…") and " " in each for each in words)
        ):
            yield words
    for one, other in combinations(pieces, 2):
        is_touching = abs(one[3] - other[3]) < 20 and one[1] < other[2] - 2 and other[1] < one[2] - 2
        if is_touching and (one in worded or other in worded):
            yield one[0] + other[0]


def test_the_check_finds_words_that_touch_or_run_off():
    pieces = [(("kein Ziel",), 30, 180, 9), (("Block",), 170, 260, 9), (("Stich",), 650, 730, 50)]
    assert list(_clipped(pieces)) == [("Stich",), ("kein Ziel", "Block")]


@each_language
def test_no_label_is_cut_and_no_lettering_clipped(language, stamped):
    with speaking(language):
        screens = list(_screens())
        pictures = {each.alt: each for screen in screens for each in screen.pictures}
        clipped = {words for each in pictures.values() for words in _clipped(stamped(each.draw))}
    assert not {words for words in clipped if not words[0].startswith(("Carol", "Comp", "Bart"))}
    parts = [part for screen in screens for part in screen.parts]
    labels = {each.label for part in parts if isinstance(part, Row) for each in part.buttons}
    options = {each for part in parts if isinstance(part, Select) for each in part.options}
    assert not [each for each in labels if length(each) > 80]
    assert not [each for each in options if max(length(each.label), length(each.detail)) > 100]
    assert not [alt for alt in pictures if length(alt) > 1024]


@each_language
def test_lettering_fits_its_place(language):
    with speaking(language):
        room = dict.fromkeys([*map(tr, _UNDER_A_CARD), tr("deals {damage}", damage=3)], 134)
        room |= {trc("picture", each): 132 for each in _UNDER_A_TOWER}
        room |= {tr("tower {number}", number=5): 132, tr("so far"): 110, trc("in place of a rank", "out"): 64}
        room |= {trc("picture", each): 185 for each in ("winner", "resigned")}
        room |= {
            f"{trc('computer, before a letter', each)} B": 104 for each in ("Easy", "Norm", "Str", "Hard")
        }
        room[tr("You")] = 90
        assert not [words for words, most in room.items() if lettering.text(words, 28).width > most]
        names = [lettering.wrap(card_name(card), 45, 270) for card in DECK]
        assert not [
            each
            for each in names
            if len(each) > 2 or max(lettering.text(line, 45).width for line in each) > 290
        ]


@each_language
def test_the_font_has_every_letter_with_room_for_its_accents(language):
    drawn = (each for each in list(catalog(language))[1:] if not each.context or each.context != "typed")
    letters = {letter for each in drawn for letter in "".join(each.string) if letter.isalpha()}
    assert not [letter for letter in letters if not lettering.drawable(letter)]
    for size in (28, 32, 45):
        for letter in letters:
            _, top, _, bottom = lettering._font(size).getmask(letter).getbbox()
            _, first, _, last = lettering.text(letter, size).image.getchannel("A").getbbox()
            assert last - first >= bottom - top, f"{letter} is clipped at {size} pixels"


def _named(payload):
    """A command, and all of its options and choices."""
    yield payload
    for each in (*payload.get("options", ()), *payload.get("choices", ())):
        yield from _named(each)


def _longest(part, key):
    return max(map(length, [str(part.get(key, "")), *(part.get(f"{key}_localizations") or {}).values()]))


async def test_each_command_is_within_8000_characters_and_keeps_its_name():
    tree = DecktetBot(Path(), SIMULATED).tree
    for command in tree.get_commands():
        payload = await command.get_translated_payload(tree, Translator())
        size = sum(
            _longest(part, key) for part in _named(payload) for key in ("name", "description", "value")
        )
        assert size <= 8000
        assert not any(
            each["name_localizations"] for each in _named(payload) if each.get("type", 0) in (1, 2)
        )


@each_language
async def test_commands_are_described_whole_and_their_options_are_told_apart(language):
    tree, cut = DecktetBot(Path(), SIMULATED).tree, []
    for command in tree.get_commands():
        for part in _named(await command.get_translated_payload(tree, Translator())):

            def own(each, key):
                found = each.get(f"{key}_localizations") or {}
                return [words for locale, words in found.items() if language_for(locale) == language]

            if part.get("description"):
                assert own(part, "description"), part["description"]
            cut += [words for words in own(part, "description") + own(part, "name") if words.endswith("…")]
            names = [name for each in part.get("options", ()) for name in {each["name"], *own(each, "name")}]
            assert len(set(names)) == len(names), names
    assert not cut
