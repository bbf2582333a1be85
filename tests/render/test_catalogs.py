"""Every catalog is complete, keeps what each text needs, and fits. Add `-k de` for one language."""

import re
from collections import Counter
from functools import cache

import pytest
from babel.messages.pofile import read_po

from render.language import CATALOGS, languages
from scripts.catalogs import template

each_language = pytest.mark.parametrize("language", languages()[1:])
_MARKUP = r"^(?:#+ |-# |- |\d\. )?(?:⚠️|✏️|⏰|🏆|★)?"
_SUBCOMMAND = "start|daily|race|rules|learn|autojoin|table|cancel"
_COMMAND = rf"(?<![\w/}}])/(?:[a-z]+(?:-[a-z]+)?|{{\w+}})(?: (?:{_SUBCOMMAND})(?=`))?"
_ROOM = {"box": 45, "option": 32}


@cache
def texts():
    return {(each.id, each.context): each for each in list(template())[1:]}


@cache
def catalog(language):
    with (CATALOGS / f"{language}.po").open("rb") as file:
        return read_po(file, abort_invalid=True)


def pairs(language):
    """Each English text with its context and its translation; of a plural, each form."""
    for each in list(catalog(language))[1:]:
        if each.pluralizable:
            yield from ((each.id[min(at, 1)], None, form) for at, form in enumerate(each.string))
        else:
            yield each.id, each.context, each.string


def faults(english, context, translation, options):
    if set(re.findall(r"{.*?}|[{}]", english)) != set(re.findall(r"{.*?}|[{}]", translation)):
        yield "its {parts} differ"
    if translation.count("**") != english.count("**") or translation.count("`") % 2:
        yield "its ** or ` differ"
    if [re.match(_MARKUP, each)[0] for each in english.split("\n")] != [
        re.match(_MARKUP, each)[0] for each in translation.split("\n")
    ]:
        yield "its lines, or how they begin, differ"
    if Counter(re.findall(_COMMAND, english)) != Counter(re.findall(_COMMAND, translation)):
        yield "its /commands differ"
    for name in options.keys() & re.findall(r"[` ](\w+)`", english):
        if f"{options[name]}`" not in translation:
            yield f"it should name the option `{options[name]}`"
    # Any short text may be a button's label, and any of middling length an option in a list.
    room = _ROOM.get(context, 80 if len(english) <= 40 else max(100, 2 * len(english)))
    if len(translation) > room and context != "typed":
        yield "it is too long"
    if context == "option" and (
        not re.fullmatch(r"[\w-]+", translation) or translation != translation.lower()
    ):
        yield "Discord refuses such a name"
    if context == "typed, in this order" and translation.count(",") != english.count(","):
        yield "it needs one word for each"


@each_language
def test_it_has_every_text_and_no_other(language):
    own = {(each.id, each.context): each for each in list(catalog(language))[1:]}
    assert own.keys() == texts().keys(), "run python -m scripts.catalogs"
    assert not [english for english, _, translation in pairs(language) if not translation]
    assert not [key for key, each in own.items() if each.fuzzy]


@each_language
def test_each_text_keeps_its_parts_markup_and_commands_and_fits(language):
    options = {english: own for english, context, own in pairs(language) if context == "option"}
    found = [(each[0], fault) for each in pairs(language) for fault in faults(*each, options)]
    assert not found, "\n".join(f"{english!r}: {fault}" for english, fault in found)


@pytest.mark.parametrize(
    ("english", "translation", "fault"),
    [
        ("{who} wins", "{wer} gewinnt", "parts"),
        ("**Pick.**", "**Wähle.", "**"),
        ("-# Note", "Hinweis", "lines"),
        ("Type `/league start`.", "Tippe `/league starten`.", "commands"),
        ("With `hints` on", "Mit `hints`", "`tipps`"),
        ("Play", "Spielen" * 12, "long"),
    ],
)
def test_the_check_finds_each_kind_of_fault(english, translation, fault):
    [found] = faults(english, None, translation, {"hints": "tipps"})
    assert fault in found


def test_the_five_languages_are_there_and_say_who_translated_them():
    assert {"de", "es", "fr", "it", "pt_BR"} <= set(languages())
    assert all("translated" in catalog(each).header_comment for each in languages()[1:])
