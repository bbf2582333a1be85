"""The boards, the names on them, and the month's champions."""

from random import Random

from bot.chat.parts import screen
from bot.play.model.table import Moment
from bot.play.screens.standings import standings
from bot.play.screens.table import table_screen
from bot.text import escaped
from render.standings import Entry, Section
from tests.bot.shortcuts import finished
from tests.bot.sim import DAY, HOUR, MINUTE

FSI, PDI = "\u2068", "\u2069"


def drawn(shown, lettering):
    return {words for words, _, _ in lettering(shown.pictures[0].draw)}


def names(board):
    return [row.split(". ")[1].split(":")[0] for row in board.rows]


async def test_twelve_fit_a_page_and_equal_rows_share_a_rank_across_pages(server):
    club = [server.member(f"Player {number}") for number in range(14)]
    assert "Nobody is rated" in (await server.slash(club[0], "leaderboard")).text
    for winner, loser in zip(club[:6], club[6:12], strict=True):
        await finished(server, winner, loser)
    board = await server.slash(club[11], "leaderboard")
    assert not board.private and (await server.picture(board)).width == 720 and "Next" not in board.labels
    assert [row.split(".")[0] for row in board.rows] == ["1"] * 6 + ["7"] * 6
    assert board.rows[0] == "1. Player 0: rating 1020?, won 1/1" and "is 7th, with 980" in board.text
    await finished(server, *club[12:])
    second = await server.tap(club[0], await server.slash(club[0], "leaderboard"), "Next")
    assert second.private and [row[:2] for row in second.rows] == ["8.", "8."] and "is 1st" in second.text
    await server.slash(club[0], "settings", text_only=True)
    assert "` 8` **Player 6**: rating 980?" in (await server.slash(club[0], "leaderboard")).text


async def test_buttons_switch_game_and_period_and_past_months_open(server):
    ann, ben, cho = server.people[:3]
    await finished(server, ann, ben)
    await server.wait(63 * DAY)
    await finished(server, cho, ben, "centrifuge")
    board = await server.slash(ann, "leaderboard")
    assert names(board) == ["Ann", "Cho", "Ben"] and "?" not in board.text
    assert board.options == ["February 2026", "January 2026"]
    own = await server.tap(ann, board, "Thricewise")
    assert names(own) == ["Ann", "Ben"]
    own = await server.tap(ann, own, "This month")
    assert "Thricewise · March 2026\nNobody" in own.text
    own = await server.tap(ann, own, "All games")
    assert names(own) == ["Cho", "Ben"]
    own = await server.tap(ann, own, "January 2026")
    assert names(own) == ["Ann", "Ben"] and "January 2026" in own.text
    assert "February 2026" in (await server.slash(ann, "leaderboard", period="last")).text
    for period in ("2026-13", "season-0", "other-", "0000-01", "season-99"):
        assert "###" in (await server.tap_stale(ann, own, f"d1 leaders overall {period} 999999999999")).text


async def test_the_months_champions_are_announced_once_and_a_farmer_is_none(server):
    ann, ben, cho, dev, eve, fay = server.people
    mod, news = server.member("Mod", manage_guild=True), server.guild.create_text_channel("news")
    settings = await server.slash(mod, "server-settings", champions_channel=news)
    for winner, loser in [(ann, ben), (ann, cho), (ann, dev), *[(eve, fay)] * 5]:
        await finished(server, winner, loser)
    board = await server.slash(ann, "leaderboard")
    await finished(server, eve, fay, "centrifuge")
    assert board.rows[:2] == ["1. Ann: rating 1057, won 3/3", "2. Eve: rating 1081?, won 5/5"]
    assert not server.messages(news)
    await server.restart(after=32 * DAY)
    await server.wait(DAY)
    [post] = server.messages(news)
    assert post.text.splitlines() == [
        "### Champions of January 2026",
        "🏆 All games: **Ann**, with 1057",
        "🏆 Thricewise: **Ann**, with 1057",
    ]
    assert names(await server.tap(ben, post, "Leaderboard"))[0] == "Ann"
    await finished(server, ben, cho)
    await server.tap(mod, settings, "Stop announcing")
    await server.wait(31 * DAY)
    assert len(server.messages(news)) == 1


async def test_a_new_name_reaches_tables_boards_and_history_at_the_next_use(server):
    ann, ben = server.people[:2]
    await finished(server, ann, ben)
    await server.start()
    server.rename(ben, "Benedict")
    await server.slash(ben, "help")
    assert "Benedict" in await server.words(ann)
    assert "against Benedict, won by resignation" in (await server.slash(ann, "history")).text
    assert names(await server.slash(ann, "leaderboard")) == ["Ann", "Benedict"]


async def test_a_name_that_the_font_lacks_is_drawn_as_the_username(server, lettering):
    ann, ben = server.people[:2]
    server.rename(ann, "さくら")
    server.rename(ben, "민준")
    game_id = await server.start()
    assert "さくら" in await server.words(ben)
    assert {"Ann", "Ben"} <= drawn(table_screen(await server.stored(game_id), Moment(0)), lettering)
    entries = [Entry(1, "さくら", "sakura", ["1020"]), Entry(2, "Zoë 🎲", "zoe", ["980"])]
    assert {"sakura", "Zoë"} <= drawn(screen(standings(["Rating"], [Section("", entries)])), lettering)


async def test_right_to_left_names_are_isolated_wherever_they_stand(server):
    ann, ben = server.people[:2]
    server.rename(ann, "דנה")
    server.rename(ben, "ليلى")
    await server.slash(ann, "ziggurat start")
    await server.tap(ben, server.table(), "Join")
    seen = [server.table(), await server.tap(ann, server.table(), "Start")]
    await server.move_unseen(1, Random(1), 30)
    seen += [server.table(), await server.more(ben, "In words"), await server.slash(ann, "games")]
    await server.resign(ann)
    seen += [server.table(), *[await server.slash(ben, each) for each in ("history", "leaderboard", "stats")]]
    said = " ".join(f"{each.text} {each.options} {each.labels} {each.rows}" for each in seen)
    said = said.replace(r"\u2068", FSI).replace(r"\u2069", PDI)
    for name in ("דנה", "ليلى"):
        assert said.count(name) == said.count(f"{FSI}{name}{PDI}") > 5
    assert escaped("Ann") == "Ann"


async def test_someone_who_has_left_the_server_cannot_play_on_and_leaves_the_board(server):
    ann, ben, cho = server.people[:3]
    await server.slash(ben, "settings", notify="dm")
    await finished(server, ben, ann)
    await finished(server, cho, ann)
    game_id = await server.start()
    await server.wait(HOUR)
    assert len((await server.slash(ann, "leaderboard")).rows) == 3
    [alert] = server.alerts(ben.user.dm_channel)
    server.guild.remove_member(ben)
    server.guild.remove_member(cho)
    await server.wait(11 * MINUTE)
    assert "no longer in that server" in (await server.tap(ben, alert, "Play")).text
    table = await server.stored(game_id)
    assert table.status == "finished" and table.seats[table.names.index("Ben")].resigned
    await server.slash(ann, "leaderboard")
    assert [row[:6] for row in server.table().rows] == ["1. Ann"]
    await server.slash(server.guild.add_member(cho.user), "help")
    assert names(await server.slash(ann, "leaderboard")) == ["Cho", "Ann"]
