"""All that a game can say, in whichever language is being spoken."""

from itertools import pairwise, permutations
from random import Random

from bot.chat.parts import PeopleSelect, Picture, Row, Section, Select, Text
from bot.games import boards
from bot.play.screens import menus, news
from bot.play.screens.table import table_screen
from tests.bot import seeded

SETUPS = [
    ("thricewise", 5, {}),
    ("quincunx", 1, {}),
    ("quincunx", 2, {"muggins": True, "flush": True, "pawns": True, "excuse": True, "rounds": 1}),
    ("quincunx", 2, {"at_once": True}),
    ("centrifuge", 2, {"hands": 1}),
    ("centrifuge", 2, {"both_teams": True, "hands": 1}),
    ("centrifuge", 4, {"teams": True, "cancellation": True, "hands": 2}),
    ("centrifuge", 5, {"at_once": True, "hands": 2}),
    ("ziggurat", 3, {"knockout": 4}),
]


def words_on(screen):
    for part in screen.parts:
        match part:
            case Text(words):
                yield words
            case Section(words, button):
                yield from (words, button.label)
            case Picture():
                yield from (part.alt, part.words)
            case Row(buttons):
                yield from (each.label for each in buttons)
            case Select(placeholder, _, options):
                yield from (placeholder, *(each for label, _, detail in options for each in (label, detail)))
            case PeopleSelect(placeholder):
                yield placeholder


def game_screens(name, players, options, seed, every=1):
    """Of every so many moves, and of the end."""
    rng, positions = Random(seed), list(seeded.positions(name, players, seed, options))
    for before, after in list(pairwise(positions))[::every]:
        yield from seeded.decision_panels(before, after)
        yield from seeded.plan_panels(after, rng)
        yield table_screen(seeded.table_at(after), seeded.NOW)
    middle, last = (seeded.table_at(each) for each in (positions[len(positions) // 2], positions[-1]))
    yield from (menus.unseen_screen(middle, 0), menus.words_screen(middle, 0), menus.log_screen(last, 0, 0))
    yield from (table_screen(last, seeded.NOW), seeded.panel(last, 0))


def game_sentences(name, players, options, seed, every=1):
    """Also those that a screen would have no room for, and those about moves that weren't made."""
    rng, positions = Random(seed), list(seeded.positions(name, players, seed, options))
    for before, after in list(pairwise(positions))[::every]:
        played, table = after.history[-1], seeded.table_at(before)
        narrator, prompts = table.presenter.narrator, table.presenter.prompts
        for viewer in (None, *range(players)):
            scene = news.scene_of(seeded.table_at(after), viewer, played.board)
            yield from (
                say(scene, event) for say in (narrator.tell, narrator.brief) for event in played.events
            )
            yield from (each.words for each in narrator.news(scene, after.history[-3:], is_pictured=False))
            yield boards.waiting_for(after, scene, "Alice") if after.waiting else ""
        scene = news.scene_of(table, played.seat, played.board)
        moves = list(before.game.legal_moves(scene.view))
        moves = rng.sample(moves, min(len(moves), 3))
        yield from (prompts.preview(scene, move) for move in moves)
        for worse, better in permutations(moves, 2):
            yield from (
                each.words for each in table.presenter.reasons(scene, worse, better) if each.weight > 0
            )
