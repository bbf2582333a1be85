"""Opening a game."""

from random import Random

import discord
import pytest

from tests.bot.sim import DAY, direct_and_deferred


@direct_and_deferred
async def test_whoever_opens_a_lobby_is_seated_and_may_leave(server):
    ann, ben, cho = server.people[:3]
    lobby = await server.slash(ann, "thricewise start")
    assert not lobby.private
    assert lobby.labels == ["Join", "Play the computer", "For the host", "Rules"]
    assert "1 seated" in lobby.text and "Daily" in lobby.text and "about 5 days" in lobby.text
    again = await server.tap(ann, lobby, "Join")
    assert again.private and "already seated" in again.text
    assert "Press **Join** first" in (await server.host(cho, lobby, "Add computer")).text
    assert "not seated" in (await server.tap(cho, lobby, "Play the computer")).text
    together = await server.tap(ben, lobby, "Join")
    assert "Start" in together.labels and "Play the computer" not in together.labels
    assert "no longer alone" in (await server.tap_stale(ann, lobby, "d1 solo 1")).text
    assert "1 seated" in (await server.tap(ann, together, "Leave")).text


@pytest.mark.parametrize(
    ("command", "options", "players"),
    [
        ("thricewise", {}, 2),
        ("centrifuge", {}, 3),
        ("centrifuge", {"both_teams": True}, 2),
        ("centrifuge", {"teams": True}, 4),
    ],
)
@direct_and_deferred
async def test_play_the_computer_opens_the_panel_at_once(server, command, options, players):
    ann = server.people[0]
    panel = await server.tap(ann, await server.slash(ann, f"{command} start", **options), "Play the computer")
    assert panel.private and panel.controls("step", "confirm") and server.messages() == []
    assert len((await server.stored(1)).seats) == players and server.alerts() == []


async def test_a_game_can_be_marked_unrated_and_its_rematch_is_too(server):
    ann, ben = server.people[:2]
    lobby = await server.slash(ann, "thricewise start", rated=False)
    assert "unrated" in lobby.text and "unrated" not in (await server.host(ann, lobby, "Make it rated")).text
    lobby = await server.tap(ben, lobby, "Join")
    assert "Only whoever opened" in (await server.tap_stale(ben, lobby, "d1 host 1 -", "unrated")).text
    assert "unrated" in (await server.host(ann, lobby, "Make it unrated")).text
    assert "stays unrated" in (await server.tap_stale(ann, lobby, "d1 host 1 -", "rated")).text
    await server.tap(ann, lobby, "Start")
    await server.move_unseen(1, Random(1), 8)
    await server.resign(ben)
    assert "an unrated game" in server.table().text and "rating" not in server.table().text
    assert "unrated" in (await server.tap(ann, server.table(), "Rematch")).text


@direct_and_deferred
async def test_computers_are_added_once_a_tap_and_each_has_a_level(server):
    ann = server.people[0]
    lobby = await server.slash(ann, "thricewise start", computers=1, level="easy")
    hosting = await server.tap(ann, lobby, "For the host")
    add = hosting.controls("add")[0][1]
    await server.at_once((ann, hosting, add), (ann, hosting, add))
    await server.host(ann, lobby, "Normal: hard")
    lobby = server.again(lobby)
    assert "**Easy** (easy computer)" in lobby.text and "**Hard** (hard computer)" in lobby.text
    assert "3 seated" in lobby.text
    assert "2 seated" in (await server.host(ann, lobby, "Easy: remove")).text


@pytest.mark.real_waits
@direct_and_deferred
async def test_the_last_seat_goes_to_one_of_two_who_tap_together(server):
    lobby = await server.slash(server.people[0], "thricewise start", computers=3)
    join = lobby.controls("join")[0][1]
    answers = await server.at_once(*((person, lobby, join) for person in server.people[1:3]))
    refusal, panel = sorted(answers, key=lambda answer: bool(answer.pictures))
    assert "already started" in refusal.text and panel.private and panel.controls("step")
    assert len((await server.stored(1)).people) == 2 and "Play" in server.table().labels


@direct_and_deferred
async def test_a_lobby_that_its_computers_fill_starts_at_once(server):
    panel = await server.slash(server.people[0], "thricewise start", computers=4)
    assert panel.private and panel.controls("step") and server.messages() == []


@pytest.mark.parametrize(
    ("flag", "name"), [("attach_files", "Attach Files"), ("send_messages", "Send Messages")]
)
@direct_and_deferred
async def test_a_missing_permission_is_named_before_a_game_exists(server, flag, name):
    denied = {server.env.bot.user: discord.PermissionOverwrite(**{flag: False})}
    channel = server.guild.create_text_channel("strict", overwrites=denied)
    refusal = await server.slash(server.people[0], "thricewise start", channel)
    assert refusal.private and name in refusal.text and server.messages(channel) == []
    assert "Game 1 " in (await server.slash(server.people[0], "thricewise start")).text


@direct_and_deferred
async def test_only_the_host_or_a_manager_cancels_a_lobby_and_otherwise_it_expires(server):
    ann, ben = server.people[:2]
    lobby = await server.slash(ann, "thricewise start")
    assert "Only those in this game" in (await server.host(ben, lobby, "Cancel")).text
    question = await server.host(mod := server.member("Mod", manage_guild=True), lobby, "Cancel")
    assert question.private and "I'll tell Ann" in question.text and "Join" in server.table().labels
    assert "Only whoever opened" in (await server.tap_stale(ben, lobby, "d1 closed 1")).text
    await server.tap(mod, question, "Confirm")
    assert "cancelled" in server.table().text
    assert "cancelled" in (await server.host(ann, await server.slash(ann, "thricewise start"), "Cancel")).text
    lobby = await server.slash(ann, "thricewise start")
    await server.wait(2 * DAY + 1)
    assert "expired" in server.table().text
    assert "closed" in (await server.tap_stale(ben, lobby, lobby.controls("join")[0][1])).text


async def test_options_that_clash_or_dont_fit_are_refused_with_the_reason(server):
    ann = server.people[0]
    refusal = await server.slash(ann, "centrifuge start", both_teams=True, cancellation=True)
    assert refusal.private and "both_teams" in refusal.text
    lobby = await server.slash(ann, "centrifuge start", teams=True, computers=2)
    refusal = await server.tap(ann, lobby, "Start")
    assert "4 or 6" in refusal.text and refusal.text in lobby.text


async def test_those_who_choose_a_team_sit_opposite_each_other(server):
    ann, ben, cho = server.people[:3]
    for game_id in range(1, 5):
        lobby = await server.slash(ann, "centrifuge start", teams=True, computers=3)
        for person in (ben, cho):
            lobby = await server.tap(person, lobby, "Join")
        for person in (ann, ben, cho):
            answer = await server.tap(person, lobby, "Team B")
        assert "team is full" in answer.text
        await server.tap(ann, lobby, "Start")
        seats = (await server.stored(game_id)).people
        assert abs(seats[ann.id] - seats[ben.id]) == 3


@direct_and_deferred
async def test_a_name_never_pings_formats_or_links(server):
    trickster = server.member("@everyone **[a](http://b.c)** <@1>")
    await server.start(people=[server.people[0], trickster])
    text = await server.words(server.people[0])
    for live in ("@everyone", "**[a]", "http://", "b.c", "<@1>"):
        assert live not in text
    assert "@\u200beveryone \\*\\*\\[a\\]" in text
    assert server.buzzes() == [trickster.id]
    payloads = [r.json.get("data", r.json) for r in server.env.http_requests if isinstance(r.json, dict)]
    assert all(each["allowed_mentions"]["parse"] == [] for each in payloads if "components" in each)


async def test_too_many_computers_are_refused_with_the_number_that_fits(server):
    refusal = await server.slash(server.people[0], "centrifuge start", both_teams=True, computers=2)
    assert refusal.private and "room for 1 computer at most" in refusal.text


async def test_a_lobby_never_has_more_than_five_controls(server):
    ann, ben, cho = server.people[:3]
    for game, options in ("thricewise", {}), ("centrifuge", {"teams": True}), ("quincunx", {"computers": 1}):
        lobby = await server.slash(ann, f"{game} start", **options)
        states = [lobby, await server.tap(ben, lobby, "Join"), await server.invite(ann, lobby, cho)]
        states.append(await server.slash(ann, f"{game} start", opponent=ben, **options))
        assert all(len([*each.buttons, *each.selects, *each.people_selects]) <= 5 for each in states)
        assert "Ben" not in (await server.tap(ben, server.again(lobby), "Leave")).text


async def test_the_host_changes_the_games_options_in_the_lobby(server):
    ann, ben = server.people[:2]
    lobby = await server.slash(ann, "centrifuge start", teams=True)
    await server.tap(ben, lobby, "Join")
    assert "under **For the host**" in server.again(lobby).text
    assert "Only whoever opened" in (await server.tap_stale(ben, lobby, "d1 option 1 -", "teams off")).text
    hosting = await server.host(ann, lobby, "Turn teams off")
    assert (
        "isn't a whole number from 1 to 50" in (await server.fill(ann, hosting, "Target: usual", "ten")).text
    )
    assert "from 1 to 50, not 99" in (await server.fill(ann, hosting, "Target: usual", "99")).text
    hosting = await server.fill(ann, hosting, "Target: usual", " 7 ")
    assert "`target` 7" in server.again(lobby).text and "all at once" not in hosting.text
    await server.tap(ann, server.again(lobby), "Start")
    assert (await server.stored(1)).position.setup.options["target"] == 7
