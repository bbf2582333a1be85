"""What a game supplies so that shared code can put it on a screen."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, ClassVar, Generic, NamedTuple

from bot.wording.words import seat_labels, short
from render.text import format_number
from render.widgets import Look
from rules.game import Event, Move, Outcome, Setup, V

Path = tuple[str, ...]  # the steps chosen so far towards a move


@dataclass(frozen=True)
class Scene(Generic[V]):
    """One viewer's knowledge, and how to present it."""

    view: V
    look: Look

    def who(self, seat: int) -> str:
        """A seat's badge and name, as Markdown."""
        return seat_labels(tuple(self.look.names))[seat]

    def score_line(self, scores: Sequence[int]) -> str:
        return " · ".join(f"{self.who(seat)} {format_number(score)}" for seat, score in enumerate(scores))


class Figure(NamedTuple):
    draw: Callable[[], bytes]  # called later in another process, so it must pickle: no lambdas
    alt: str


class Interlude(NamedTuple):
    """The end of a round or hand, shown above the next deal."""

    text: str
    figure: Figure


class Choice(NamedTuple):
    key: str
    label: str  # plain text; about 34 characters show on a button
    detail: str = ""  # a second line, shown only in a select
    featured: bool = False  # stands out, and keeps a button when the others go into selects


class Step(NamedTuple):
    """Up to ten choices become buttons. More go into selects, below buttons for ten featured ones."""

    prompt: str
    choices: Sequence[Choice] = ()  # one for each key, in the order to show
    noun: str = "choices"  # for a select's placeholder: "All cells"
    number: str = ""  # if set, the keys are whole numbers, typed in a modal under this label


class Wording(ABC, Generic[V]):
    """Text is Discord Markdown unless it says plain. Everything comes from a view, so it can't leak."""

    summary: ClassVar[str]  # the game in one line; plain, up to 100 characters
    rules: ClassVar[str]  # the game on one screen, with our rulings marked ★; up to 3,300 characters
    credit: ClassVar[str]

    @abstractmethod
    def example(self) -> Figure:
        """The picture for the rules page, drawn by the real renderer."""

    @abstractmethod
    def waits(self, setup: Setup) -> int:
        """Roughly how often a game waits for a person, from which the lobby says how long it takes."""

    @abstractmethod
    def heading(self, scene: Scene[V]) -> str:
        """Where the game has got to, in a few plain words: "Turn 3 of 10"."""

    @abstractmethod
    def status(self, scene: Scene[V]) -> str:
        """The scores and the public facts that matter now, for the table and the panel."""

    @abstractmethod
    def asks(self, scene: Scene[V]) -> str:
        """Completes "Waiting for Ann to …", in public."""

    @abstractmethod
    def private(self, scene: Scene[V]) -> str:
        """The viewer's hand and other secrets, for the panel."""

    @abstractmethod
    def layout(self, scene: Scene[V]) -> Sequence[str]:
        """Lines for what only the picture shows. With `status` and `private`, enough to play by."""

    @abstractmethod
    def alt(self, scene: Scene[V]) -> str:
        """The picture in plain words, up to 1,024 characters."""

    @abstractmethod
    def picture(self, scene: Scene[V], path: Path = ()) -> bytes:
        """The viewer's picture, showing the steps chosen so far; a whole move is previewed."""

    @abstractmethod
    def tell(self, scene: Scene[V], event: Event) -> str:
        """One event as news, or "". The scene may be a later one: use it only for names and options."""

    @abstractmethod
    def step(self, scene: Scene[V], path: Path, keys: Sequence[str]) -> Step:
        """Ask for the next step. With an empty path it is also asked for a seat that isn't awaited."""

    @abstractmethod
    def describe(self, scene: Scene[V], move: Move) -> str:
        """A legal move or a plan in a few words, as an order: "Place 5 🐉🪢 at d4"."""

    @abstractmethod
    def preview(self, scene: Scene[V], move: Move) -> str:
        """What a move or plan will do, shown before Confirm. Never a card that would be drawn."""

    def hands(self, view: Any) -> str:
        """All that a seat holds, in one short line, for replays. By default, the view's `hand`."""
        return ", ".join(map(short, view.hand))

    def steps(self, view: V, move: Move) -> Path:
        """A move or plan as the steps that choose it. No path may start another; no key has a space."""
        return tuple(move.split())

    def needs_confirm(self, move: Move) -> bool:
        return True

    def interlude(self, scene: Scene[V]) -> Interlude | None:
        return None

    def verdict(self, scene: Scene[V], outcome: Outcome) -> str:
        """Anything that the result needs besides the winners and scores, which shared code gives."""
        return ""


AnyScene = Scene[Any]
AnyWording = Wording[Any]
