"""What the daily deal must do where the rest of the bot has a rule, and after an upgrade."""

from dataclasses import replace
from itertools import product

from bot.features.daily.model import DailyDeal
from bot.play.model.table import Seat
from bot.play.screens.reasons import why_closed
from bot.play.screens.result import after_buttons
from rules.computer import Level
from tests.bot import seeded
from tests.bot.features.removable import assert_few_files_mention
from tests.bot.monkey import Monkey
from tests.bot.shortcuts import moves, run_sql
from tests.bot.sim import DAY, direct_and_deferred
from tests.released.kept import RELEASES, offered, upgraded
from tests.released.surface import surface


async def test_nobody_else_may_read_a_daily_deal(server, quick_par):
    ann, ben = server.people[:2]
    await server.slash(ann, "quincunx daily")
    for custom_id in ("d1 more 1", "d1 words 1", "d1 log 1 0"):
        assert "not playing" in (await server.tap_stale(ben, await server.slash(ben, "help"), custom_id)).text


async def test_without_the_bot_in_the_server_it_gives_the_invite_link(server, monkeypatch):
    monkeypatch.setattr(server.env.bot, "get_guild", lambda _: None)
    answer = await server.slash(server.people[0], "quincunx daily")
    assert answer.private and "oauth2/authorize?client_id=" in answer.text and "scope=bot" in answer.text


async def test_a_barred_player_gets_no_deal(server, mod):
    ben = server.people[1]
    await server.tap_stale(mod, await server.slash(mod, "help"), f"d1 barred {ben.id} 1")
    assert "barred you" in (await server.slash(ben, "quincunx daily")).text


@direct_and_deferred
async def test_a_control_that_makes_no_sense_gets_a_private_answer(server):
    ann = server.people[0]
    await server.start()
    answer = await server.tap_stale(ann, server.table(), "d1 daily 1")
    assert answer.private and not answer.files and "Sorry" not in answer.text
    assert await moves(server) == [] and (await server.stored(1)).is_open
    assert "###" in (await server.tap_stale(ann, answer, "d1 leaders overall daily- 999999999999")).text


def test_a_result_offers_no_other_level():
    table = seeded.ended("thricewise", 2, 1)
    for seat, level in product((0, 1), Level):
        against = seeded.finished(table.with_seat(seat, Seat("Computer", level=level)))
        assert len(after_buttons(replace(against, origin=DailyDeal("2027-01-31")))) == 1


async def test_the_monkey_knows_its_commands_and_controls(server):
    assert {"/quincunx daily", "deal", "share", "beside", "nodaily"} <= set(Monkey(server, seed=1).unused)


async def test_all_that_the_daily_deal_offered_is_still_offered(server):
    released = set().union(*(offered(release, "daily") for release in RELEASES))
    assert len(released) == 10 and released - set(surface(server)) == set()


async def test_the_upgrade_from_schema_7_keeps_each_games_day_and_the_channel(tmp_path):
    async with upgraded("1106193", tmp_path) as server:
        kept = server.sql("SELECT id, origin_key FROM games WHERE origin = 'daily' ORDER BY id")
        assert isinstance((await server.stored(48)).origin, DailyDeal)
        assert not any(post.controls("deal") for post in server.messages())
        await server.wait(DAY)
        assert any(post.controls("deal") for post in server.messages())
    before = run_sql(
        tmp_path / "games.db.schema-7", "SELECT id, day FROM games WHERE day NOT NULL ORDER BY id"
    )
    assert len(before) == 7 and kept == before


def test_few_files_outside_the_feature_mention_it():
    assert_few_files_mention("daily", r'daily.?deal|"daily",|`daily`')


async def test_the_first_schemas_note_on_an_unfinished_deal_becomes_the_reason_that_it_gave(tmp_path):
    async with upgraded("4e28255", tmp_path) as server:
        table = await server.stored(4)
    [(note,)] = run_sql(tmp_path / "games.db.schema-1", "SELECT note FROM games WHERE id = 4")
    assert note == why_closed(table) == "The day ended before this deal was finished."
