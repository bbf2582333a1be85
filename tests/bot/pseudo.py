"""Two made-up languages, each English in another alphabet. Latin letters have escaped translation."""

import re
from string import ascii_lowercase

from babel.messages import Catalog
from babel.messages.pofile import write_po

from rules.registry import GAMES
from scripts.catalogs import template
from tests.bot import seeded, sim

ALPHABETS = {"ru": "абцдефгхийклмнопярстувшжыз", "el": "αβψδεφγηιξκλμνοπάρστθωςχυζ"}
_SCRIPTS = {"ru": "[а-яё]", "el": "[α-ω]"}
_KEPT = r"(\{\w+\}|`.*?`|\b[XY]\b)"
_NAMES = [*sim.NAMES, *seeded.NAMES, *(game.title for game in GAMES.values()), "Ziggurat", "Mod", "Club"]
# Markup, commands, what was typed, cells, badges' letters, and the names of people and games.
_NO_LANGUAGE = (
    rf"`.*?`|<.*?>|https://\S+|“.*?”|\b[a-z]\d+\b|\b[A-DXY]\b|{'|'.join(sorted(_NAMES, reverse=True))}"
)


def _spelled(english, alphabet):
    letters = str.maketrans(ascii_lowercase + ascii_lowercase.upper(), alphabet + alphabet.upper())
    pieces = re.split(_KEPT, english)
    return "".join(each if at % 2 else each.translate(letters) for at, each in enumerate(pieces))


def write_catalogs(folder):
    """As a translator would add them, with no change to the code."""
    texts = list(template())[1:]
    for language, alphabet in ALPHABETS.items():
        catalog = Catalog(language, fuzzy=False)
        for each in texts:
            forms = (
                (each.id[0], *[each.id[1]] * (catalog.num_plurals - 1)) if each.pluralizable else [each.id]
            )
            spelled = tuple(_spelled(form, alphabet) for form in forms)
            catalog.add(each.id, spelled if each.pluralizable else spelled[0], context=each.context)
        with (folder / f"{language}.po").open("wb") as file:
            write_po(file, catalog, width=0)


def escaped_words(text, *allowed):
    return re.findall("[A-Za-z]+", re.sub("|".join([*allowed, _NO_LANGUAGE]), " ", text))


def languages_in(text):
    return {language for language, letters in _SCRIPTS.items() if re.search(letters, text)}
