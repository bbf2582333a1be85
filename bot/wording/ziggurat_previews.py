"""What a Ziggurat move or plan will do, in words and in the picture."""

from bot.wording.base import Path, Scene
from bot.wording.words import counted, listed, named, short
from bot.wording.ziggurat_news import cards_of, tinted, tower_of
from bot.wording.ziggurat_steps import BECOMES, EACH, KEEP, aftermath, how_to_block, place, threat
from render.palette import GOLD, MARKER
from render.ziggurat.picture import Focus
from render.ziggurat.towers import Plot
from rules.cards import CARDS, EXCUSE
from rules.game import Move
from rules.planner import PLAN
from rules.ziggurat.combat import DAMAGE, NEEDS
from rules.ziggurat.moves import TAKE, can_hit, defences, read_attack, read_cards, read_green
from rules.ziggurat.planner import ASK, BLOCK, LET, coming_change, orders
from rules.ziggurat.state import HAND, Attack, Board, Change, View
from rules.ziggurat.towers import BLACK, COLOURS, Pyramid, Tower, bounty, damaged
from rules.ziggurat.turn import may_defend


def describe(scene: Scene[View], move: Move) -> str:
    view = scene.view
    words = move.split()
    match words:
        case ["attack", code, target, *rest]:
            excuse = " and the Excuse" * ("excuse" in rest)
            return f"Attack {tower_of(scene, *place(target), None)} with {named(CARDS[code])}{excuse}"
        case ["defend", codes, *_]:
            return f"Block with {cards_of(read_cards(codes), ' + ')}"
        case ["remodel", codes, *swap]:
            then = f" and make tower {swap[0]} {tinted(swap[1])}" if swap else ""
            return f"Discard {cards_of(read_cards(codes))}{then}"
        case ["change", shade] | ["plan", "change", shade]:
            return f"Make change with {tinted(shade)}"
        case ["crumble", number]:
            return f"Pay 1 pip from tower {number}"
        case ["plan", *_]:
            return _orders(view, move)
    return "Take the hit" if move == TAKE else f"Draw {counted(HAND - len(view.hand), 'card')}"


def _standing_orders(view: View, plan: str) -> dict[str, list[str]]:
    numbers: dict[str, list[str]] = {}
    for at, order in enumerate(orders(plan)):
        if view.board.height(view.seat or 0, at):
            numbers.setdefault(order, []).append(str(at + 1))
    return numbers


def _orders(view: View, plan: str) -> str:
    numbers = _standing_orders(view, plan)
    phrases = {BLOCK: "block for {} if I can", LET: "let {} be hit", ASK: "ask me about {}"}
    parts = [
        phrase.format("every tower" if len(numbers) == 1 else f"tower{'s' * (len(ats) > 1)} {listed(ats)}")
        for order, phrase in phrases.items()
        if (ats := numbers.get(order))
    ]
    said = "; ".join(parts)
    return said[:1].upper() + said[1:]


def preview(scene: Scene[View], move: Move) -> str:
    said = describe(scene, move)
    # An attack names a player, who is in bold already.
    return "\n".join([f"{said}?" if move.startswith("attack") else f"**{said}?**", *_effects(scene, move)])


def _effects(scene: Scene[View], move: Move) -> list[str]:
    board, seat, hand = scene.view.board, scene.view.seat or 0, scene.view.hand
    words = move.split()
    match words, board.task:
        case ["attack", *_], _:
            return _attack(scene, read_attack(board, seat, move))
        case ["defend", *_], _:
            return ["The attack is cancelled.", *_green(board, seat, read_green(words), BLACK)]
        case ["take"], Attack() as attack:
            said = [f"Your {threat(scene, attack)}.{_stakes(scene, attack)}"]
            if defences(board, attack, hand):
                return said
            return ["You hold no block, but nobody is told that.", *said, how_to_block(board, attack)]
        case ["remodel", _], _:
            return ["Your towers stay as they are. You draw nothing this turn."]
        case ["remodel", *_, shade], _:
            return [f"{shade.title()}: {BECOMES[shade]}. You draw nothing this turn."]
        case ["change", shade], _:
            return [f"{shade.title()}: {BECOMES[shade]}."]
        case ["plan", "change", shade], _:
            return [f"{shade.title()}: {BECOMES[shade]}. It is done for you if this attack lands."]
        case ["plan", *_], _:
            return _guard(scene.view, move)
        case ["crumble", number], _:
            at = int(number) - 1
            return [f"It {aftermath(board, seat, at, 1)}.{_last(board, seat, at, 1, 'you')}"]
    empties = HAND - len(hand) >= board.pile_size
    return ["That empties the pile, which costs every wizard 1 pip."] * empties


def _last(board: Board, owner: int, at: int, damage: int, who: str) -> str:
    out = board.height(owner, at) <= damage and bounty(board.towers[owner]) >= board.setup.options["knockout"]
    return f" **That puts {who} out.**" * out


def _stakes(scene: Scene[View], attack: Attack) -> str:
    board, damage = scene.view.board, DAMAGE[attack.card]
    mine = attack.seat == scene.view.seat
    said = ""
    if scene.look.hints and board.height(attack.owner, attack.tower) <= damage:
        points = counted(bounty(board.towers[attack.owner]), "point")
        said = f" {'You score' if mine else scene.who(attack.seat) + ' scores'} **{points}**."
    return said + _last(board, attack.owner, attack.tower, damage, "them" if mine else "you")


def _green(board: Board, seat: int, at: int | None, needed: str) -> list[str]:
    if at is None:
        return []
    price = f"{aftermath(board, seat, at, 1)}.{_last(board, seat, at, 1, 'you')}"
    return [f"You have no {needed} tower, so your green tower {at + 1} stands in: it {price}"]


def _attack(scene: Scene[View], attack: Attack) -> list[str]:
    board = scene.view.board
    asked = may_defend(attack, board.towers[attack.owner], board.hand_size(attack.owner))
    change = " You then choose its colour." * bool(board.damage(attack).change)
    lead = "Unless they block, their" if asked else "They can't block. Their"
    return [
        f"{lead} {threat(scene, attack)}.{_stakes(scene, attack)}{change}",
        *_green(board, attack.seat, attack.green, NEEDS[DAMAGE[attack.card]]),
    ]


def _guard(view: View, plan: str) -> list[str]:
    numbers = _standing_orders(view, plan)
    blocking = (
        f"A block spends the fewest cards it can, the weakest first, and the {short(EXCUSE)} only if nothing "
        "else will do. With no block in hand, you take the hit. While you have green but no black tower you "
        "are asked, since blocking then costs a pip."
    )
    return [
        *[blocking] * (BLOCK in numbers),
        *["A tower left to be hit is hit even when you could block."] * (LET in numbers),
        "-# These orders stand until you withdraw or replace them. They are carried out after a short "
        "pause, so that speed gives nothing away.",
    ]


def focus(view: View, path: Path) -> Focus:
    """The cards and towers that the steps so far have picked out."""
    board, seat, task = view.board, view.seat or 0, view.board.task
    match path:
        case ("plan", shade) if shade in COLOURS and (coming := coming_change(board)) and board.attack:
            change = coming[0]
            return _topped(change.owner, change.tower, board.damage(board.attack).left, change.size, shade)
        case ("plan", key, *given) if key == EACH and len(given) < 5:
            at = len(given)
            return Focus((), {(seat, at): Plot(board.towers[seat][at], board.owed(seat, at), GOLD)})
        case ("change", shade) if isinstance(task, Change):
            return _topped(task.owner, task.tower, board.towers[task.owner][task.tower], task.size, shade)
        case ("crumble", number):
            return Focus((), _hit(board, seat, int(number) - 1, 1))
        case ("take",) if isinstance(task, Attack):
            return Focus((), _hit(board, seat, task.tower, DAMAGE[task.card]))
        case ("remodel", *rest):
            return _remodelling(board, seat, tuple(rest))
        case (codes, *rest) if codes not in (PLAN, "change", "crumble", "draw"):
            return _playing(board, seat, codes, rest)
    return Focus()


def _hit(board: Board, owner: int, at: int, damage: int) -> dict[tuple[int, int], Plot]:
    left, _, change = damaged(board.towers[owner][at], damage)
    return {(owner, at): Plot(left, change, MARKER, min(damage, board.height(owner, at)))}


def _topped(owner: int, at: int, below: Tower, size: int, shade: str) -> Focus:
    return Focus((), {(owner, at): Plot((*below, Pyramid(size, shade)), ring=GOLD)})


def _remodelling(board: Board, seat: int, path: Path) -> Focus:
    if not path or path[0] == KEEP:
        return Focus(read_cards(path[1]) if path[1:] else (), discarding=True)
    chosen = Focus(read_cards(path[2]) if path[2:] else (), discarding=True)
    at = int(path[0]) - 1
    tower = board.towers[seat][at]
    shade = path[1] if path[1:] else tower[-1].colour
    return chosen._replace(plots=_topped(seat, at, tower[:-1], tower[-1].size, shade).plots)


def _playing(board: Board, seat: int, codes: str, rest: list[str]) -> Focus:
    cards = read_cards(codes)
    plots = _hit(board, seat, int(rest[-1]) - 1, 1) if rest and rest[-1].isdigit() else {}
    if board.task:
        return Focus(cards, plots)
    if not rest:
        targets = can_hit(board, seat, cards[0])
        return Focus(cards, {(owner, at): Plot(board.towers[owner][at], ring=GOLD) for owner, at in targets})
    plots |= _hit(board, *place(rest[0]), DAMAGE[cards[0]])
    return Focus((*cards, EXCUSE) if "excuse" in rest else cards, plots)
