"""Names: told apart, and never markup."""

import re
from random import Random

import pytest

from bot.play.screens.table import table_screen
from bot.text import clean_name, defused, short_name, told_apart
from render.text import drawable
from tests.bot.sim import MINUTE


async def test_two_people_with_one_name_are_told_apart_everywhere(server, lettering):
    ann, ben, cho = server.people[:3]
    for person in (ann, ben):
        server.rename(person, "Alex")
    lobby = await server.slash(ann, "thricewise start", opponent=ben)
    assert "**Alex (Ann)**" in lobby.text and "Alex (Ben) is invited" in lobby.text
    await server.wait(2 * MINUTE)
    assert "Alex (Ann) invites you" in server.told(ben)[-1]
    await server.tap(ben, lobby, "Join")
    table = await server.stored(1)
    [picture] = table_screen(table, await server.tables.moment(table)).pictures
    assert {"Alex (Ann)", "Alex (Ben)"} <= {words for words, *_ in lettering(picture.draw)}
    await server.move_unseen(1, Random(1), 44)
    await server.resign(ben)
    assert "**Alex (Ann)** wins" in server.table().text
    rows = (await server.slash(cho, "leaderboard")).rows
    assert [row.partition(":")[0] for row in rows] == ["1. Alex (Ann)", "2. Alex (Ben)"]
    assert "against Alex (Ben)" in (await server.slash(ann, "history")).text
    await server.start(people=[cho, ben])
    assert "against Alex (Ben)" in (await server.slash(cho, "games")).text


@pytest.mark.parametrize(
    ("people", "shown"),
    [
        ([("Alex", "a"), ("Ben", "b")], ["Alex", "Ben"]),
        ([("Alex", "a"), ("alex 🔥", "b")], ["Alex (a)", "alex 🔥 (b)"]),
        ([("Computer", "a"), ("Computer", "")], ["Computer (a)", "Computer"]),
        ([("A", "a"), ("A", "b"), ("A (a)", "c")], ["A (a)", "A (b)", "A (a) (c)"]),
        (
            [("Alexander the Great", "a"), ("Alexander the Grey", "b")],
            ["Alexander the G… (a)", "Alexander the G… (b)"],
        ),
    ],
)
def test_a_username_is_added_only_where_names_could_be_confused(people, shown):
    assert [short_name(each) for each in told_apart(tuple(people))] == shown


@pytest.mark.parametrize(
    "name", ["علی\u200cرضا", "👩\u200d💻 Jo", "🏴\U000e0067\U000e0062\U000e0073\U000e007f Jo"]
)
def test_joiners_stay_in_a_name(name):
    assert clean_name(f"\u202e{name}\u200b") == name and clean_name("\u200d\u200c") == "Player"
    assert drawable("Jo\u200cAnn") == "JoAnn"


async def test_a_lock_screen_gets_no_backslashes_and_a_name_still_cannot_format(server):
    ann, ben = server.people[:2]
    server.rename(ann, "jo_anne-b")
    await server.slash(ben, "settings", notify="dm")
    await server.slash(ann, "thricewise start", opponent=ben)
    assert server.told(ben)[-1].startswith("jo_anne-b invites you")
    for typed in ("_a_", "__a__", "é_a_é", "**a**", "`a`", "||a||", "~~a~~", "[a](b)", "a\\"):
        assert not re.search(r"[\\*_~|`\[\]]", defused(typed))
    assert all(defused(typed)[0] == "\u200b" for typed in ("# a", "- a", "> a", "1. a"))
