"""A panel tells the truth about its player's absence, and knows what its words know."""

import re
from dataclasses import replace
from itertools import pairwise
from random import Random

import pytest

from bot.games.card_words import short
from bot.games.presenter import Scene
from bot.games.registry import presenter_for
from bot.play.model import playing
from bot.play.screens.table import table_screen
from render.text import signed
from render.widgets import Look
from rules.cells import CELL_NAMES
from rules.centrifuge.game import Played, Scored
from rules.quincunx.board import RoundEnded
from rules.registry import GAMES
from rules.ziggurat.state import Changed, Hit
from rules.ziggurat.towers import colour
from tests.bot.seeded import NAMES, NOW, ended, panel, positions, table_at, visits
from tests.oracles import oracle
from tests.rules.ziggurat_oracle import arranged, play


def is_told(event, before, seat, board, shown):
    """None if it is nothing to this player. `before` is the event before it."""
    text = "\n".join(each.screen.text for each in shown)
    views = [each.table.position.view(seat, board) for each in shown if each.board == board]
    match event:
        case Hit(owner=owner, tower=at) if owner == seat:
            return (
                f"your tower {at + 1}" + (f" for {event.lost}" if event.left and event.seat != seat else "")
                in text
            )
        case Hit(seat=attacker, tower=at, points=points) if attacker == seat and points:
            return f"tower {at + 1}: **+{points}**" in text
        case Changed(owner=owner, pyramid=pyramid) if owner == seat and pyramid.colour != colour(
            before.before
        ):
            return f" {pyramid.colour}." in text
        case Played(trick=trick) if trick.complete:
            pictured = [view.board.tricks[-1] for view in views if view.board.tricks]
            pictured += [view.board.tally.last for view in views if view.board.tally]
            return trick in pictured or all(short(card).replace(" ", "") in text for card in trick.cards)
        case Scored() | RoundEnded():
            return "End of " in text or "Game over" in text
    if getattr(event, "seat", None) == seat and getattr(event, "points", 0):
        return (
            f"ou placed {short(event.card)} at {CELL_NAMES[event.cell]}: **{signed(event.points)}**" in text
        )
    return None


@pytest.mark.parametrize(
    ("name", "players", "options"),
    [
        *((name, players, {}) for name in ("thricewise", "quincunx", "ziggurat") for players in (2, 4)),
        ("quincunx", 3, {"at_once": True}),
        ("centrifuge", 2, {"hands": 2}),
        ("centrifuge", 4, {"hands": 2, "teams": True}),
        ("centrifuge", 3, {"at_once": True}),
    ],
)
def test_whatever_changed_my_score_my_towers_or_a_trick_reaches_my_panel(name, players, options):
    seen, checked = [0] * players, 0
    for seat, shown in visits(name, players, 1, options):
        history = shown[-1].table.position.history
        events = [(at, event) for at, played in enumerate(history) for event in played.events]
        for (_, before), (at, event) in pairwise([(0, None), *events]):
            if at >= seen[seat]:
                told = is_told(event, before, seat, history[at].board, shown)
                assert told is not False, (event, [each.screen.text for each in shown])
                checked += bool(told)
        seen[seat] = len(history)
    assert checked > 10


def test_a_hit_and_its_change_come_after_my_own_move_and_before_a_draw():
    position = arranged(["blue6 red6", "red6", "red6"], ["", "1V", ""])
    position = play(position, "draw", "attack 1V 0.1", "draw")
    assert panel(table_at(position), 0).parts[0].words.splitlines()[1:] == [
        "You drew 5 cards.",
        "🟦 **Bartholomew**’s Ace 🌊 hit your tower 1 for 1.",
        "💚 **Carol Ann** drew 5 cards.",
    ]
    position = play(arranged(["red6", "blue5 black6"], ["1V", "7ML"]), "attack 1V 1.1")
    assert "They then choose its colour. It's your only blue" in panel(table_at(position), 1).text
    position = play(position, "take", "change green")
    assert "hit your tower 1 for 1: now 🟢 green." in panel(table_at(position), 1).text


def test_whoever_is_called_at_muggins_is_shown_what_they_missed():
    position = next(positions("quincunx", 2, 1, {"muggins": True}))
    board, hand = position.view(0).board, position.view(0).hand
    best = max(
        (board.placing(0, card, cell) for card in hand for cell in board.open_cells),
        key=lambda each: each.points,
    )
    position = position.play(0, f"place {best.card.code} {CELL_NAMES[best.cell]}").play(0, "announce 0")
    said = panel(table_at(position.play(1, f"call {best.card.code} {best.points}")), 0).text
    assert f"was worth **+{best.points}** (" in said and f"took the **{best.points}** that you missed" in said


def test_a_team_game_names_my_partner_and_labels_partners_alike(lettering):
    position = next(positions("centrifuge", 4, 1, {"teams": True}))
    [picture] = panel(table_at(position, ("Al", "Bo", "Cy", "Ed")), 1).pictures
    drawn = [words for words, *_ in lettering(picture.draw)]
    assert {"A+", "A−", "B+", "B−"} <= set(drawn) and drawn.count("Ed") == 2
    assert "Your partner is ⭐ **Ed**" in picture.words


@pytest.mark.parametrize("name", GAMES)
def test_a_result_has_the_games_best_moment(name):
    table = ended(name, 2, 1)
    events = (event for played in table.position.history for event in played.events)
    seat, points = max(
        (each for event in events for each in table.rules.scored(event)), key=lambda each: each[1]
    )
    [line] = [line for line in table_screen(table, NOW).text.splitlines() if line.startswith("✨")]
    assert f" {points}" in line and NAMES[seat] in line


@pytest.mark.parametrize("name", GAMES)
def test_the_unseen_cards_are_those_that_could_be_anywhere(name):
    for position in Random(0).sample(list(positions(name, 3, 1))[:-1], 8):
        view, narrator = position.view(0), presenter_for(position.game).narrator
        hidden = [card for hand in position.state.hands[1:] for card in hand]
        hidden += getattr(position.state, "pile", ())
        assert set(narrator.unseen(view)) == set(hidden)
        other = position.game.view(oracle(name).disguise(position.state, 0, Random(1)), 0)
        assert narrator.unseen(other) == narrator.unseen(view)


def test_the_unseen_cards_give_no_look_at_my_other_hand():
    view = next(positions("centrifuge", 2, 1)).view(0)
    [other] = [each for each in view.holdings if each != view.shown]
    assert set(other.cards) <= set(presenter_for(GAMES["centrifuge"]).narrator.unseen(view))


def swaps(view, other):
    """The view with each of its facts taken from another."""
    for field in view.board._fields:
        yield field, view._replace(board=view.board._replace(**{field: getattr(other.board, field)}))
    for field in set(view._fields) - {"board"}:
        yield field, view._replace(**{field: getattr(other, field)})


@pytest.mark.parametrize(
    ("name", "options"), [*((name, {}) for name in GAMES), ("quincunx", {"muggins": True})]
)
def test_the_picture_and_the_words_know_the_same_things(name, options):
    game, rng = list(positions(name, 3, 1, options))[:-1], Random(0)
    presenter, pictured, worded = presenter_for(game[0].game), set(), set()

    def told(view):
        scene = Scene(view, Look(NAMES[:3]))
        return presenter.pictures.draw(scene), presenter.in_words(scene)

    for _ in range(8):
        view, other = (each.view(0) for each in rng.sample(game, 2))
        picture, words = told(view)
        for field, changed in swaps(view, other):
            try:
                now = told(changed) if changed != view else (picture, words)
            except (IndexError, KeyError, ValueError):  # facts that can't be true together
                continue
            pictured |= {field} if now[0] != picture else set()
            worded |= {field} if now[1] != words else set()
    # Who is awaited has a line of its own under either.
    assert pictured - {"waiting", "active"} == worded - {"waiting", "active"} and len(pictured) > 3


async def test_an_opponent_who_was_forgotten_is_explained(server):
    ann, ben = server.people[:2]
    await server.start(people=3)
    await server.tap(ben, await server.slash(ben, "forget-me"), "Confirm")
    assert "**Anonymous**, who left and had their name erased" in (await server.panel(ann)).text


async def test_a_result_says_why_beating_an_early_resigner_earned_nothing(server):
    await server.start(people=3)
    await server.resign(server.people[2])
    assert "resigned early, earns no rating" in (await server.play_out(1)).text


def test_skip_on_an_old_panel_loses_no_news():
    table = table_at(play(arranged(["blue6 red6", "red6", "red6"], ["", "1V", ""]), "draw", "attack 1V 0.1"))
    table = playing.skip(table, table.seats[0].user, 0)
    assert "hit your tower 1" in panel(table, 0).text


def test_news_after_another_boards_says_which_board_it_is_of():
    several = [
        each.screen.parts[0].words
        for _, shown in visits("quincunx", 3, 1, {"at_once": True})
        for each in shown
        if each.asks and each.screen.parts[0].words.count("ou placed") > 1
    ]
    labelled = [words for words in several if "\nBoard " in words]
    assert labelled and all(len(re.findall(r"Board \d:", words)) == 2 for words in labelled)


async def test_more_lists_my_unseen_cards_and_none_of_my_own(server):
    await server.start("quincunx", at_once=False)
    table = await server.stored(1)
    said = (await server.more(server.people[0], "Unseen cards")).text
    own, other = (table.position.view(table.people[each.id]).hand for each in server.people[:2])
    assert "21 cards" in said and "pile 11" in said
    assert all(short(card) in said for card in other) and not any(short(card) in said for card in own)


@pytest.mark.parametrize(
    ("places", "changes", "note"),
    [
        ((1, 2, 3), (20, -3, -17), "losing to one can outweigh"),
        ((1, 2, 3), (0, 4, -4), "that the ratings expected"),
        ((1, 2, 3), (20, 1, -21), None),
        ((1, 1, 1), (0, 0, 0), None),
    ],
)
def test_a_results_note_on_ratings_is_true(places, changes, note):
    table = ended("thricewise", 3, 1)
    results = tuple(
        each._replace(place=place, won=place == 1, rating_before=1000, rating_after=1000 + change)
        for each, place, change in zip(table.results, places, changes, strict=True)
    )
    said = table_screen(replace(table, results=results), NOW).text
    assert note in said if note else "-#" not in said
