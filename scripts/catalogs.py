"""Brings each catalog in render/locales up to date with the code, and starts one for any language named.

python -m scripts.catalogs [nl ...]
"""

import ast
import re
import sys
import tomllib
from collections.abc import Generator, Iterator
from pathlib import Path
from typing import Any

from babel.messages import Catalog, Message
from babel.messages.extract import extract
from babel.messages.pofile import read_po, write_po
from discord import app_commands

from bot.app import DecktetBot
from bot.tuning import SIMULATED
from render.language import CATALOGS
from rules.cards import DECK, SUITS
from rules.registry import GAMES

ROOT = Path(__file__).parent.parent
NOTES = tomllib.loads(Path(__file__).with_name("catalog_notes.toml").read_text(encoding="utf-8"))
_KEYWORDS: dict[str, Any] = dict.fromkeys(["tr", "lazy", "BadSetup"]) | {"trn": (1, 2)}
_KEYWORDS |= dict.fromkeys(["trc", "lazyc"], ((1, "c"), 2))
_TAG = "# Translators: "


def _calls(file: Any, keywords: Any, _tags: Any, options: Any) -> Generator[Any, None, None]:
    """Babel's own reader of Python misses a call that is inside another, or inside an f-string."""
    source = file.read().decode()
    lines = ["", "", *source.splitlines()]
    calls = (each for each in ast.walk(ast.parse(source)) if isinstance(each, ast.Call))
    for call in sorted(calls, key=lambda each: (each.lineno, each.col_offset)):
        texts = [each.value if isinstance(each, ast.Constant) else None for each in call.args]
        if isinstance(call.func, ast.Name) and call.func.id in keywords and texts and texts[0]:
            comment = lines[call.lineno].partition(_TAG)[2]  # on the line above
            yield call.lineno, call.func.id, tuple(texts), [comment] if comment else []


def _add_names(catalog: Catalog) -> None:
    """Those that the code doesn't spell out."""
    for term, meaning in NOTES["glossary"].items():
        catalog.add(term, context="glossary", auto_comments=[meaning])
    names = {
        "suit": list(SUITS.values()),
        "rank": [card.rank_name for card in DECK if not card.is_number],
        "card": [card.name for card in DECK],
        "option": [
            option.name
            for command in DecktetBot(Path(), SIMULATED).tree.walk_commands()
            if isinstance(command, app_commands.Command)
            for option in command.parameters
        ],
    }
    for context, each in names.items():
        for name in each:
            catalog.add(name, context=context)
    for game in GAMES.values():
        for option in game.options:
            catalog.add(option.summary, locations=[(f"rules/{game.name}/game.py", 0)])


def _notes(message: Message) -> Iterator[str]:
    english = message.id if isinstance(message.id, str) else message.id[-1]
    if note := NOTES["contexts"].get(message.context):
        yield note
    for folder, note in NOTES["places"].items():
        if (
            message.locations
            and all(path.startswith(folder) for path, _ in message.locations)
            and not message.context
        ):
            yield note
    for part in dict.fromkeys(re.findall(r"{\w+}", english)):
        if note := NOTES["parts"].get(part[1:-1]):
            yield f"{part}: {note}"
    words = re.sub(r"{\w+}|`.*?`", "", english)
    terms = [term for term in NOTES["glossary"] if re.search(rf"(?i)\b{term}(s|d|ed)?\b", words)]
    if terms and message.context not in ("glossary", "option"):
        yield f"See the glossary: {', '.join(terms)}."


def template() -> Catalog:
    """Every text, with its notes for translators."""
    catalog = Catalog()
    _add_names(catalog)
    for path in (
        each for folder in ("bot", "render", "rules") for each in sorted((ROOT / folder).rglob("*.py"))
    ):
        with path.open("rb") as file:
            for _, english, comments, context in extract(_calls, file, _KEYWORDS):
                place = path.relative_to(ROOT).as_posix(), 0
                catalog.add(english, locations=[place], auto_comments=comments, context=context)
    for message in list(catalog)[1:]:
        message.auto_comments += _notes(message)
    return catalog


def update(language: str, texts: Catalog) -> None:
    """A text that has changed needs translating again, and is in English until then."""
    path, catalog = CATALOGS / f"{language}.po", Catalog(language, header_comment="", fuzzy=False)
    if path.exists():
        with path.open("rb") as file:
            catalog = read_po(file)
    catalog.update(texts, no_fuzzy_matching=True, update_creation_date=False)
    catalog.project, catalog.version, catalog.msgid_bugs_address = "decktet-bot", "", ""
    catalog.last_translator = catalog.language_team = ""
    with path.open("wb") as file:
        write_po(file, catalog, width=0, include_lineno=False, ignore_obsolete=True)


if __name__ == "__main__":
    texts = template()
    for name in sorted({*(path.stem for path in CATALOGS.glob("*.po")), *sys.argv[1:]}):
        update(name, texts)
