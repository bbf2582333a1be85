"""The daily deal of every game."""

import re
from random import Random

import pytest

from bot.features.daily.model import DayScore, featured, star_table, streak
from bot.play.model.attempts import margin
from rules.registry import GAMES
from tests.bot.shortcuts import dump
from tests.bot.sim import DAY, HOUR, MINUTE, Server, is_silent

CARD = re.compile("[🌙☀🌊🍂🐉🪢]")
SECRETS = [
    "past 1",
    "replay 1 0 x",
    "review 1",
    "judge 1 1",
    "retry 1 1",
    "film 1",
    "export 1",
    "beside 1",
    "seen 1",
]


async def finish(server, person, name, seed=1):
    """Returns the first panel, and the finished table."""
    panel, rng = await server.slash(person, f"{name} daily"), Random(seed)
    game_id = int(panel.controls("more")[0][1].split()[2])
    while (table := await server.stored(game_id)).is_open:
        await server.move_unseen(game_id, rng, 200, level="easy")
    return panel, table


@pytest.mark.parametrize("name", GAMES)
async def test_two_people_who_make_the_same_moves_get_the_same_game(server, name, quick_par):
    ann, ben, cho = server.people[:3]
    for person in (ann, ben):
        await server.slash(person, "settings", text_only=True)
        panel, rng = await server.slash(person, f"{name} daily"), Random(1)
        for _ in range(2):
            panel = await server.move(person, rng, panel)
        await server.restart()
    (_, first), (_, second) = await finish(server, ann, name), await finish(server, ben, name)
    assert first.record() == second.record() and first.id != second.id
    assert first.deal.computer_seed not in ("", first.deal.seed)
    assert (await finish(server, cho, name, seed=2))[1].record().moves != first.record().moves
    assert server.messages() == server.alerts() == []
    scores = await server.slash(ann, f"{name} daily")
    made = margin(first.position.scores) - server.sql("SELECT par FROM days")[0][0]
    assert re.search(rf"\*\*Ann\*\* [+−]?{abs(made)}\b", scores.text) and "of 3 in this server" in scores.text
    assert len(set(re.findall(r"`(..)` \*\*(?:Ann|Ben)", scores.text))) == 1


async def test_the_hard_computer_plays_the_deal_from_the_same_seat(server):
    panel = await server.slash(server.people[0], "ziggurat daily")
    assert "One attempt" in panel.text and "lead over the best computer" in panel.text
    assert re.search(
        r"The hard computer made [+−]?\d+", (await server.slash(server.people[0], "ziggurat daily")).text
    )


async def test_a_result_is_shared_once_and_the_rest_stays_hidden_until_the_day_ends(server, quick_par):
    ann, ben, cho = server.people[:3]
    opening, _ = await finish(server, ann, "thricewise")
    scores = await server.slash(ann, "thricewise daily")
    shared = await server.tap(ann, scores, "Share")
    assert not shared.private and not shared.pictures and not CARD.search(shared.text)
    assert "already shared" in (await server.tap(ann, scores, "Share")).text and len(server.messages()) == 1
    assert "Share" not in (await server.slash(ann, "thricewise daily")).labels
    alt = opening.pictures[-1].description
    assert (await server.tap(ben, shared, "Play today's deal")).pictures[-1].description == alt
    for control in SECRETS:
        assert "stays hidden" in (await server.tap_stale(ann, shared, f"d1 {control}")).text
    abroad = Server(server.env, server.database, "Elsewhere")
    assert (
        "another server" in (await abroad.slash(abroad.guild.add_member(ann.user), "thricewise daily")).text
    )
    await finish(server, cho, "thricewise", seed=2)

    await server.wait(DAY)
    assert (await server.tap_stale(ben, shared, "d1 export 1")).files
    assert "The day ended" in (await server.tap_stale(ben, shared, "d1 play 2")).text
    opening, _ = await finish(server, ann, "thricewise")
    assert opening.pictures[-1].description != alt
    scores = await server.slash(ann, "thricewise daily")
    assert "2 days in a row" in scores.text
    beside = await server.tap(ann, scores, "Yesterday's best")
    assert re.search(r"\*\*Cho\*\* \(.*\): Pick .*\n\*\*Ann\*\* \(.*\): Pick ", beside.text)
    beside = await server.tap(ann, await server.tap(ann, beside, "Next"), "Show Ann's")
    assert "move 2 of" in beside.text and "This is **Ann**'s game" in beside.text and beside.pictures
    past = await server.tap(cho, await server.slash(cho, "history"), "Thricewise 3")
    assert "**Ann**" in (await server.tap(cho, past, "Beside the best")).text


@pytest.mark.parametrize("name", ["quincunx", "centrifuge", "ziggurat"])
async def test_giving_up_warns_first_and_promises_no_replay(server, name, quick_par):
    ann = server.people[0]
    more = await server.tap(ann, await server.slash(ann, f"{name} daily"), "More")
    question = await server.tap(ann, more, "Resign")
    assert "only attempt" in question.text
    await server.tap(ann, question, "Confirm")
    again = await server.slash(ann, f"{name} daily")
    assert "given up" in again.text and "replay" not in again.text and not again.labels


async def test_forget_me_gives_no_second_attempt_and_keeps_nothing_past_the_day(server, quick_par):

    ann = server.people[0]
    await finish(server, ann, "quincunx")
    await server.slash(ann, "centrifuge daily")
    await server.tap(ann, await server.slash(ann, "forget-me"), "Confirm")
    assert str(ann.id) not in dump(server) and dump(server).count('INSERT INTO "spent"') == 2
    for name in ("quincunx", "centrifuge"):
        assert "one attempt" in (await server.slash(ann, f"{name} daily")).text
    assert (await server.slash(ann, "ziggurat daily")).pictures
    await server.wait(DAY)
    assert 'INSERT INTO "spent"' not in dump(server)
    assert (await server.slash(ann, "quincunx daily")).pictures


async def test_one_post_features_a_game_keeps_up_with_its_players_and_replaces_yesterdays(
    server, mod, quick_par
):
    ann, ben, cho = server.people[:3]
    news = server.guild.create_text_channel("news")
    settings = await server.slash(mod, "server-settings", daily_channel=news)
    [post] = server.messages(news)
    assert post.labels == ["Play Quincunx"] and "🏆" not in post.text and "so far" not in post.text
    assert (await server.tap(ann, post, "Play")).private
    tables = [(await finish(server, person, "quincunx", seed))[1] for seed, person in enumerate((ann, ben))]
    await finish(server, cho, "ziggurat")
    await server.wait(MINUTE)
    assert "\nPlayed so far: Ann and Ben.\n" in server.again(post).text
    best = max(tables, key=lambda table: (table.results[0].won, table.results[0].score)).names[0]
    await server.slash(mod, "server-settings", daily_channel=news)
    await server.restart(after=DAY + HOUR)
    await server.wait(HOUR)
    [post] = server.messages(news)
    assert f"🏆 Yesterday's Quincunx: **{best}**, with" in post.text and post.labels == ["Play Centrifuge"]
    assert len(server.posts()) == 2 and all(map(is_silent, server.posts()))

    await server.tap(
        server.people[tables[0].names[0] != best],
        await server.slash(server.people[tables[0].names[0] != best], "forget-me"),
        "Confirm",
    )
    await server.wait(MINUTE)
    assert best not in server.again(post).text
    board = await server.slash(cho, "leaderboard", period="daily", game="ziggurat")
    assert re.fullmatch(r"1\. Cho: stars \d, deals 1", *board.rows)
    assert "Nobody here" in (await server.slash(cho, "leaderboard", period="daily", game="centrifuge")).text
    await server.delete(post)
    await finish(server, cho, "centrifuge")
    await server.wait(MINUTE)
    await server.tap(mod, settings, "Stop the daily post")
    await server.wait(7 * DAY)
    assert server.messages(news) == []


def test_each_game_is_featured_in_turn():
    days = [featured(f"2027-01-{day:02}") for day in range(1, 9)]
    assert set(days[:4]) == set(GAMES) and days[4:] == days[:4]


async def test_the_result_has_stars_the_weeks_board_and_for_the_first_finisher_a_tip(server, quick_par):
    async def result(person, name):
        await finish(server, person, name)
        return await server.own_panel(person)

    ann, ben, cho = server.people[:3]
    first = await result(ann, "thricewise")
    assert "/server-settings daily_channel" in first.text and first.labels == [
        "Share",
        "Scores",
        "The week",
    ]
    lead, [(par,)] = margin((await server.stored(1)).position.scores), server.sql("SELECT par FROM days")
    assert lead < par and f"doing **{par - lead} points worse** than the hard computer" in first.text
    await server.wait(3 * DAY)  # to Sunday
    await result(ann, "quincunx")
    second = await result(ben, "quincunx")
    assert "server-settings" not in second.text
    board = await server.tap(ben, second, "The week")
    assert "week of 29 December" in board.text and "You are 2nd" in board.text
    assert [row.split(":")[0] + row[-9:] for row in board.rows] == ["1. Ann, deals 2", "2. Ben, deals 1"]
    await server.wait(DAY)
    board = await server.tap(cho, await result(cho, "quincunx"), "The week")
    assert "week of 5 January" in board.text and len(board.rows) == 1


def test_the_months_stars():
    def score(day, user, lead, won, par=10):
        return DayScore("thricewise", day, 0, user, str(user), "", lead, won, is_solitaire=False, par=par)

    scores = [
        score("1", 1, 10, True),
        score("1", 2, 3, True),
        score("1", 3, -4, False),
        score("2", 3, -9, False),
    ]
    scores += [score("3", 2, 1, True), score("3", 4, 1, True)]
    deals = [[each for each in scores if each.day == day] for day in "123"]
    table = [(row.rank, row.user, *map(int, reversed(row.figures))) for row in star_table(deals)]
    assert table == [(1, 2, 5, 2), (2, 1, 4, 1), (3, 3, 3, 2), (3, 4, 3, 1)]
    lost = score("1", 1, -2, False, par=-9)
    assert lost.made_par and not lost._replace(is_solitaire=True).made_par


async def test_a_deal_begun_before_midnight_can_be_finished_and_counts_for_its_day(server, mod, quick_par):
    ann, ben, cho = server.people[:3]
    await server.wait(3 * DAY)
    assert featured("2026-01-04") == "thricewise"
    await server.slash(mod, "server-settings", daily_channel=server.channel)
    await finish(server, ann, "thricewise")
    await server.wait(DAY - 3 * MINUTE)
    for person in (ben, cho):
        await server.slash(person, "thricewise daily")
    await server.wait(5 * HOUR)
    [post] = [each for each in server.messages() if "Yesterday's Thricewise so far:" in each.text]
    assert (await server.tap_stale(mod, post, "d1 export 1")).files
    abroad = Server(server.env, server.database, "Elsewhere")
    assert "One attempt" in (await abroad.slash(abroad.guild.add_member(cho.user), "thricewise daily")).text
    for control in SECRETS:
        assert "until you have finished it" in (await server.tap_stale(ben, post, f"d1 {control}")).text
    _, table = await finish(server, ben, "thricewise")
    scores = await server.tap_stale(ben, post, f"d1 daily {table.id}")
    assert table.id == 2 and "daily · 4 January" in scores.text and "of 2 in this server" in scores.text
    assert (await server.tap_stale(ben, post, "d1 export 1")).files
    assert "One attempt" in (await server.tap(ben, scores, "Play today's deal")).text
    await server.restart(after=DAY)
    assert (await server.stored(3)).is_open
    await server.wait(HOUR)
    assert not (await server.stored(3)).is_open


async def test_a_months_champions_wait_for_its_last_deals(server, mod, quick_par):
    await server.slash(mod, "server-settings", champions_channel=server.channel)
    await server.wait(31 * DAY - 3 * MINUTE)
    await server.slash(server.people[0], "quincunx daily")
    await server.wait(HOUR)
    await finish(server, server.people[0], "quincunx")
    await server.wait(6 * HOUR)
    assert "Champions of January 2026\n🏆 Daily deals: **Ann**" in server.table().text


@pytest.mark.parametrize("zone", ["Los Angeles", "off"])
async def test_a_streak_is_in_the_players_own_days_across_games_servers_and_outages(server, zone, quick_par):
    async def streak_after(where, person, name):
        await finish(where, person, name)
        found = re.search(r"(\d) days in a row", (await where.slash(person, f"{name} daily")).text)
        return int(found[1]) if found else 1

    ann, abroad = server.people[0], Server(server.env, server.database, "Elsewhere")
    await server.slash(ann, "settings", timezone=zone)
    await server.until_local("America/Los_Angeles", 9)
    assert await streak_after(server, ann, "quincunx") == 1
    await server.wait(DAY + 11 * HOUR)  # the next evening, which in UTC is two days on
    assert await streak_after(abroad, abroad.guild.add_member(ann.user), "thricewise") == 2
    await server.restart(after=DAY + 12 * HOUR)
    assert await streak_after(server, ann, "quincunx") == 3
    await server.wait(3 * DAY)
    assert await streak_after(server, ann, "quincunx") == 1


def test_two_deals_in_one_sitting_are_one_day():
    assert streak([10 * DAY + 12 * HOUR, 10 * DAY + 14 * HOUR], [], None) == 1
    assert streak([10 * DAY, 12 * DAY - HOUR], [], "Asia/Tokyo") == 1


async def test_a_direct_message_does_not_use_up_the_one_share(server, quick_par):
    ann = server.people[0]
    await finish(server, ann, "quincunx")
    direct = server.answer(await ann.user.slash("games"))
    assert "Share" not in (await server.tap_stale(ann.user, direct, "d1 daily 1")).labels
    assert "Nobody would see it here" in (await server.tap_stale(ann.user, direct, "d1 share 1")).text
    assert not (await server.tap(ann, await server.slash(ann, "quincunx daily"), "Share")).private
