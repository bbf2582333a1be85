"""The panel, and taps that are doubled, stale, simultaneous or someone else's."""

from random import Random
from unittest.mock import patch

import pytest

from bot.games.card_words import named, short
from bot.play.messages.panels import Panels
from bot.play.screens.tree import MoveTree
from rules.cards import BASIC_DECK
from tests.bot.shortcuts import moves
from tests.bot.sim import HOUR, Server, direct_and_deferred


async def to_placing(server):
    """Pick until someone must place a single card, and return them."""
    while "to place" not in server.table().text:
        await server.move(server.awaited()[0])
    return server.awaited()[0]


@direct_and_deferred
async def test_a_pick_is_two_taps_and_the_table_shows_who_but_not_what(server):
    await server.start()
    ann, ben = server.people[:2]
    panel = await server.panel(ann)
    assert panel.private and panel.pictures
    card = next(card for card in BASIC_DECK if short(card) == panel.labels[0])
    panel = await server.tap(ann, panel, short(card))
    assert "Change pick" in panel.labels and f"You picked **{named(card)}**" in await server.words(ann)
    assert "Picked:" in await server.words(ben) and server.awaited() == [ben]
    for said in (server.table().text, (await server.panel(ben)).text, await server.words(ben)):
        assert short(card) not in said


@direct_and_deferred
async def test_someone_who_confirms_every_move_gets_a_preview_with_back(server):
    await server.start()
    person = await to_placing(server)
    await server.slash(person, "settings", confirm="always")
    panel = await server.panel(person)
    if "Which card" in panel.text:
        panel = await server.use(person, panel, panel.controls("step")[0])
    before = await moves(server)
    cell = panel.labels[0].split()[0]
    preview = await server.tap(person, panel, cell)
    assert preview.id == panel.id and preview.labels == ["Confirm", "Back"] and f"at {cell}?" in preview.text
    back = await server.tap(person, preview, "Back")
    assert back.labels == panel.labels and await moves(server) == before
    await server.tap(person, await server.tap(person, back, cell), "Confirm")
    assert (await moves(server))[len(before)][1].endswith(cell)


@pytest.mark.real_waits
@direct_and_deferred
async def test_a_doubled_tap_has_one_effect_also_when_simultaneous(server):
    await server.start(people=3)
    ann, ben, cho = server.people[:3]
    panel = await server.panel(ann)
    first, second = (control[1] for control in panel.controls("step")[:2])
    await server.tap_stale(ann, panel, first)
    refusal = await server.tap_stale(ann, panel, second)
    assert refusal.private and "stands" in refusal.text and "Change pick" in refusal.labels
    panels = [(person, await server.panel(person)) for person in (ben, cho)]
    await server.at_once(*[(person, seen, seen.controls("step")[0][1]) for person, seen in panels * 2])
    assert sorted(seat for seat, _ in await moves(server)) == [0, 1, 2]


@direct_and_deferred
async def test_someone_elses_controls_do_nothing(server):
    await server.start()
    ann, ben, cho = server.people[:3]
    pick = (await server.panel(ann)).controls("step")[0][1]
    assert "another player" in (await server.tap_stale(ben, server.table(), pick)).text
    for refusal in (await server.tap_stale(cho, server.table(), pick), await server.panel(cho)):
        assert refusal.private and "not playing" in refusal.text and not refusal.pictures
    assert await moves(server) == []


async def test_a_pick_can_be_changed_but_the_control_never_picks_for_the_next_turn(server, monkeypatch):
    monkeypatch.setattr("secrets.token_hex", lambda _: "1")
    await server.start()
    table = await server.stored(1)
    first, second = sorted(server.people[:2], key=lambda person: table.people[person.id])
    ranks = [{card.rank: card for card in table.position.view(seat).hand} for seat in (0, 1)]
    rank = min(ranks[0].keys() & ranks[1].keys())
    other = next(card for card in ranks[0].values() if card.rank != rank)
    panel = await server.tap(first, await server.panel(first), short(other))
    requests = len(server.env.http_requests)
    panel = await server.tap(first, await server.tap(first, panel, "Change pick"), short(ranks[0][rank]))
    assert not any("/channels/" in request.path for request in server.env.http_requests[requests:])
    change = await server.tap(first, panel, "Change pick")
    late = next(control for control in change.controls("step") if control[0] == short(other))
    await server.tap(second, await server.panel(second), short(ranks[1][rank]))
    assert "tied on rank, so those cards are deferred" in server.table().text
    assert "out of date" in (await server.tap_stale(first, change, late[1])).text
    assert len(await moves(server)) == 3


NONSENSE = f"""d1,d2 play 1,d1 play,d1 play x,d1 play 1 2,d1 play 9,d1 play {"9" * 19},d1 confirm 1 0 0,\
d1 confirm 1 7 0 pick 1M,d1 step 1 0 0 place 0 z9,d1 export 1,d1 replay 1 0 x,d1 review 1,\
d1 film 1,d1 judge 1 1,d1 retry 1 1,\
d1 aborted 1,d1 rules chess,d1 ask 1 0 0,d1 lesson 3 step pick 0 x,d1 games {10**18},\
d1 page chess 0,d1 page quincunx 99,d1 new chess,d1 versus chess,d1 log 1 99,d1 words 9,d1 continue 1 99,\
d1 step 1 0 0 @,d1 step 1 1 0 pick @z,d1 lesson 1 step @c,d1 lesson 99 back,d1 seen 1,d1 standin 1,\
d1 invite 1 x,d1 host 1 remove,d1 decline 1,d1 challenge chess 1,d1 challenge quincunx 1,d1 places 7,\
d1 place ../x,d1 set x y,d1 set notify x,d1 setting x,d1 norole,d1 closed 1,d1 solo 1"""


@direct_and_deferred
async def test_a_control_that_makes_no_sense_gets_a_private_answer(server):
    await server.start()
    for custom_id in ("", *NONSENSE.split(",")):
        answer = await server.tap_stale(server.people[0], server.table(), custom_id)
        assert answer.private and not answer.files and "Sorry" not in answer.text
    assert await moves(server) == [] and (await server.stored(1)).is_open


@direct_and_deferred
async def test_an_open_panel_refreshes_itself_while_discord_allows(server):
    await server.start(people=3)
    ann, ben, cho = server.people[:3]
    panel = await server.move(ann)
    await server.move(ben)
    assert "Ben" in panel.text and "Ben" not in (waiting := server.again(panel).text)
    await server.wait(HOUR)
    await server.move(cho)
    assert server.again(panel).text == waiting


@direct_and_deferred
async def test_a_refresh_never_overwrites_a_question(server):
    await server.start()
    ann, ben = server.people[:2]
    question = await server.tap(ann, await server.tap(ann, await server.panel(ann), "More"), "Resign")
    await server.move(ben)
    assert "Resign from Thricewise?" in server.again(question).text
    assert "Pick a card" in (await server.tap(ann, question, "Back")).text


@direct_and_deferred
async def test_resigning_a_game_of_two_loses_it_and_rematch_opens_one_lobby(server):
    await server.start(overlaps=True)
    ann, ben, cho = server.people[:3]
    await server.move_unseen(1, Random(1), 8)
    await server.resign(ann)
    result = server.table()
    assert "**Ben** wins" in result.text and "resigned" in result.text and "rating" in result.text
    assert "Only those who played" in (await server.tap(cho, result, "Rematch")).text
    lobby = await server.tap(ben, result, "Rematch")
    assert "Join" in lobby.labels and "overlaps" in lobby.text and not lobby.private
    assert "👤 **Ben**" in lobby.text and "Ann is invited" in lobby.text
    assert "those who were invited" in (await server.tap(cho, lobby, "Join")).text
    again = await server.tap(ben, result, "Rematch")
    assert "You're seated" in again.text and again.links[0].endswith(str(lobby.id))
    for person in (ann, ben):  # she accepts, and from then on the button opens the game
        assert (await server.tap(person, result, "Rematch")).controls("step")[0][1].startswith("d1 step 2 ")
    assert len(server.messages()) == 2 and server.alerts() == []


@direct_and_deferred
async def test_a_move_that_cant_be_saved_is_not_shown(server, caplog):
    await server.start()
    ann = server.people[0]
    panel = await server.panel(ann)
    async with server.core.database.session() as session:
        await session.all(
            "CREATE TRIGGER jam BEFORE INSERT ON moves BEGIN SELECT RAISE(FAIL, 'pick 1M'); END"
        )
    apology = await server.use(ann, panel, panel.controls("step")[0])
    assert apology.private and "couldn't save" in apology.text
    assert await moves(server) == [] and ann in server.awaited()
    assert "Game 1" in caplog.text and "pick 1M" not in caplog.text
    caplog.clear()
    async with server.core.database.session() as session:
        await session.all("DROP TRIGGER jam")
    assert "Change pick" in (await server.use(ann, panel, panel.controls("step")[0])).labels


@direct_and_deferred
async def test_muggins_takes_a_number_in_a_modal_and_a_computer_leaves_time_to_call(server):
    await server.start("quincunx", 2, computers=1, muggins=True)
    while True:
        await server.wait(61)
        table, person = await server.stored(1), server.awaited()[0]
        other = next(each for each in server.people[:2] if each is not person)
        panel = await server.panel(person)
        if table.seats[(table.people[person.id] + 1) % 3].level and panel.controls("ask"):
            break
        await server.move(person, Random(len(table.log)), panel)
    await server.panel(other)
    for typed in ("twelve", "1e9", "99999"):
        shown = await server.use(person, panel, panel.controls("ask")[0])
        panel = server.answer(await person.submit_modal(shown, {"answer": typed}))
        assert "isn't a whole number from" in panel.text and len(await moves(server)) == len(table.log)
    panel = await server.fill(person, panel, "Your total", " −3")
    assert "**Announce −3?**" in panel.text and len(await moves(server)) == len(table.log)
    await server.tap(person, panel, "Confirm")
    assert (await moves(server))[-1][1] == "announce -3"
    assert (await server.panel(other)).controls("step", "ask")
    await server.wait(61)
    assert len(await moves(server)) > len(table.log) + 1


@direct_and_deferred
async def test_a_tap_releases_its_panel_once_and_builds_no_tree_twice(server):
    await server.start("quincunx", pace="live")
    [person] = server.awaited()
    panel = await server.panel(person)
    for verb, positions in (("step", 1), ("step", 2)):
        with (
            patch.object(Panels, "release", autospec=True, side_effect=Panels.release) as releases,
            patch.object(MoveTree, "__init__", autospec=True, side_effect=MoveTree.__init__) as trees,
        ):
            panel = await server.use(person, panel, panel.controls(verb)[0])
        assert (releases.call_count, trees.call_count) == (1, positions)


@pytest.mark.parametrize("control", ["d1 nosuchverb 1", "d1 review 1 0"])
async def test_an_unknown_control_gives_a_player_their_panel_and_anyone_else_nothing(server, control):
    ann, ben, cho = server.people[:3]
    await server.start()
    await server.move(ben)
    current, before = await server.panel(ann), await server.stored(1)
    answer = await server.tap_stale(ann, server.table(), control)
    assert answer.private and "out of date" in answer.text and "Your hand" in str(answer.rows)
    assert (answer.rows, answer.controls("step")) == (current.rows, current.controls("step"))
    abroad = Server(server.env, server.database, "Elsewhere")
    visitor = abroad.guild.add_member(ann.user)
    for refusal in (
        await server.tap_stale(cho, server.table(), control),
        await abroad.tap_stale(visitor, await abroad.slash(visitor, "help"), control),
    ):
        assert (
            refusal.text
            == "I don't recognise that. `/games` opens your games, and `/help` lists my commands."
        )
        assert refusal.private and not (refusal.pictures or refusal.files or refusal.controls())
    after = await server.stored(1)
    assert (after.log, after.seats, after.version) == (before.log, before.seats, before.version)
