"""What a Ziggurat move or plan will do, with warnings before a power is given up."""

from bot.games.card_words import cards_of, short
from bot.games.presenter import Scene
from bot.games.ziggurat.words import POWERS, tinted, tower_of
from bot.text import listed
from render.text import counted
from rules.cards import CARDS
from rules.game import Move
from rules.ziggurat.combat import DAMAGE, NEEDS
from rules.ziggurat.moves import TAKE, defences, read_attack, read_cards, read_green, read_target
from rules.ziggurat.planner import ASK, BLOCK, LET, SAME, coming_change, orders
from rules.ziggurat.queue import move_of
from rules.ziggurat.state import HAND, Attack, Board, Change, Hit, View
from rules.ziggurat.towers import BLACK, ORANGE, bounty, colour, colours_in, damaged, scrapped, skyline
from rules.ziggurat.turn import may_defend

WARNING = "⚠️"


def describe(scene: Scene[View], move: Move) -> str:
    match move.split():
        case ["attack", code, target, *rest]:
            cards = f"{short(CARDS[code])} and the Excuse" if "excuse" in rest else short(CARDS[code])
            return f"Attack {tower_of(scene, *read_target(target), None)} with {cards}"
        case ["defend", codes, *_]:
            return f"Block with {cards_of(read_cards(codes), ' + ')}"
        case ["remodel", codes, *swap]:
            then = f" and make tower {swap[0]} {tinted(swap[1])}" if swap else ""
            return f"Discard {cards_of(read_cards(codes))}{then}"
        case ["change", shade] | ["plan", "change", shade]:
            return f"Make change with {tinted(shade)}"
        case ["crumble", number]:
            return f"Pay 1 pip from tower {number}"
        case ["plan", "queue", "draw"]:
            return "Draw back up to five cards"
        case ["plan", "queue", *_]:
            return describe(scene, move_of(move))
        case ["plan", "colour", shade]:
            return "Make change in the same colour" if shade == SAME else f"Prefer {tinted(shade)} for change"
        case ["plan", "pay"]:
            return "Pay for an empty pile from my tallest tower"
        case ["plan", "routine"]:
            return "Block if I can, keep colours, and pay from my tallest tower"
        case ["plan", *_]:
            return _orders(scene.view, move)
    return "Take the hit" if move == TAKE else f"Draw {counted(HAND - len(scene.view.hand), 'card')}"


def _standing_orders(view: View, plan: str) -> dict[str, list[str]]:
    numbers: dict[str, list[str]] = {}
    for at, order in enumerate(orders(plan)):
        if view.board.height(view.seat or 0, at):
            numbers.setdefault(order, []).append(str(at + 1))
    return numbers


def _orders(view: View, plan: str) -> str:
    numbers = _standing_orders(view, plan)

    def towers(order: str) -> str:
        if len(numbers) == 1:
            return "every tower"
        which = listed(numbers[order])
        return f"tower {which}" if len(numbers[order]) == 1 else f"towers {which}"

    phrases = {BLOCK: "block for {} if I can", LET: "let {} be hit", ASK: "ask me about {}"}
    said = "; ".join(phrase.format(towers(order)) for order, phrase in phrases.items() if order in numbers)
    return said[:1].upper() + said[1:]


def effects(scene: Scene[View], move: Move) -> list[str]:
    board, seat, hand = scene.view.board, scene.view.seat or 0, scene.view.hand
    words = move.split()
    match words, board.task:
        case ["attack", *_], _:
            return _attack(scene, read_attack(board, seat, move))
        case ["defend", *_], _:
            return ["The attack is cancelled.", *_green(board, seat, read_green(words), BLACK)]
        case ["take"], Attack() as attack:
            aside = [] if defences(board, attack, hand) else ["You can't block; only you know that."]
            return [*aside, f"Your {threat(scene, attack)}.{_stakes(scene, attack)}", *at_risk(scene, attack)]
        case ["remodel", _], _:
            return ["Your towers stay as they are, and you draw nothing."]
        case ["remodel", _, number, shade], _:
            return [f"{shade.title()} {POWERS[shade]}.", *recolouring(board, seat, int(number) - 1)]
        case ["change", shade], _:
            return [f"{shade.title()} {POWERS[shade]}."]
        case ["plan", "change", shade], _:
            return [f"{shade.title()} {POWERS[shade]}. It is done for you if this attack lands."]
        case ["plan", "queue", "draw"], _:
            return ["-# That ends your queue."]
        case ["plan", "queue", *_], _:
            attack = read_attack(board, seat, move_of(move))
            note = "-# Your queue is dropped if a target changes colour, or a turn in it can't be played."
            return [*_green(board, seat, attack.green, NEEDS[DAMAGE[attack.card]]), note]
        case ["plan", "colour" | "routine", *_], _:
            return ["-# It stands until you withdraw it."]
        case ["plan", *_], _:
            said = ["-# These orders stand until you withdraw them."]
            cost = "A block spends your fewest, weakest cards. You are asked if it would cost a green pip."
            return [cost, *said] if BLOCK in _standing_orders(scene.view, move) else said
        case ["crumble", number], _:
            return _paying(board, seat, int(number) - 1, "It")
    if HAND - len(hand) >= board.pile_size:
        return ["That empties the pile, which costs every wizard 1 pip."]
    return []


def _last(board: Board, owner: int, at: int, damage: int, who: str) -> str:
    out = board.height(owner, at) <= damage and bounty(board.towers[owner]) >= board.setup.options["knockout"]
    return f" **That puts {who} out.**" if out else ""


def _stakes(scene: Scene[View], attack: Attack) -> str:
    board, damage = scene.view.board, DAMAGE[attack.card]
    mine = attack.seat == scene.view.seat
    said = ""
    if scene.look.hints and board.height(attack.owner, attack.tower) <= damage:
        points = counted(bounty(board.towers[attack.owner]), "point")
        said = f" You score **{points}**." if mine else f" {scene.who(attack.seat)} scores **{points}**."
    return said + _last(board, attack.owner, attack.tower, damage, "them" if mine else "you")


def _green(board: Board, seat: int, at: int | None, needed: str) -> list[str]:
    if at is None:
        return []
    return _paying(board, seat, at, f"Your green tower {at + 1} stands in for {needed}: it")


def _attack(scene: Scene[View], attack: Attack) -> list[str]:
    board = scene.view.board
    asked = may_defend(attack, board.towers[attack.owner], board.hand_size(attack.owner))
    lead = "Unless they block, their" if asked else "They can't block. Their"
    cost = _green(board, attack.seat, attack.green, NEEDS[DAMAGE[attack.card]])
    return [f"{lead} {threat(scene, attack)}.{_stakes(scene, attack)}", *cost]


def aftermath(board: Board, owner: int, at: int, damage: int) -> str:
    """Completes "The tower …"."""
    left, _, change = damaged(board.towers[owner][at], damage)
    if not left and not change:
        return "falls"
    said = f"drops to {counted(board.height(owner, at) - damage, 'pip')}"
    turns = not change and colour(left) != colour(board.towers[owner][at])
    return f"{said} and turns {colour(left)}" if turns else said


def threat(scene: Scene[View], attack: Attack) -> str:
    board = scene.view.board
    result = aftermath(board, attack.owner, attack.tower, DAMAGE[attack.card])
    return f"{attack.colour} tower {attack.tower + 1} {result}"


def at_risk(scene: Scene[View], attack: Attack) -> list[str]:
    """A warning to a defender, if the attacker would choose the colour of their only tower with a power."""
    board, shade = scene.view.board, attack.colour
    _, colours = coming_change(board) or (None, ())
    if not recolouring(board, attack.owner, attack.tower) or not set(colours) - {shade}:
        return []
    return [f"{WARNING} They then choose its colour. It's your only {shade}, which {POWERS[shade]}."]


def recolouring(board: Board, seat: int, at: int) -> list[str]:
    """A warning, if a tower that is about to change colour or fall is the only one with its power."""
    shade = colour(board.towers[seat][at])
    is_only = shade != ORANGE and skyline(board.towers[seat]).count(shade) == 1
    return [f"{WARNING} You give up your only {shade} tower, which {POWERS[shade]}."] if is_only else []


def _paying(board: Board, seat: int, at: int, subject: str) -> list[str]:
    """What becomes of a tower that pays 1 pip. In making change, its owner may be able to keep the colour."""
    tower = board.towers[seat][at]
    left, fallen, change = damaged(tower, 1)
    if change:
        keeps = colour(tower) in colours_in(scrapped(board.scrapyard, fallen)[change - 1])
    else:
        keeps = bool(left) and colour(left) == colour(tower)
    said = f"{subject} {aftermath(board, seat, at, 1)}.{_last(board, seat, at, 1, 'you')}"
    return [said] if keeps else [said, *recolouring(board, seat, at)]


def changing(board: Board, change: Change) -> list[str]:
    """A warning while making change for one's own tower, which has already lost its top."""
    hit = board.recent[-1] if board.recent else None
    if change.seat != change.owner or not isinstance(hit, Hit):
        return []
    shade, others = colour(hit.before), list(skyline(board.towers[change.owner]))
    del others[change.tower]
    if shade == ORANGE or shade in others or shade not in board.scrapyard[change.size - 1]:
        return []
    return [f"{WARNING} Any other colour gives up your only {shade} tower, which {POWERS[shade]}."]
