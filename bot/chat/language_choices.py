"""The languages, as a setting offers them."""

from render.language import Lazy, language_name, languages

AUTOMATIC = "auto"


def choices(automatic: Lazy) -> dict[str, Lazy | str]:
    """Each is named in itself, for someone who can't read the rest."""
    return {AUTOMATIC: automatic, **{each: language_name(each) for each in languages()}}
