"""What a game supplies so that shared code can put it on a screen.

Text is Discord Markdown unless it says plain. Everything comes from a view, so it can't leak.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any, Generic, NamedTuple

from bot.games.card_words import short
from bot.text import escaped
from render.text import format_number
from render.widgets import BADGES, Look
from rules.game import Event, Move, Outcome, Setup, V

MOST_BUTTONS = 10
Path = tuple[str, ...]  # the steps chosen so far towards a move


@dataclass(frozen=True)
class Scene(Generic[V]):
    """One viewer's knowledge, and how to present it."""

    view: V
    look: Look

    def who(self, seat: int) -> str:
        """A seat's badge and name, as Markdown."""
        return f"{BADGES[seat]} **{escaped(self.look.names[seat])}**"

    def score_line(self, scores: Sequence[int]) -> str:
        return " · ".join(f"{self.who(seat)} {format_number(score)}" for seat, score in enumerate(scores))


AnyScene = Scene[Any]


class Picture(NamedTuple):
    draw: Callable[[], bytes]  # called later in another process, so it must pickle: no lambdas
    alt: str


class Interlude(NamedTuple):
    """The end of a round or hand, shown above the next deal."""

    text: str
    picture: Picture


class Choice(NamedTuple):
    key: str
    label: str  # plain text; about 34 characters show on a button
    detail: str = ""  # a second line, shown only in a select
    featured: bool = False  # stands out, and keeps a button when the others go into selects


class Step(NamedTuple):
    """Up to MOST_BUTTONS choices become buttons. More go into selects, below buttons for the featured."""

    prompt: str
    choices: Sequence[Choice] = ()  # one for each key, in the order to show
    noun: str = "choices"  # for a select's placeholder: "All cells"
    number: str = ""  # if set, the keys are whole numbers, typed in a modal under this label


class Guide(NamedTuple):
    summary: str  # the game in one line; plain, up to 100 characters
    rules: str  # with any rulings of ours marked ★; up to 3,300 characters
    credit: str
    example: Callable[[], AnyScene]  # drawn on the rules page
    # Roughly how often a game waits for a person, from which the lobby says how long it takes.
    waits: Callable[[Setup], int] | None = None


class Narrator(ABC, Generic[V]):
    """How a game stands, and what has happened in it."""

    @abstractmethod
    def heading(self, scene: Scene[V]) -> str:
        """Where the game has got to, in a few plain words: "Turn 3 of 10"."""

    @abstractmethod
    def status(self, scene: Scene[V]) -> str:
        """The scores and the public facts that matter now, for the table and the panel."""

    @abstractmethod
    def tell(self, scene: Scene[V], event: Event) -> str:
        """One event as news, or "". The scene may be a later one: use it only for names and options."""

    def waiting_for(self, scene: Scene[V], who: str) -> str:
        """Said in public. It has no full stop, since a deadline may follow."""
        return f"Waiting for {who} to move"

    def hands(self, view: Any) -> str:
        """All that a seat holds, in one short line, for replays. By default, the view's `hand`."""
        return ", ".join(map(short, view.hand))

    def private(self, scene: Scene[V]) -> str:
        """The viewer's hand and other secrets, for the panel."""
        held = self.hands(scene.view)
        return f"Your hand: {held}" if held else ""

    def layout(self, scene: Scene[V]) -> Sequence[str]:
        """Lines for what only the picture shows. With `status` and `private`, enough to play by."""
        return ()

    def verdict(self, scene: Scene[V], outcome: Outcome) -> str:
        """Anything that the result needs besides the winners and scores, which shared code gives."""
        return ""


class Prompts(Generic[V]):
    """The questions that build a move. By default each word of a move is a step, labelled as it is."""

    def steps(self, view: V, move: Move) -> Path:
        """A move or plan as the steps that choose it. No path may start another; no key has a space."""
        return tuple(move.split())

    def step(self, scene: Scene[V], path: Path, keys: Sequence[str]) -> Step:
        """Ask for the next step. With an empty path it is also asked for a seat that isn't awaited."""
        return Step("**Choose your move.**", [Choice(key, key) for key in keys])

    def describe(self, scene: Scene[V], move: Move) -> str:
        """A legal move or a plan in a few words, as an order: "Place 5 🐉🪢 at d4"."""
        return move[0].upper() + move[1:]

    def question(self, scene: Scene[V], move: Move) -> str:
        return f"**{self.describe(scene, move)}?**"

    def effects(self, scene: Scene[V], move: Move) -> list[str]:
        """What a move or plan will do, a line each. Never a card that would be drawn."""
        return []

    def preview(self, scene: Scene[V], move: Move) -> str:
        """Shown before Confirm."""
        return "\n".join([self.question(scene, move), *self.effects(scene, move)])

    def needs_confirm(self, move: Move) -> bool:
        return True


class Pictures(ABC, Generic[V]):
    @abstractmethod
    def draw(self, scene: Scene[V], path: Path = ()) -> bytes:
        """The viewer's picture, showing the steps chosen so far; a whole move is previewed."""

    @abstractmethod
    def alt(self, scene: Scene[V]) -> str:
        """The picture in plain words, up to 1,024 characters."""

    def interlude(self, scene: Scene[V]) -> Interlude | None:
        return None


class Presenter(NamedTuple):
    guide: Guide
    narrator: Narrator[Any]
    prompts: Prompts[Any]
    pictures: Pictures[Any]

    def picture(self, scene: AnyScene, path: Path = ()) -> Picture:
        return Picture(partial(self.pictures.draw, scene, path), self.pictures.alt(scene))

    def example(self) -> Picture:
        return self.picture(self.guide.example())
