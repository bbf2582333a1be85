"""The questions that build a Quincunx move."""

from collections.abc import Mapping, Sequence

from bot.games.card_words import short
from bot.games.grids import cell_step
from bot.games.presenter import Choice, Path, Prompts, Scene, Step
from bot.games.quincunx.plays import account, play_words
from render.language import Lazy, lazy, tr, trc
from render.quincunx import picture
from render.text import format_number, signed
from rules.cards import ACE, CARDS, Card
from rules.cells import CELLS
from rules.game import Move
from rules.planner import PLAN
from rules.quincunx.board import MOST_PENALTY, Board, Placed, View
from rules.quincunx.game import ANNOUNCE, CALL, PASS, PLACE, placed_by
from rules.quincunx.planner import ELSEWHERE, FALLBACK, Dropped


def _gains(placed: Placed) -> str:
    """As in "+4, draw 1"; empty for a play that does nothing."""
    gains = [
        signed(placed.points) if placed.points else "",
        tr("draw {number}", number=placed.drew) if placed.drew else "",
    ]
    return ", ".join(filter(None, gains))


def _short_of_cards(board: Board) -> bool:
    return board.setup.players == 1 and board.draws_needed > 0


def _first_step(scene: Scene[View], keys: Sequence[str]) -> Step:
    labels = {PLACE: tr("Place a card"), CALL: tr("Call muggins"), PASS: trc("on calling muggins", "Pass")}
    labels |= {PLAN: tr("Queue a play"), FALLBACK: tr("Fallback"), ELSEWHERE: tr("Auto-move")}
    prompt, board = "", scene.view.board
    if CALL in keys and board.claim and board.claim.announced is not None:
        total = format_number(board.claim.announced)
        prompt = tr("**Was {total} too low for {play}?**", total=total, play=play_words(board.plays[-1]))
    return Step(prompt, [Choice(key, labels[key], featured=key == PLACE) for key in keys])


def _card_step(scene: Scene[View], verb: str, cards: Sequence[Card]) -> Step:
    board, choices = scene.view.board, []
    for each in cards:
        best = _gains(picture.best_play(board, each)) if picture.previews(board, scene.look) else ""
        choices.append(
            Choice(each.code, short(each), detail=tr("at best {gains}", gains=best) if best else "")
        )
    prompts = {
        PLACE: tr("**Place which card?**"),
        PLAN: tr("✏️ **Queue a card?**"),
        FALLBACK: tr("✏️ **And if that cell is taken?**"),
    }
    return Step(prompts[verb], choices)


def _cell_step(scene: Scene[View], verb: str, playing: Card, names: Sequence[str]) -> Step:
    board, card = scene.view.board, short(playing)
    prompt = (
        tr("**Where will you place {card}?**", card=card)
        if verb == PLACE
        else tr("✏️ **Queue {card} where?**", card=card)
    )
    if _short_of_cards(board) and len(scene.view.hand) == 1:
        prompt += " " + tr("It is your last card: unless it draws, you lose.")
    if not picture.previews(board, scene.look):
        return cell_step(prompt, dict.fromkeys(names, ""))
    tries = {name: board.placing(0, playing, CELLS[name]) for name in names}
    appeal = {name: picture.appeal(board, placed) for name, placed in tries.items()}
    appealing = (name for name in names if appeal[name] > (0, 0))
    best = sorted(appealing, key=lambda name: appeal[name], reverse=True)
    return cell_step(prompt, {name: _gains(placed) for name, placed in tries.items()}, best)


class QuincunxPrompts(Prompts[View]):
    dropped: Mapping[str, Lazy] = {
        Dropped.TAKEN: lazy("Your queued cell was taken, so the plan was dropped."),
        Dropped.OUT_OF_BOUNDS: lazy(
            "Your queued cell would now break the 5×5 limit, so the plan was dropped."
        ),
        Dropped.SCORES_LESS: lazy("Your queued play would now score less, so it was dropped."),
        Dropped.OTHER_DRAWS: lazy("Your queued play would now draw differently, so it was dropped."),
        Dropped.FELL_BACK: lazy("Your queued cell was lost, so your fallback took its place."),
        Dropped.MOVED: lazy("Your queued cell was lost, so the card went to its best open cell."),
    }

    def steps(self, view: View, move: Move) -> Path:
        words = move.split()
        if words[0] != PLAN:
            return tuple(words)
        if ELSEWHERE in words:
            return (ELSEWHERE,)
        return (FALLBACK if FALLBACK in words else PLAN, *words[-2:])

    def step(self, scene: Scene[View], path: Path, keys: Sequence[str]) -> Step:
        if not path:
            return _first_step(scene, keys)
        if path[0] in (ANNOUNCE, CALL):
            play = play_words(scene.view.board.plays[-1])
            if path[0] == CALL:
                return Step(
                    tr("**What was {play} really worth?** You get one try.", play=play),
                    number=trc("box", "The true total"),
                )
            return Step(tr("**What does your {play} score?**", play=play), number=trc("box", "Your total"))
        if len(path) == 1:
            return _card_step(scene, path[0], [CARDS[key] for key in keys])
        return _cell_step(scene, path[0], CARDS[path[1]], keys)

    def describe(self, scene: Scene[View], move: Move) -> str:
        if move == PASS:
            return trc("on calling muggins", "Pass")
        if ELSEWHERE in move:
            return tr("If my queued cell is taken, use that card's best cell")
        verb, *_, last = move.split()
        if verb in (ANNOUNCE, CALL):
            total = format_number(int(last))
            return (
                tr("Announce {total}", total=total) if verb == ANNOUNCE else tr("Call {total}", total=total)
            )
        card, cell = short(placed_by(move)[0]), last
        return (
            tr("Fall back on {card} at {cell}", card=card, cell=cell)
            if FALLBACK in move
            else tr("Place {card} at {cell}", card=card, cell=cell)
        )

    def effects(self, scene: Scene[View], move: Move) -> list[str]:
        board, lines = scene.view.board, []
        if move.startswith(ANNOUNCE) and board.has_penalty:
            return [
                tr(
                    "Too little loses the difference. Too much costs you the excess, up to {most}.",
                    most=MOST_PENALTY,
                )
            ]
        if not move.startswith((PLACE, PLAN)) or ELSEWHERE in move:
            return []
        if board.setup.options["muggins"]:
            lines.append(tr("You will then announce what it scores."))
        elif scene.look.hints:
            placed = board.placing(0, *placed_by(move))
            worth = tr("It scores {worth}.", worth=account(placed, sums=len(placed.parts) <= 2))
            lines.append(worth if placed.parts else tr("It scores nothing there."))
            if _short_of_cards(board) and len(scene.view.hand) == 1 and not placed.drew:
                lines.append(tr("**It is your last card and draws none, so you would lose.**"))
        if move.startswith(PLAN):
            lines.append(tr("-# Played for you if it still scores as much and draws the same."))
        return lines

    def tip(self, scene: Scene[View], path: Path) -> str:
        view = scene.view
        match path:
            case () if view.board.claim:
                return tr("Name the true total and you take the difference. Placing a card ends the chance.")
            case ("announce" | "call", *_):
                return tr("A sum of 12 to 19 scores ten less. A sum of 9 or less is lost.")
            case ("place", *_) if view.board.empty_cells == 1 and not _short_of_cards(view.board):
                return tr("A card drawn on the last cell is charged for at once.")
            case ("place",) if len(view.hand) >= 8:  # its buttons need the room
                return ""
            case ("place",) if _short_of_cards(view.board):
                return tr("A sum of 11 or 20 draws a card. Run out of cards and you lose.")
            case ("place",) if any(card.rank == ACE for card in view.hand):
                return tr("An Ace left in your hand costs 15 when the spread is full.")
            case ("place",):
                return tr("Cards left in your hand cost their rank when the spread is full.")
            case ("place", _):
                return tr("With each neighbour, a sum of 12 to 19 scores ten less; 9 or less is lost.")
        return ""

    def is_costly_slip(self, scene: Scene[View], move: Move, tapped: Path) -> bool:
        return move.startswith(ANNOUNCE) and scene.view.board.has_penalty

    def is_typed(self, move: Move) -> bool:
        return move.startswith((ANNOUNCE, CALL))
