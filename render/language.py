"""The language that is being spoken, and texts in it. Each catalog in `locales` is a language.

Whoever makes a message says for whom, with `speaking`. A task would otherwise inherit its starter's language.
"""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache, lru_cache, partial
from gettext import GNUTranslations, NullTranslations
from io import BytesIO
from pathlib import Path
from typing import TypeVar

from babel import Locale, negotiate_locale
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po
from babel.numbers import format_decimal

T = TypeVar("T")
ENGLISH = "en"
CATALOGS = Path(__file__).parent / "locales"
_spoken = ContextVar("language", default=ENGLISH)


@cache
def languages() -> tuple[str, ...]:
    return ENGLISH, *sorted(path.stem for path in CATALOGS.glob("*.po"))


@lru_cache(maxsize=128)
def language_for(locale: str) -> str:
    """Such as "es" for "es-419". English, for one that has no catalog."""
    return negotiate_locale([locale.replace("-", "_")], languages()) or ENGLISH


def spoken_language() -> str:
    return _spoken.get()


def speak(language: str) -> None:
    """From here to the end of the `speaking` that this is in."""
    _spoken.set(language)


@contextmanager
def speaking(language: str) -> Iterator[None]:
    token = _spoken.set(language)
    try:
        yield
    finally:
        _spoken.reset(token)


def in_language(language: str, job: Callable[[], T]) -> T:
    """For a job that goes to another process or thread."""
    with speaking(language):
        return job()


@cache
def _conventions(language: str) -> Locale:
    return Locale.parse("en_GB" if language == ENGLISH else language)


def conventions() -> Locale:
    """For lists, numbers and dates."""
    return _conventions(_spoken.get())


def language_name(language: str) -> str:
    """In that language."""
    return capitalized(Locale.parse(language).display_name or language)


@cache
def _catalog(language: str) -> NullTranslations:
    """Compiled as it is read, so that there is nothing to build."""
    if language == ENGLISH:
        return NullTranslations()
    with (CATALOGS / f"{language}.po").open("rb") as source:
        write_mo(compiled := BytesIO(), read_po(source))
    return GNUTranslations(BytesIO(compiled.getvalue()))


def _filled(message: str, parts: dict[str, object]) -> str:
    return message.format_map(parts) if parts else message


def tr(message: str, /, **parts: object) -> str:
    return _filled(_catalog(_spoken.get()).gettext(message), parts)


def trc(context: str, message: str, /, **parts: object) -> str:
    """The context tells a translator which meaning this is."""
    return _filled(_catalog(_spoken.get()).pgettext(context, message), parts)


def trn(one: str, several: str, count: int, /, **parts: object) -> str:
    """In the form that suits `count`, which is also a part."""
    message = _catalog(_spoken.get()).ngettext(one, several, abs(count))
    return _filled(message, {"count": _figures(count, _spoken.get()), **parts})


@lru_cache(maxsize=1024)
def _figures(number: int, language: str) -> str:
    return format_decimal(number, locale=_conventions(language)).replace("-", "−")


class Lazy:
    """A text that is written before its reader is known. Calling it, with any more parts, translates it."""

    def __init__(self, say: Callable[..., str]) -> None:
        self._say = say

    def __call__(self, **parts: object) -> str:
        return self._say(**parts)

    def __str__(self) -> str:
        return self._say()


BLANK = Lazy(str)


def lazy(message: str, /, **parts: object) -> Lazy:
    return Lazy(partial(tr, message, **parts))


def lazyc(context: str, message: str, /, **parts: object) -> Lazy:
    return Lazy(partial(trc, context, message, **parts))


def capitalized(words: str) -> str:
    return words[:1].upper() + words[1:]


def lowered(words: str) -> str:
    """To go on from a comma. Only in English, since a German noun must keep its capital."""
    return words[:1].lower() + words[1:] if _spoken.get() == ENGLISH else words
