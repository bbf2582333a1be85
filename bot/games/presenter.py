"""What a game supplies so that shared code can put it on a screen.

Text is Discord Markdown unless it says plain. Everything comes from a view, so it can't leak.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from enum import IntEnum
from functools import partial
from typing import Any, Generic, NamedTuple

from bot.chat.parts import Picture
from bot.games.card_words import cards_of, short, spoken
from bot.games.lessons import Exercise
from bot.text import escaped
from render.hand import cards_picture
from render.language import BLANK, Lazy, tr
from render.text import format_number
from render.widgets import BADGES, Look
from rules.cards import CARDS, Cards
from rules.computer import Level
from rules.game import Event, Move, Setup, V
from rules.planner import Plans
from rules.position import Played

Path = tuple[str, ...]  # the steps chosen so far towards a move


@dataclass(frozen=True)
class Scene(Generic[V]):
    """One viewer's knowledge, and how to present it."""

    view: V
    look: Look
    plans: Plans = ()  # the viewer's
    viewer: int | None = None  # the seat that news calls "you"

    def who(self, seat: int) -> str:
        """A seat's badge and name, as Markdown."""
        return f"{BADGES[seat]} **{escaped(self.look.names[seat])}**"

    def about(self, seat: int, own: Lazy, other: Lazy, /, **parts: object) -> str:
        """News of a seat, in one sentence for its own player and another, with a `who`, for the rest."""
        return own(**parts) if seat == self.viewer else other(who=self.who(seat), **parts)

    def score_line(self, scores: Sequence[int]) -> str:
        return " · ".join(f"{self.who(seat)} {format_number(score)}" for seat, score in enumerate(scores))


AnyScene = Scene[Any]


class Interlude(NamedTuple):
    """The end of a round or hand, which is a screen of its own."""

    title: str  # plain: "End of round 2"
    picture: Picture
    text: str = ""  # anything that the picture doesn't say


class Concern(IntEnum):
    """How near a piece of news comes to its reader. They are told in this order."""

    OWN = 0  # their move
    AFFECTS = 1  # it changed their score, their towers or a trick
    RIVAL = 2  # what someone else played
    MINOR = 3


class News(NamedTuple):
    words: str
    concern: Concern
    move: int  # which of the moves that were given
    is_vital: bool = True  # False: near as it comes, it changed nothing of theirs


class Turn(NamedTuple):
    """When a move was made, in plain words."""

    stage: str  # the largest part of a game: "Round 2", or "Turn 5" if there are no rounds
    within: str = ""  # "turn 4"

    @property
    def words(self) -> str:
        return f"{self.stage}, {self.within}" if self.within else self.stage


class Reason(NamedTuple):
    """A fact that favours a move called Y over one called X."""

    weight: float = 0  # roughly in points; at 0 or less, the words don't hold
    words: str = ""  # one sentence; whatever rests on a later choice or a hidden card is only possible


class Choice(NamedTuple):
    key: str
    label: str  # plain and short: a phone has room for about 30 characters on a line of buttons
    detail: str = ""  # what the picture shows about it; added to the label for text only
    featured: bool = False  # stands out, comes first, and keeps its button when there are too many


class Step(NamedTuple):
    prompt: str
    choices: Sequence[Choice] = ()  # one for each key, in the order to show
    menu: str = ""  # the placeholder of a select, for when too many choices aren't featured
    most_buttons: int = 15  # three lines on a phone
    number: str = ""  # if set, the keys are whole numbers, typed in a modal under this label


class Page(NamedTuple):
    """One screen of the rules, with a position or some cards to look at."""

    title: Lazy
    text: Lazy = BLANK  # with any rulings of ours marked ★
    scene: Callable[[], AnyScene] | None = None
    cards: str = ""  # their codes

    def saying(self, text: Lazy) -> "Page":
        return self._replace(text=text)


class Guide(NamedTuple):
    summary: Lazy  # the game in one line; plain, up to 100 characters
    pages: Sequence[Page]
    credit: Lazy
    tagline: Lazy | None = None  # for /help, if the summary is longer than seven words
    # Roughly how often a game waits for a person, by which the lobby allows for its options.
    waits: Callable[[Setup], int] | None = None
    computers: int = 1  # how many Play the computer seats
    easiest: Mapping[str, int] = {}

    def options_for(self, level: str) -> Mapping[str, int]:
        """For a game against the computer that a button starts."""
        return self.easiest if level == Level.EASY else {}


class Narrator(ABC, Generic[V]):
    """How a game stands, and what has happened in it."""

    @abstractmethod
    def heading(self, scene: Scene[V]) -> str:
        """Where the game has got to, in a few plain words: "Turn 3 of 10"."""

    def turn(self, scene: Scene[V]) -> Turn:
        """Of the move that is about to be made."""
        return Turn(self.heading(scene))

    @abstractmethod
    def status(self, scene: Scene[V]) -> str:
        """The scores and the public facts that matter now, for those who go by words."""

    @abstractmethod
    def tell(self, scene: Scene[V], event: Event) -> str:
        """One event in full, or "". The scene may be a later one: use it only for names and options.

        Each line must be true alone, since the line before it may be cut.
        """

    def brief(self, scene: Scene[V], event: Event) -> str:
        """The same in one line of about ten words, or "" if the picture says it all."""
        return self.tell(scene, event)

    def concern(self, scene: Scene[V], event: Event, mover: int) -> Concern:
        return Concern.OWN if mover == scene.viewer else Concern.RIVAL

    def news(self, scene: Scene[V], moves: Sequence[Played], is_pictured: bool = True) -> Iterator[News]:
        """Some moves on one board, in brief. `is_pictured` says that the board after them is in sight."""
        for at, played in enumerate(moves):
            for event in played.events:
                if words := self.brief(scene, event):
                    yield News(words, self.concern(scene, event, played.seat), at)

    def feat(self, scene: Scene[V], event: Event, seat: int, points: int, stage: int) -> str:
        """An event that scored, as a game's best moment. `stage` is its round or board, from 1."""
        return tr("{who} scored {points} in one move.", who=scene.who(seat), points=points)

    def waiting_for(self, scene: Scene[V], who: str) -> str:
        """Said in public. It has no full stop, since a deadline may follow."""
        return tr("Waiting for {who} to move", who=who)

    def hands(self, view: Any) -> str:
        """All that a seat holds, in one short line, for replays. By default, the view's `hand`."""
        return cards_of(view.hand)

    def private(self, scene: Scene[V]) -> str:
        """The viewer's hand and other secrets."""
        held = self.hands(scene.view)
        return tr("Your hand: {cards}", cards=held) if held else ""

    def layout(self, scene: Scene[V]) -> Sequence[str]:
        """Lines for what only the picture shows. With `status` and `private`, enough to play by."""
        return ()

    def unseen(self, view: V) -> Cards:
        """The cards that the viewer can't place: in other hands, or still to be drawn."""
        return ()

    def supply(self, scene: Scene[V]) -> str:
        """More about what is left to play with, to list with the unseen cards."""
        return ""

    def verdict(self, scene: Scene[V]) -> str:
        """Anything that a game played to its end needs besides the winners and scores."""
        return ""


class Prompts(Generic[V]):
    """The questions that build a move. By default each word of a move is a step, labelled as it is."""

    dropped: Mapping[str, Lazy] = {}  # a sentence for each of the planner's reasons

    def steps(self, view: V, move: Move) -> Path:
        """A move or plan as the steps that choose it. No path may start another; no key has a space."""
        return tuple(move.split())

    def step(self, scene: Scene[V], path: Path, keys: Sequence[str]) -> Step:
        """Ask for the next step. With an empty path it is also asked for a seat that isn't awaited."""
        return Step(tr("**Choose your move.**"), [Choice(key, key) for key in keys])

    def describe(self, scene: Scene[V], move: Move) -> str:
        """A legal move or a plan in a few words, as an order: "Place 5 🐉🪢 at d4"."""
        return move[0].upper() + move[1:]

    def question(self, scene: Scene[V], move: Move) -> str:
        return tr("**{move}?**", move=self.describe(scene, move))

    def effects(self, scene: Scene[V], move: Move) -> list[str]:
        """What a move or plan will do, a line each. Never a card that would be drawn."""
        return []

    def preview(self, scene: Scene[V], move: Move) -> str:
        """Shown where a move is confirmed, or is the only one."""
        return "\n".join([self.question(scene, move), *self.effects(scene, move)])

    def tip(self, scene: Scene[V], path: Path) -> str:
        """For a newcomer: the one rule that matters most at this step or preview, in about 15 words."""
        return ""

    def why_dropped(self, reason: str) -> str:
        return self.dropped[reason]() if reason in self.dropped else tr("Your plan was dropped.")

    def is_typed(self, move: Move) -> bool:
        """Whether its last step is a `number`."""
        return False

    def is_costly_slip(self, scene: Scene[V], move: Move, tapped: Path) -> bool:
        """Whether a move between people needs Confirm. `tapped` ends at the player's last tap."""
        return False


class Pictures(ABC, Generic[V]):
    @abstractmethod
    def draw(self, scene: Scene[V], path: Path = ()) -> bytes:
        """The viewer's picture, showing the steps chosen so far; a whole move is previewed."""

    def draw_moves(self, scene: Scene[V], moves: Mapping[str, Move]) -> bytes:
        """The viewer's picture, with the cards and places of each move marked by its letter."""
        return self.draw(scene)

    @abstractmethod
    def alt(self, scene: Scene[V]) -> str:
        """The picture in plain words, up to 1,024 characters."""

    def interlude(self, scene: Scene[V], event: Event) -> Interlude | None:
        """If this event ends a round or hand. The scene may be a later one, as for `tell`."""
        return None


class Presenter(NamedTuple):
    guide: Guide
    narrator: Narrator[Any]
    prompts: Prompts[Any]
    pictures: Pictures[Any]
    reasons: Callable[[AnyScene, Move, Move], Iterable[Reason]] = lambda scene, worse, better: ()
    lesson: Sequence[Exercise] = ()

    def reason(self, scene: AnyScene, worse: Move, better: Move, gap: float) -> str:
        """The weightiest fact, or "" if none accounts for a fair part of the gap between the moves."""
        weight, words = max(self.reasons(scene, worse, better), default=Reason())
        return words if weight >= gap / 5 else ""

    def in_words(self, scene: AnyScene) -> str:
        """All that the picture shows, and no more."""
        narrator = self.narrator
        said = [narrator.status(scene), *narrator.layout(scene), narrator.private(scene)]
        if scene.look.totals:
            said[:0] = [
                tr("Totals: {scores}", scores=scene.score_line(scene.look.totals)),
                tr("On this board:"),
            ]
        return "\n".join(filter(None, said))

    def picture(self, scene: AnyScene, path: Path = ()) -> Picture:
        draw = partial(self.pictures.draw, scene, path)
        return Picture(draw, self.pictures.alt(scene), lambda: self.in_words(scene))

    def illustration(self, page: Page) -> Picture | None:
        if page.scene:
            return self.picture(page.scene())
        cards = [CARDS[code] for code in page.cards.split()]
        alt, words = (", ".join(map(say, cards)) for say in (spoken, short))
        return Picture(partial(cards_picture, *cards), alt, lambda: words) if cards else None
