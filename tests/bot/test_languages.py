"""Who is spoken to in which language."""

import json
import re
from functools import cache
from random import Random

import pytest

from bot.chat.emojis import Emojis
from bot.chat.payload import payload_for
from bot.chat.slash import sync_commands
from bot.features.help import card_screen
from bot.runtime.pictures import PictureService
from render import language
from render.language import ENGLISH, in_language, language_for, speaking, tr
from rules.cards import CARDS
from tests.bot.sim import HOUR, MINUTE, NAMES
from tests.render.test_catalogs import pairs

LOCALES = {"de": "de", "pt_BR": "pt-BR", ENGLISH: "en-US"}


def _words(text):
    return set(re.findall(r"[^\W\d]{4,}", re.sub(r"{\w+}|`.*?`|<.*?>", "", text).lower()))


@cache
def _vocabulary(name):
    if name == ENGLISH:
        return _words(" ".join(english for english, _, _ in pairs("de")))
    return _words(" ".join(own for _, _, own in pairs(name)))


def spoken_in(seen):
    """Going by the words that only one of four languages has."""
    said = _words(
        " ".join([seen.text, *seen.labels, *seen.options, *(each.description for each in seen.pictures)])
    )
    every = {*LOCALES, "fr"}
    return {own for own in every if said & _vocabulary(own).difference(*map(_vocabulary, every - {own}))}


def label(name, english):
    return in_language(name, lambda: tr(english))


@pytest.mark.parametrize(
    ("locale", "name"),
    [
        ("de", "de"),
        ("es-ES", "es"),
        ("es-419", "es"),
        ("pt-BR", "pt_BR"),
        ("en-GB", "en"),
        ("ja", "en"),
        ("", "en"),
    ],
)
def test_a_locale_has_its_language_or_english(locale, name):
    assert language_for(locale) == name


@pytest.mark.parametrize("game", ["thricewise", "centrifuge"])
async def test_three_players_each_see_their_own_language_and_the_table_the_servers(server, mod, game):
    players = dict(zip(LOCALES, server.people, strict=False))
    for name, person in players.items():
        server.set_locale(person, LOCALES[name])
    game_id = await server.start(game, 3, **({"hands": 1, "at_once": False} if game == "centrifuge" else {}))
    await server.slash(mod, "server-settings", language="fr")
    panels = {name: await server.panel(person) for name, person in players.items()}
    rng, refreshed = Random(1), set()
    while (table := await server.stored(game_id)).is_open:
        mover = next(name for name, each in players.items() if table.people[each.id] in table.waiting)
        panel = server.again(panels[mover])
        panels[mover] = await server.use(
            players[mover], panel, panel.controls("step", "confirm", "continue")[0]
        )
        if rng.random() < 0.3:
            await server.move_unseen(game_id, rng, moves=5)
        for name in players:
            if (now := server.again(panels[name])).text != panels[name].text:
                refreshed.add(name)
            assert spoken_in(now) == {name}, now
    assert refreshed == set(players)
    await server.wait(MINUTE)
    assert spoken_in(server.table()) == {"fr"}


async def test_a_refreshed_panels_picture_is_in_its_owners_language(server, monkeypatch):
    ann, ben = server.people[:2]
    server.set_locale(ann, "de")
    await server.start("ziggurat", 2)
    [mover] = server.awaited()
    server.set_locale(mover, "de")
    server.set_locale(watcher := ann if mover is ben else ben, "fr")
    panel = await server.panel(watcher)
    await server.move(mover)
    refreshed, opened = server.again(panel), await server.panel(watcher)
    assert refreshed.text != panel.text and spoken_in(refreshed) == {"fr"}
    assert (await server.picture(refreshed)).tobytes() == (await server.picture(opened)).tobytes()


@pytest.mark.real_waits
async def test_the_drawing_process_draws_one_card_in_each_language_in_turn():
    pictures, drawn = PictureService(in_process=True), []
    try:
        for name in ("de", ENGLISH, "de"):
            with speaking(name):
                screen = card_screen(CARDS["5YK"])
                expected = screen.pictures[0].draw()
            [file] = (await payload_for(screen, pictures, Emojis())).to_send()["files"]
            assert file.fp.read() == expected
            drawn.append(expected)
    finally:
        await pictures.stop()
    assert drawn[0] != drawn[1]


async def test_an_alert_is_in_the_language_of_its_readers_last_tap_also_after_a_restart(server):
    ann, ben = server.people[:2]
    server.set_locale(ann, "pt-BR")
    server.set_locale(ben, "de")
    await server.start("thricewise", 2)
    await server.restart()
    await server.wait(20 * HOUR)
    assert [spoken_in(server.standing(each)[-1]) for each in (ann, ben)] == [{"pt_BR"}, {"de"}]


async def test_someone_who_has_never_tapped_is_invited_in_the_servers_language(server, mod):
    ann, ben, cho = server.people[:3]
    await server.slash(mod, "server-settings", language="fr")
    await server.slash(cho, "help")
    for guest in (ben, cho):
        await server.slash(ann, "thricewise start", opponent=guest)
    await server.wait(5 * MINUTE)
    assert [spoken_in(server.standing(each)[-1]) for each in (ben, cho)] == [{"fr"}, {ENGLISH}]


async def test_someone_who_plays_in_english_is_alerted_in_it_after_their_server_changes_language(server, mod):
    await server.start("thricewise", 2)
    await server.slash(mod, "server-settings", language="fr")
    await server.wait(20 * HOUR)
    assert [spoken_in(server.standing(each)[-1]) for each in server.people[:2]] == [{ENGLISH}] * 2


async def test_settings_choose_another_language_than_the_apps_and_go_back(server):
    ann = server.people[0]
    server.set_locale(ann, "de")
    shown = await server.slash(ann, "settings")
    assert shown.text.startswith(label("de", "### Your settings, in every server"))
    shown = await server.tap(ann, shown, "Français")
    assert shown.text.startswith(label("fr", "### Your settings, in every server"))
    assert spoken_in(await server.slash(ann, "games")) == {"fr"}
    await server.slash(ann, "settings", language="auto")
    assert spoken_in(await server.slash(ann, "games")) == {"de"}


async def test_a_refusal_is_private_and_so_in_its_readers_language(server, mod):
    await server.slash(mod, "server-settings", language="fr")
    server.set_locale(ann := server.people[0], "de")
    refused = await server.slash(ann, "centrifuge start", both_teams=True, cancellation=True)
    assert refused.private and spoken_in(refused) == {"de"}


@pytest.mark.parametrize(("features", "name"), [(["COMMUNITY"], "de"), ([], ENGLISH)])
async def test_only_a_community_server_has_told_discord_its_language(server, features, name):
    guild = server.env.bot.get_guild(server.guild.id)
    guild.features, guild.preferred_locale = features, "de"
    async with server.core.languages.in_server(guild.id):
        assert language.spoken_language() == name


async def test_nothing_is_stored_for_english_and_a_language_is_forgotten_with_the_rest(server):
    ann, ben = server.people[:2]
    server.set_locale(ben, "it")
    for person in (ann, ben):
        await server.slash(person, "help")
    assert server.sql("SELECT id, app_language FROM users") == [(ben.id, "it")]
    await server.tap(ben, await server.slash(ben, "forget-me"), label("it", "Confirm"))
    assert not server.sql("SELECT * FROM users")


async def test_a_language_whose_catalog_has_gone_is_english(server):
    ann = server.people[0]
    await server.slash(ann, "settings", language="de")
    await server.restart(meanwhile=lambda: server.sql("UPDATE users SET language = 'nl'"))
    assert "Your settings" in (await server.slash(ann, "settings")).text


async def test_computers_are_named_in_each_readers_language_and_stored_in_english(server):
    server.set_locale(ann := server.people[0], "fr")
    await server.direct(ann, "thricewise start", level="hard", computers=1)
    [(game_id,)] = server.sql("SELECT id FROM games")
    table = await server.stored(game_id)
    assert set(in_language("fr", lambda: table.names)) == {NAMES[0], "Expert"}
    assert (
        set(table.names) == {each for (each,) in server.sql("SELECT name FROM seats")} == {NAMES[0], "Hard"}
    )


async def test_an_export_is_in_english(server):
    server.set_locale(ann := server.people[0], "fr")
    panel = await server.slash(ann, "thricewise start", level="easy", computers=4)
    [(game_id,)] = server.sql("SELECT id FROM games")
    await server.play_out(game_id)
    [file] = (await server.tap_stale(ann, panel, f"d1 export {game_id}")).files
    record = json.loads(await server.env.bot.http.get_from_cdn(file.media.url))
    assert sorted(record["names"]) == ["Ann", "Easy A", "Easy B", "Easy C", "Easy D"]


async def test_commands_are_synced_in_each_locale_and_again_when_only_a_translation_changes(
    server, monkeypatch
):
    def syncs():
        return [each.json for each in server.env.http_requests if each.method == "PUT"]

    async def sync():
        with server.as_bot():
            await sync_commands(server.env.bot.tree, server.core.database, server.core.tasks)

    [sent] = syncs()
    settings = next(each for each in sent if each["name"] == "settings")
    assert set(settings["description_localizations"]) == {"de", "fr", "es-ES", "es-419", "it", "pt-BR"}
    assert settings["options"][0]["name_localizations"]["de"] == "zeitzone"
    await sync()
    assert len(syncs()) == 1
    monkeypatch.setattr("bot.chat.slash.option_name", lambda name: f"{name}_2")
    monkeypatch.setattr("tests.bot.quick.translated", {})
    await sync()
    assert len(syncs()) == 2


async def test_the_first_regular_post_and_a_league_are_in_the_servers_language(server, mod):
    server.set_locale(mod, "de")
    await server.slash(mod, "server-settings", language="fr", daily_channel=server.channel)
    await server.slash(mod, "league start", game="thricewise")
    await server.wait(MINUTE)
    assert [spoken_in(each) for each in server.messages()] == [{"fr"}] * 2
