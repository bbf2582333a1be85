"""How a game of Centrifuge stands, and what has happened in it."""

from collections.abc import Sequence

from bot.games.card_words import SUIT_EMOJI, short, suit_name
from bot.games.centrifuge import news
from bot.games.presenter import Narrator, Scene, Turn
from bot.text import listed
from render.centrifuge import picture
from render.centrifuge.trick import side_of_table
from render.text import counted, format_number, signed
from rules.centrifuge.game import Played, Scored
from rules.centrifuge.table import Holding, View
from rules.game import Event


def _aim(view: View, holding: Holding) -> str:
    seating, position = view.board.seating, holding.position
    suit, sign = f"**{suit_name(holding.ace.suits)}**", seating.polarity[position]
    if not seating.partnered:
        return f"Your secret suit is {suit}: each card you take that shows it scores 1."
    role = f"**{'positive' if sign > 0 else 'negative'}**"
    verb = "collect" if picture.collects(seating, position) else "avoid"
    pooled = len(seating.pools[position]) > 1
    if seating.players > 2:
        subject, whose, to = "You are", "your", "your team"
        takes = "you or your partner take" if pooled else "you take"
    else:
        subject, whose = "This hand is", "its"
        to = "you" if seating.scores_for[position] == view.seat else "your opponent"
        takes = "either of your hands takes" if pooled else "it takes"
    each = f"each one {takes} is {signed(sign)} for {to}"
    return f"{subject} {role}, so {verb} {whose} secret suit, {suit}: {each}."


class CentrifugeNarrator(Narrator[View]):
    def heading(self, scene: Scene[View]) -> str:
        board = scene.view.board
        if board.setup.at_once:
            return f"Board {board.hand} of {board.setup.options['hands']}"
        if board.over:
            return f"After {counted(board.hand, 'hand')}"
        hand = f"Hand {board.hand} (tie-break)" if board.closing else f"Hand {board.hand}"
        return f"{hand}, trick {len(board.tricks) + 1}/{board.seating.tricks}"

    def turn(self, scene: Scene[View]) -> Turn:
        board = scene.view.board
        return Turn(
            f"{'Board' if board.setup.at_once else 'Hand'} {board.hand}", f"trick {len(board.tricks) + 1}"
        )

    def status(self, scene: Scene[View]) -> str:
        board = scene.view.board
        seating, trick, options = board.seating, board.trick, board.setup.options
        lines = [
            " · ".join(f"{news.team(scene, side)} {format_number(n)}" for side, n in enumerate(board.scores))
        ]
        if board.over and board.tally:
            return "\n".join(
                [*lines, f"In hand {board.hand}:", *news.hand_end(scene, board.tally, board.scores)]
            )
        if scene.look.ending:  # by a resignation
            return lines[0]
        if board.closing:
            lines.append("-# The first to lead alone after a hand wins.")
        elif not board.setup.at_once:
            lines.append(f"-# Playing to {options['target']}, or to the end of hand {options['hands']}.")
        if seating.partnered and seating.players > 2:
            for label, sign in (("Positive", 1), ("Negative", -1)):
                partners = (news.who(scene, each) for each, has in enumerate(seating.polarity) if has == sign)
                lines.append(f"{label}: {listed(partners)}")
        if trick.cards:
            lines.append(f"**This trick:** {news.suits_of(trick.cards[0])}.")
            lines.append(news.cards_of(scene, trick))
            lines.append(news.standing(scene, trick, "is taking it", "Nobody is taking it yet."))
        if board.tricks:
            last = board.tricks[-1]
            lines.append(f"-# Last trick: {news.standing(scene, last, 'took it', 'a bust.')}")
        return "\n".join(lines)

    def waiting_for(self, scene: Scene[View], who: str) -> str:
        board = scene.view.board
        waiting = f"Waiting for {who} to play a card" if board.trick.cards else f"Waiting for {who} to lead"
        hand = side_of_table(board.seating, board.trick.turn)
        return f"{waiting} from their {hand} hand" if hand else waiting

    def private(self, scene: Scene[View]) -> str:
        view = scene.view
        if scene.look.ending or not (holding := view.shown):
            return ""
        whose = news.whose(view, holding).capitalize()
        cards = ", ".join(map(short, holding.cards)) or "no cards left"
        return f"**{whose}:** {cards}\n{_aim(view, holding)} So far: **{view.count(holding)}**."

    def hands(self, view: View) -> str:
        return "; ".join(
            f"{side_of_table(view.board.seating, each.position)} {', '.join(map(short, each.cards))} "
            f"(secret suit {SUIT_EMOJI[each.ace.suits]})".strip()
            for each in view.holdings
        )

    def layout(self, scene: Scene[View]) -> Sequence[str]:
        board = scene.view.board
        trick = board.trick
        lines = [f"Last trick: {news.cards_of(scene, board.tricks[-1])}"] if board.tricks else []
        if not (board.over or scene.look.ending):
            order = map(trick.position, range(trick.positions))
            taken = ", ".join(f"{news.who(scene, each)} {board.tricks_taken(each)}" for each in order)
            lines.append(f"Tricks taken, in this trick's order of play: {taken}")
        return lines

    def tell(self, scene: Scene[View], event: Event) -> str:
        if isinstance(event, Played):
            return news.played(scene, event.trick)
        assert isinstance(event, Scored)
        return news.scored(scene, event)

    def brief(self, scene: Scene[View], event: Event) -> str:
        if isinstance(event, Played):
            return news.taken(scene, event.trick) if event.trick.complete else ""
        assert isinstance(event, Scored)
        if event.tied:
            return f"Hand {event.tally.hand} left the lead tied, so there is another."
        return f"Hand {event.tally.hand} is over, and has been scored."

    def verdict(self, scene: Scene[View]) -> str:
        board = scene.view.board
        options = board.setup.options
        if max(board.scores) >= options["target"]:
            why = f"The target of {options['target']} was reached."
        elif board.hand == options["hands"]:
            why = f"That was the last hand, with nobody at the target of {options['target']}."
        else:
            why = "That hand broke the tie for the lead."
        return why
