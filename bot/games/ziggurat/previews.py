"""What a Ziggurat move or plan will do, with warnings before a power is given up."""

from bot.games.card_words import cards_of, short
from bot.games.presenter import Scene
from bot.games.ziggurat.words import COLOUR_NAMES, COLOURED, POWERS, tinted, tower_of
from bot.text import listed
from render.language import Lazy, capitalized, lazy, lazyc, tr, trc, trn
from rules.cards import CARDS
from rules.game import Move
from rules.ziggurat.combat import DAMAGE, NEEDS
from rules.ziggurat.moves import TAKE, defences, read_attack, read_cards, read_green, read_target
from rules.ziggurat.planner import ASK, BLOCK, LET, SAME, coming_change, orders
from rules.ziggurat.queue import move_of
from rules.ziggurat.state import HAND, Attack, Board, Change, Hit, View
from rules.ziggurat.towers import BLACK, ORANGE, bounty, colour, colours_in, damaged, scrapped, skyline
from rules.ziggurat.turn import may_defend

WARNING = "⚠️"  # in every language, each warning begins with it


def describe(scene: Scene[View], move: Move) -> str:
    match move.split():
        case ["attack", code, target, *rest]:
            tower, card = tower_of(scene, *read_target(target), None), short(CARDS[code])
            return (
                tr("Attack {tower} with {card} and the Excuse", tower=tower, card=card)
                if "excuse" in rest
                else tr("Attack {tower} with {card}", tower=tower, card=card)
            )
        case ["defend", codes, *_]:
            return tr("Block with {cards}", cards=cards_of(read_cards(codes), " + "))
        case ["remodel", codes, number, shade]:
            return tr(
                "Discard {cards} and make tower {number} {colour}",
                cards=cards_of(read_cards(codes)),
                number=number,
                colour=tinted(shade),
            )
        case ["remodel", codes]:
            return tr("Discard {cards}", cards=cards_of(read_cards(codes)))
        case ["change", shade] | ["plan", "change", shade]:
            return tr("Make change with {colour}", colour=tinted(shade))
        case ["crumble", number]:
            return tr("Pay 1 pip from tower {number}", number=number)
        case ["plan", "queue", "draw"]:
            return tr("Draw back up to five cards")
        case ["plan", "queue", *_]:
            return describe(scene, move_of(move))
        case ["plan", "colour", shade]:
            return (
                tr("Make change in the same colour")
                if shade == SAME
                else tr("Prefer {colour} for change", colour=tinted(shade))
            )
        case ["plan", "pay"]:
            return tr("Pay for an empty pile from my tallest tower")
        case ["plan", "routine"]:
            return tr("Block if I can, keep colours, and pay from my tallest tower")
        case ["plan", *_]:
            return _orders(scene.view, move)
    return (
        tr("Take the hit")
        if move == TAKE
        else trn("Draw {count} card", "Draw {count} cards", HAND - len(scene.view.hand))
    )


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
            return tr("every tower")
        return trn("tower {numbers}", "towers {numbers}", len(numbers[order]), numbers=listed(numbers[order]))

    phrases = {
        BLOCK: lazy("block for {towers} if I can"),
        LET: lazy("let {towers} be hit"),
        ASK: lazy("ask me about {towers}"),
    }
    said = "; ".join(phrase(towers=towers(order)) for order, phrase in phrases.items() if order in numbers)
    return capitalized(said)


def effects(scene: Scene[View], move: Move) -> list[str]:
    board, seat, hand = scene.view.board, scene.view.seat or 0, scene.view.hand
    words = move.split()
    match words, board.task:
        case ["attack", *_], _:
            return _attack(scene, read_attack(board, seat, move))
        case ["defend", *_], _:
            return [tr("The attack is cancelled."), *_green(board, seat, read_green(words), BLACK)]
        case ["take"], Attack() as attack:
            aside = [] if defences(board, attack, hand) else [tr("You can't block; only you know that.")]
            said = threat(scene, attack, lazy("Your {coloured} tower {number} {result}."))
            return [*aside, said + _stakes(scene, attack), *at_risk(scene, attack)]
        case ["remodel", _], _:
            return [tr("Your towers stay as they are, and you draw nothing.")]
        case ["remodel", _, number, shade], _:
            return [_power(shade), *recolouring(board, seat, int(number) - 1)]
        case ["change", shade], _:
            return [_power(shade)]
        case ["plan", "change", shade], _:
            return [_power(shade) + " " + tr("It is done for you if this attack lands.")]
        case ["plan", "queue", "draw"], _:
            return [tr("-# That ends your queue.")]
        case ["plan", "queue", *_], _:
            attack = read_attack(board, seat, move_of(move))
            note = tr("-# Your queue is dropped if a target changes colour, or a turn in it can't be played.")
            return [*_green(board, seat, attack.green, NEEDS[DAMAGE[attack.card]]), note]
        case ["plan", "colour" | "routine", *_], _:
            return [tr("-# It stands until you withdraw it.")]
        case ["plan", *_], _:
            lasting = [tr("-# These orders stand until you withdraw them.")]
            cost = tr(
                "A block spends your fewest, weakest cards. You are asked if it would cost a green pip."
            )
            return [cost, *lasting] if BLOCK in _standing_orders(scene.view, move) else lasting
        case ["crumble", number], _:
            return _paying(board, seat, int(number) - 1, lazyc("a tower", "It {result}."))
    if HAND - len(hand) >= board.pile_size:
        return [tr("That empties the pile, which costs every wizard 1 pip.")]
    return []


def _power(shade: str) -> str:
    return f"{capitalized(COLOUR_NAMES[shade]())} {POWERS[shade]}."


def _last(board: Board, owner: int, at: int, damage: int, is_own: bool) -> str:
    out = board.height(owner, at) <= damage and bounty(board.towers[owner]) >= board.setup.options["knockout"]
    said = tr("**That puts you out.**") if is_own else tr("**That puts them out.**")
    return f" {said}" if out else ""


def _stakes(scene: Scene[View], attack: Attack) -> str:
    board, damage = scene.view.board, DAMAGE[attack.card]
    mine = attack.seat == scene.view.seat
    said = ""
    if scene.look.hints and board.height(attack.owner, attack.tower) <= damage:
        prize = bounty(board.towers[attack.owner])
        theirs = trn(
            "{who} scores **{count} point**.",
            "{who} scores **{count} points**.",
            prize,
            who=scene.who(attack.seat),
        )
        said = " " + (
            trn("You score **{count} point**.", "You score **{count} points**.", prize) if mine else theirs
        )
    return said + _last(board, attack.owner, attack.tower, damage, is_own=not mine)


def _green(board: Board, seat: int, at: int | None, needed: str) -> list[str]:
    if at is None:
        return []
    return _paying(
        board,
        seat,
        at,
        lazy(
            "Your green tower {number} stands in for {colour}: it {result}.",
            number=at + 1,
            colour=COLOUR_NAMES[needed],
        ),
    )


def _attack(scene: Scene[View], attack: Attack) -> list[str]:
    board = scene.view.board
    asked = may_defend(attack, board.towers[attack.owner], board.hand_size(attack.owner))
    said = lazy("They can't block. Their {coloured} tower {number} {result}.")
    if asked:
        said = lazy("Unless they block, their {coloured} tower {number} {result}.")
    cost = _green(board, attack.seat, attack.green, NEEDS[DAMAGE[attack.card]])
    return [threat(scene, attack, said) + _stakes(scene, attack), *cost]


def aftermath(board: Board, owner: int, at: int, damage: int) -> str:
    """Completes "The tower …"."""
    left, _, change = damaged(board.towers[owner][at], damage)
    if not left and not change:
        return trc("a tower", "falls")
    pips = board.height(owner, at) - damage
    if not change and colour(left) != colour(board.towers[owner][at]):
        return trn(
            "drops to {count} pip and turns {colour}",
            "drops to {count} pips and turns {colour}",
            pips,
            colour=COLOUR_NAMES[colour(left)],
        )
    return trn("drops to {count} pip", "drops to {count} pips", pips)


def threat(scene: Scene[View], attack: Attack, said: Lazy) -> str:
    board = scene.view.board
    result = aftermath(board, attack.owner, attack.tower, DAMAGE[attack.card])
    return said(coloured=COLOURED[attack.colour], number=attack.tower + 1, result=result)


def at_risk(scene: Scene[View], attack: Attack) -> list[str]:
    """A warning to a defender, if the attacker would choose the colour of their only tower with a power."""
    board, shade = scene.view.board, attack.colour
    _, colours = coming_change(board) or (None, ())
    if not recolouring(board, attack.owner, attack.tower) or not set(colours) - {shade}:
        return []
    return [
        tr(
            "⚠️ They then choose its colour. It's your only {colour}, which {power}.",
            colour=COLOUR_NAMES[shade],
            power=POWERS[shade],
        )
    ]


def recolouring(board: Board, seat: int, at: int) -> list[str]:
    """A warning, if a tower that is about to change colour or fall is the only one with its power."""
    shade = colour(board.towers[seat][at])
    is_only = shade != ORANGE and skyline(board.towers[seat]).count(shade) == 1
    return (
        [
            tr(
                "⚠️ You give up your only {coloured} tower, which {power}.",
                coloured=COLOURED[shade],
                power=POWERS[shade],
            )
        ]
        if is_only
        else []
    )


def _paying(board: Board, seat: int, at: int, sentence: Lazy) -> list[str]:
    """What becomes of a tower that pays 1 pip. In making change, its owner may be able to keep the colour."""
    tower = board.towers[seat][at]
    left, fallen, change = damaged(tower, 1)
    if change:
        keeps = colour(tower) in colours_in(scrapped(board.scrapyard, fallen)[change - 1])
    else:
        keeps = bool(left) and colour(left) == colour(tower)
    said = sentence(result=aftermath(board, seat, at, 1)) + _last(board, seat, at, 1, is_own=True)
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
    return [
        tr(
            "⚠️ Any other colour gives up your only {coloured} tower, which {power}.",
            coloured=COLOURED[shade],
            power=POWERS[shade],
        )
    ]
