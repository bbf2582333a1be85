"""Where a game came from, and all that shared code does differently for it. A feature adds a subclass."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import ClassVar

from bot.chat.parts import Button, control
from render.language import BLANK, Lazy, lazy, tr

ORIGINS: dict[str, type["Origin"]] = {}  # by kind


@dataclass(frozen=True)
class Origin:
    """A game that a player opened."""

    key: str | None = None  # which one of its kind
    ends_at: float | None = None  # when its time is up

    kind: ClassVar[str] = ""  # as it is stored
    is_private: ClassVar[bool] = False  # no table and no spectators
    is_one_attempt: ClassVar[bool] = False  # at cards that others play too, which it mustn't give away
    is_own_until_shared: ClassVar[bool] = False  # left out of what others look up about its player
    # Arranged for its players, so they can't call it off or cut a holiday short, and no limit of theirs
    # keeps them out of it. When its time is up it is played out rather than closed.
    is_arranged: ClassVar[bool] = False
    label: ClassVar[Lazy | None] = None  # a word for titles
    title: ClassVar[Lazy] = Lazy("{game}".format)
    in_alert: ClassVar[Lazy | None] = None  # what an alert calls it, given the `game`
    no_table: ClassVar[Lazy] = lazy("This game is played privately, so it has no table.")
    no_rematch: ClassVar[Lazy] = BLANK  # if it is one attempt
    no_cancelling: ClassVar[Lazy] = BLANK  # this and the next two, if it is arranged
    no_stand_in: ClassVar[Lazy] = BLANK
    holiday_note: ClassVar[Lazy] = BLANK
    ran_out: ClassVar[Lazy] = lazy("This game's time ran out.")  # when that left it with no result
    resigning: ClassVar[Lazy] = BLANK  # what that costs here

    def __init_subclass__(cls) -> None:
        ORIGINS[cls.kind] = cls

    def in_history(self, company: str) -> str:
        """`company` is as in "against Ann"."""
        return company

    def result_note(self, scores: Sequence[int], is_played_out: bool) -> str:
        return ""

    def onward(self, game_id: int) -> Button:
        """What to do after the game."""
        return Button(tr("Rematch"), control("rematch", game_id), "primary")

    def looking_back(self, game_id: int) -> list[Button]:
        return []


class Alone(Origin):
    """A solitaire, or a game against computers. It has no clock, and is its player's own until shared."""

    kind, is_private, is_own_until_shared = "alone", True, True


def stored_origin(kind: str, key: str | None, ends_at: float | None = None) -> Origin:
    return ORIGINS.get(kind, Origin)(key, ends_at)
