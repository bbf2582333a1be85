"""The Centrifuge pictures: the table with the viewer's hand, and the end of a hand."""

from collections.abc import Mapping, Sequence

from render.canvas import INNER, MARGIN, WIDTH, Canvas, Sprite
from render.card_names import suit_word
from render.cards import tile
from render.centrifuge.trick import TrickPanel, last_trick, position_tag, side_of_table
from render.hand import Hand
from render.language import lazy, tr, trn
from render.palette import GOLD, MUTED, PANEL, WHITE, sign_colour
from render.scoreboard import Plate, Scoreboard, name_tag
from render.text import signed, text
from render.widgets import Look, caption, plan_mark, row, slab, suit_chip, tick
from rules.cards import Card
from rules.centrifuge.scoring import Seating, Tally
from rules.centrifuge.table import Holding, View
from rules.centrifuge.tricks import WORTH, Trick, playable

_GAP, _AIM, _COUNT = 10, 88, 60
# By hand, and whether it collects.
_AIMS = {
    ("", True): lazy("Collect {suit}"),
    ("", False): lazy("Avoid {suit}"),
    ("right", True): lazy("Right hand: collect {suit}"),
    ("left", True): lazy("Left hand: collect {suit}"),
    ("left", False): lazy("Left hand: avoid {suit}"),
}


def collects(seating: Seating, position: int) -> bool:
    """Whether a position's player gains by its count. With both_teams a negative count hurts the other."""
    own = seating.scores_for[position] == seating.side(seating.seat(position))
    return (seating.polarity[position] > 0) == own


def draw(
    view: View, look: Look, chosen: Card | None = None, planned: bool = False, marks: Mapping[Card, str] = {}
) -> bytes:
    """The table as the viewer sees it. A chosen card is tried in the trick, unless it is only planned."""
    board, seating = view.board, view.board.seating
    if board.over and board.tally:
        return draw_tally(board.tally, board.scores, look, view.seat)
    scores = _scoreboard(look, seating, board.scores, view.seat, awaited=seating.seat(board.trick.turn))
    trying = None if planned else chosen
    if board.tricks and not board.trick.cards and not trying:
        trick = TrickPanel(look, seating, board.tricks[-1], last=True)
    else:
        trick = TrickPanel(look, seating, board.trick, trying)
    before = last_trick(seating, board.tricks[-1]) if board.tricks and board.trick.cards else None
    trick_top = scores.bottom + _GAP + (before.height + _GAP // 2 if before else 0)
    holding, top = None if look.ending else view.shown, trick_top + trick.height
    hand = _hand(view, look, holding, chosen, marks) if holding else Hand(())
    canvas = Canvas(top + (_AIM + 2 * _GAP + hand.height - 8 if holding else 0) + MARGIN)

    scores.draw(canvas)
    if before:
        canvas.stamp(before, WIDTH / 2, scores.bottom + _GAP * 0.7 + before.height / 2)
    trick.draw(canvas, trick_top)
    if holding:
        _draw_aim(canvas, view, look, holding, top + _GAP)
        hand.draw(canvas, top + _AIM + 2 * _GAP)
    return canvas.png()


def _scoreboard(
    look: Look, seating: Seating, scores: Sequence[int], viewer: int | None, awaited: int | None = None
) -> Scoreboard:
    plates = [Plate(scores[seating.side(seat)], awaited=seat == awaited) for seat in range(seating.players)]
    return Scoreboard(look, plates, viewer, teams=seating.sides < seating.players)


def _hand(view: View, look: Look, holding: Holding, chosen: Card | None, marks: Mapping[Card, str]) -> Hand:
    trick = view.board.trick
    lead = () if view.board.has_played(holding.position) else trick.cards
    allowed = playable(holding.cards, lead)
    hinted = look.hints and lead and view.awaited and not chosen
    notes = {card: _hint(trick, card) for card in allowed} if hinted else {}
    return Hand(
        holding.cards,
        chosen=[chosen] if chosen else (),
        dimmed=[card for card in holding.cards if card not in allowed],
        notes=notes | {card: plan_mark(words) for card, words in marks.items()},
        small=chosen is not None,
    )


def _hint(trick: Trick, card: Card) -> Sprite:
    """What a card would add, and a tick if it would then be taking the trick."""
    worth = WORTH[trick.cards[0]][card]
    label = text(signed(worth), 30, sign_colour(worth))
    return row(label, tick(30, GOLD), gap=2) if trick.adding(card).taker == trick.turn else label


def _draw_aim(canvas: Canvas, view: View, look: Look, holding: Holding, top: int) -> None:
    seating, position, y = view.board.seating, holding.position, top + _AIM / 2
    sign, suit = seating.polarity[position], suit_word(holding.ace.suits)
    canvas.stamp(slab(INNER, _AIM, PANEL, radius=16), WIDTH / 2, y)
    left = canvas.stamp_left(tile(holding.ace, 70), MARGIN + 10, y) + 14
    aim = _AIMS[side_of_table(seating, position), collects(seating, position)](suit=suit)
    canvas.stamp_left(text(aim, 32), left, y - 18)
    partner = seating.partner(seating.seat(position))
    points = signed(sign)
    worth = tr("{points} each for you", points=points)
    if partner is not None:
        # Translators: the partner's name follows.
        worth = tr("{points} each for you and", points=points)
    if seating.scores_for[position] != seating.side(seating.seat(position)):
        worth = tr("{points} each for your opponent", points=points)
    right = canvas.stamp_left(text(worth, 28, sign_colour(sign)), left, y + 20)
    if partner is not None:
        name_tag(canvas, look, partner, None, right + 8, y + 22, WIDTH - MARGIN - 120 - right)
    x = WIDTH - MARGIN - 56
    canvas.stamp(text(str(view.count(holding)), 38, WHITE), x, y - 18)
    canvas.stamp(text(tr("so far"), 28, MUTED), x, y + 20)


def draw_tally(tally: Tally, scores: Sequence[int], look: Look, viewer: int | None) -> bytes:
    """The scores, a hand's last trick, and how many cards each secret suit counted."""
    seating = tally.seating
    board, last = _scoreboard(look, seating, scores, viewer), TrickPanel(look, seating, tally.last, last=True)
    top = board.bottom + _GAP + last.height + 50
    canvas = Canvas(top + seating.positions * _COUNT + seating.sides * 6 + MARGIN - 6)
    board.draw(canvas)
    last.draw(canvas, board.bottom + _GAP)
    caption(canvas, tr("Secret suits counted"), WIDTH / 2, top - 22)
    for side in range(seating.sides):
        height = _COUNT * len(seating.scorers(side))
        canvas.stamp(slab(INNER, height, PANEL), WIDTH / 2, top + height / 2)
        for at, position in enumerate(seating.scorers(side)):
            y, suit, worth = top + (at + 0.5) * _COUNT, tally.aces[position].suits, tally.worth(position)
            canvas.stamp_left(position_tag(seating, position), MARGIN + 14, y)
            taken = trn(
                "{suit}: {count} card",
                "{suit}: {count} cards",
                len(tally.counted[position]),
                suit=suit_word(suit),
            )
            canvas.stamp_left(row(suit_chip(suit, 44), text(taken, 30)), MARGIN + 150, y)
            canvas.stamp_right(text(signed(worth), 36, sign_colour(worth)), WIDTH - MARGIN - 14, y)
        top += height + 6
    return canvas.png()
