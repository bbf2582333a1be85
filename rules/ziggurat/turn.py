"""Carrying out a move, and all that follows from it until somebody has to decide."""

from rules.cards import EXCUSE, Cards, in_order
from rules.game import Event, Events, Move, replaced
from rules.ziggurat.combat import DAMAGE
from rules.ziggurat.moves import read_attack, read_cards, read_green
from rules.ziggurat.state import (
    HAND,
    Attack,
    Blocked,
    Board,
    Change,
    Changed,
    Crumble,
    Drew,
    Ended,
    Hit,
    Out,
    Remodelled,
    Reshuffle,
    Reshuffled,
    State,
)
from rules.ziggurat.towers import (
    BLACK,
    RUBBLE,
    Pyramid,
    Tower,
    Towers,
    bounty,
    damaged,
    pips,
    salvaged,
    scrapped,
    swapped,
    ways_to_use,
)


def apply(state: State, seat: int, move: Move) -> tuple[State, Events]:
    turn, words = _Turn(state), move.split()
    match words[0], state.board.task:
        case "draw", _:
            turn.draw(seat)
        case "remodel", _:
            turn.remodel(seat, read_cards(words[1]), words[2:])
        case "attack", _:
            turn.declare(read_attack(state.board, seat, move))
        case "defend", Attack() as attack:
            turn.block(attack, read_cards(words[1]), read_green(words))
        case "take", Attack() as attack:
            turn.land(attack)
        case "change", Change() as change:
            turn.make_change(change, words[1])
        case _:
            turn.damage(seat, seat, int(words[1]) - 1, 1)
    turn.carry_on()
    return turn.state(), tuple(turn.events)


def may_defend(attack: Attack, towers: Towers, hand_size: int) -> bool:
    """Whether the defender is asked. It must never depend on which cards they hold."""
    return not attack.excuse and hand_size > 0 and bool(ways_to_use(towers, BLACK))


class _Turn:
    """A scratch copy of a state, which lasts for one move."""

    def __init__(self, state: State) -> None:
        board, self.hands, self.pile, self.dealer = state
        self.setup, self.turn, self.active = board.setup, board.turn, board.active
        self.towers, self.scrapyard, self.points = board.towers, board.scrapyard, board.points
        self.discards, self.reshuffles = board.discards, board.reshuffles
        self.back_of, self.backs, self.recent = board.back_of, board.backs, board.recent
        self.tasks = list(board.tasks[1:])  # the move answers the first
        self.events: list[Event] = []

    def state(self) -> State:
        board = Board(
            setup=self.setup,
            turn=self.turn,
            active=self.active,
            tasks=tuple(self.tasks),
            towers=self.towers,
            scrapyard=self.scrapyard,
            points=self.points,
            discards=self.discards,
            pile_size=len(self.pile),
            reshuffles=self.reshuffles,
            back_of=self.back_of,
            backs=self.backs,
            recent=self.recent,
        )
        return State(board, self.hands, self.pile, self.dealer)

    def draw(self, seat: int) -> None:
        drawn = self.pile[: HAND - len(self.hands[seat])]
        self.pile = self.pile[len(drawn) :]
        self.hands = replaced(self.hands, seat, in_order(self.hands[seat] + drawn))
        self.backs = replaced(self.backs, seat, self.backs[seat] + (self.reshuffles,) * len(drawn))
        self.events.append(Drew(seat, len(drawn), not self.pile))
        if not self.pile:
            self.recent = ()
            self.tasks = [*map(Crumble, self._still_in(seat)), Reshuffle(seat)]

    def remodel(self, seat: int, cards: Cards, swap: list[str]) -> None:
        self.recent = ()
        self._discard(seat, cards)
        if not swap:
            self.events.append(Remodelled(seat, cards, None, ()))
            return
        at = int(swap[0]) - 1
        tower = self.towers[seat][at]
        old, new = tower[-1], Pyramid(tower[-1].size, swap[1])
        self.scrapyard = swapped(self.scrapyard, old, new.colour)
        self._build(seat, at, (*tower[:-1], new))
        self.events.append(Remodelled(seat, cards, at, (old.colour, new.colour)))

    def declare(self, attack: Attack) -> None:
        self.recent = ()
        self._discard(attack.seat, (EXCUSE, attack.card) if attack.excuse else (attack.card,))
        self.events.append(attack)
        self.tasks.append(attack)
        if attack.green is not None:
            self.damage(attack.seat, attack.seat, attack.green, 1, green=True)

    def block(self, attack: Attack, cards: Cards, green: int | None) -> None:
        self._discard(attack.owner, cards)
        self._show(Blocked(attack, cards))
        if green is not None:
            self.damage(attack.owner, attack.owner, green, 1, green=True)

    def land(self, attack: Attack) -> None:
        self.damage(attack.seat, attack.owner, attack.tower, DAMAGE[attack.card])

    def damage(self, seat: int, owner: int, at: int, amount: int, green: bool = False) -> None:
        tower = self.towers[owner][at]
        left, fallen, change = damaged(tower, amount)
        toppled = amount >= pips(tower)
        points = bounty(self.towers[owner]) if toppled and seat != owner else 0
        if points:
            self.points = replaced(self.points, seat, self.points[seat] + points)
        self.scrapyard = scrapped(self.scrapyard, fallen)
        self._build(owner, at, left)
        self._show(
            Hit(seat, owner, at, before=tower, lost=min(amount, pips(tower)), points=points, green=green)
        )
        if change:
            self.tasks.insert(0, Change(seat, owner, at, change))
        elif toppled and self.towers[owner].count(()) >= self.setup.options["knockout"]:
            self._knock_out(owner)

    def make_change(self, change: Change, colour: str) -> None:
        seat, owner, at, size = change
        pyramid = Pyramid(size, colour)
        self.scrapyard = salvaged(self.scrapyard, pyramid)
        self._build(owner, at, (*self.towers[owner][at], pyramid))
        self.events.append(Changed(seat, owner, at, pyramid))

    def carry_on(self) -> None:
        """Do the tasks that need no decision, and end the turn if none is left."""
        while self.tasks:
            task = self.tasks[0]
            if isinstance(task, Reshuffle):
                self._reshuffle(self.tasks.pop(0).seat)
            elif isinstance(task, Attack) and not may_defend(
                task, self.towers[task.owner], len(self.hands[task.owner])
            ):
                del self.tasks[0]
                self.land(task)
            else:
                return
        assert self.active is not None
        players = len(self.towers)
        if self.towers.count(RUBBLE) < players - 1:
            self.turn, self.active = self.turn + 1, (self.active + 1) % players
            while self.towers[self.active] == RUBBLE:
                self.active = (self.active + 1) % players
        else:
            self.active = None
            self.events.append(
                Ended(next(iter(self._still_in(0)), None), sum(map(pips, sum(self.towers, ()))))
            )

    def _still_in(self, first: int) -> list[int]:
        """Clockwise from a seat."""
        return [seat for seat in (*range(first, len(self.towers)), *range(first)) if any(self.towers[seat])]

    def _show(self, event: Hit | Blocked) -> None:
        self.events.append(event)
        self.recent += (event,)

    def _build(self, owner: int, at: int, tower: Tower) -> None:
        self.towers = replaced(self.towers, owner, replaced(self.towers[owner], at, tower))

    def _discard(self, seat: int, cards: Cards) -> None:
        hand, backs = list(self.hands[seat]), list(self.backs[seat])
        for card in cards:
            hand.remove(card)
            backs.remove(self.back_of[card])
        self.hands = replaced(self.hands, seat, tuple(hand))
        self.backs = replaced(self.backs, seat, tuple(backs))
        self.discards += cards

    def _knock_out(self, seat: int) -> None:
        last = sum(self.towers[seat], ())
        self.events.append(Out(seat, self.hands[seat], bool(last)))
        self.scrapyard = scrapped(self.scrapyard, last)
        self.towers = replaced(self.towers, seat, RUBBLE)
        self._discard(seat, self.hands[seat])

    def _reshuffle(self, drawer: int) -> None:
        seats = self._still_in(drawer)
        if len(seats) < 2:
            return
        self.reshuffles += 1
        self.pile, self.discards = self.dealer.shuffle(f"reshuffle:{self.reshuffles}", self.discards), ()
        self.back_of = {**self.back_of, **dict.fromkeys(self.pile, self.reshuffles)}
        self.events.append(Reshuffled(len(self.pile)))
        if drawer in seats and len(self.hands[drawer]) < HAND:
            self.draw(drawer)
