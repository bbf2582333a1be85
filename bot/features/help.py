"""/help, each game's rules, /card, and a word of welcome to a new server."""

import re
from collections.abc import Sequence
from functools import cache, partial
from itertools import cycle

import discord

from bot.alerts import post_sql
from bot.alerts.posts import Draft
from bot.chat.parts import Button, Picture, Row, Screen, Text, control, lines, pager, plain, rows, screen
from bot.chat.slash import Argument
from bot.core import Core
from bot.games.card_words import named, spoken, suit_name
from bot.games.registry import presenter_for
from bot.limits import Refusal
from bot.play.commands.tap import GameTap, game_command, game_named
from bot.play.screens.lobby import learn_button
from bot.store.database import Database
from bot.text import SUIT_EMOJI, bold_labelled, escaped, in_english, listed, spellings
from render.card_names import card_name, rank_word, suit_word
from render.cards import card_picture
from render.language import ENGLISH, Lazy, in_language, lazy, lazyc, speaking, spoken_language, tr
from rules.cards import BASIC_DECK, DECK, SUITS, Card
from rules.game import AnyGame
from rules.registry import GAMES

_RANKS = lazyc("typed, in this order", "two, three, four, five, six, seven, eight, nine")
_SUITS = (
    lazyc("typed", "moons, moon"),
    lazyc("typed", "suns, sun"),
    lazyc("typed", "waves, wave"),
    lazyc("typed", "leaves, leaf"),
    lazyc("typed", "wyrms, wyrm"),
    lazyc("typed", "knots, knot"),
)
_SMALL_WORDS = lazyc("typed", "the, of, and")


def register(core: Core) -> None:
    router, commands = core.router, core.slots.commands
    router.command(
        "help",
        lazy("What I can play, and how to start"),
        lambda tap: tap.show(help_screen(commands)),
        in_direct=True,
    )
    for game in GAMES.values():
        game_command(
            router,
            game,
            "rules",
            lazy("Read the rules of {game}, in a few short pages", game=game.title),
            show_rules,
            in_direct=True,
        )
    router.control("rules", lambda tap, name: show_rules(tap, game_named(name)))
    router.control("page", rules_page)
    name = Argument("name", str, lazy("Its name, rank or suits"), suggest=_suggest, required=True)
    router.command("card", lazy("Look up a Decktet card"), look_up, name, in_direct=True)
    commands.append("`/card`")
    core.posts.kinds["welcome"] = draft_welcome
    core.when_joined.append(partial(welcome, core.database))


def _teach_button() -> Button:
    return Button(tr("Teach me a game"), control("lessons"), "success")


def help_screen(commands: Sequence[Lazy | str]) -> Screen:
    said, starts = [], []
    for game in GAMES.values():
        guide = presenter_for(game).guide
        said.append(bold_labelled(game.short_title, guide.tagline or guide.summary))
        starts.append(Button(tr("Start {game}", game=game.short_title), control("new", game.name), "primary"))
    also = tr("-# Also: {commands}", commands=" ".join(map(str, commands)))
    suits = " ".join(SUIT_EMOJI[suit] + suit_word(suit) for suit in SUITS)
    deck = tr("Cards run Ace, 2 to 9, Crown, and most have **two suits** of six:")
    return screen(
        lines(tr("### Decktet games"), deck, f"{suits}."),
        lines(*said, also),
        Row([_teach_button()]),
        *rows(starts),
    )


async def welcome(database: Database, guild: discord.Guild) -> None:
    """In the server's channel for notices, or else the first in which both I and everyone may write."""
    everyone = guild.default_role
    open_to_all = [each for each in guild.text_channels if each.permissions_for(everyone).send_messages]
    channels = filter(None, [guild.system_channel, *open_to_all])
    if channel := next((each for each in channels if each.permissions_for(guild.me).send_messages), None):
        await database.run(post_sql.set_channel, guild.id, "welcome", channel.id)


async def draft_welcome(_guild: int) -> Draft:
    command, games = next(iter(GAMES)), listed(game.short_title for game in GAMES.values())
    words = tr(
        "Hello! I run {games}, card games for the Decktet. Type `/{command} start` to play a friend or the "
        "computer, or `/help` for the rest.",
        games=games,
        command=command,
    )
    return Draft(plain(words, Row([_teach_button()])))


def rules_screen(game: AnyGame, number: int = 0) -> Screen:
    presenter = presenter_for(game)
    pages = presenter.guide.pages
    number = min(number, len(pages) - 1)
    page, has_more = pages[number], number + 1 < len(pages)
    title = Text(f"### {game.short_title} {number + 1}/{len(pages)} · {page.title}")
    said = lines(page.text(), "" if has_more else f"-# {presenter.guide.credit}")
    buttons = [*pager("page", (game.name,), number, has_more).buttons]
    if presenter.lesson and not (number and has_more):
        buttons.append(learn_button(game.name))
    return screen(title, presenter.illustration(page), said, Row(buttons))


async def show_rules(tap: GameTap, game: AnyGame) -> None:
    await tap.reply.private(rules_screen(game))


async def rules_page(tap: GameTap, name: str, number: int) -> None:
    await tap.show(rules_screen(game_named(name), number))


def _words(text: str) -> list[str]:
    """What tells cards apart, with suits and ranks spelled one way."""
    for suit, emoji in SUIT_EMOJI.items():
        text = text.replace(emoji[0], f" {SUITS[suit]} ")  # ☀️ is typed with or without its second character
    ranks, small = dict(zip(spellings(_RANKS), cycle("23456789"))), spellings(_SMALL_WORDS)
    return [
        ranks.get(word, word)
        for word in re.findall(r"[^\W_]+", in_english(text, *_SUITS))
        if word not in small
    ]


@cache
def _index(language: str) -> list[tuple[Card, list[list[str]], list[str]]]:
    """Each card, its code and names, and every word that describes it: in this language and in English."""
    found = []
    with speaking(language):
        for card in DECK:
            names, english = (card.name, card_name(card)), in_language(ENGLISH, partial(spoken, card))
            described = _words(" ".join([spoken(card), english, *names]))
            found.append((card, [_words(each) for each in (card.code, *names)], described))
    return found


def cards_like(typed: str) -> list[Card]:
    """The card with this code or name, or else those whose name, rank and suits hold every word."""
    wanted, index = _words(typed), _index(spoken_language())
    return (
        [card for card, names, _ in index if wanted in names]
        or [card for card, _, words in index if set(wanted) <= set(words)]
        or [card for card, _, words in index if all(word in " ".join(words) for word in wanted)]
    )


def card_screen(card: Card) -> Screen:
    rank, suits = rank_word(card), listed(map(suit_name, card.suits))
    about = tr("{rank} of {suits}.", rank=rank, suits=suits) if suits else tr("No rank and no suit.")
    note = tr("-# From the extended deck. In game records it is `{code}`.", code=card.code)
    if card in BASIC_DECK:
        note = tr("-# From the basic deck. In game records it is `{code}`.", code=card.code)
    picture = Picture(partial(card_picture, card), f"{card_name(card)}: {spoken(card)}")
    return screen(lines(f"### {named(card)}", about, note), picture)


async def look_up(tap: GameTap, name: str) -> None:
    found = cards_like(name)
    if not found:
        typed = escaped(name[:40])
        raise Refusal(
            tr(
                "No card matches “{typed}”. Try a name, rank or suit, like `soldier` or `5 wyrms`.",
                typed=typed,
            )
        )
    if len(found) > 1:
        cards = listed(map(named, found[:4]))
        raise Refusal(
            tr(
                "{number} cards match, such as {cards}. Choose one from the list.",
                number=len(found),
                cards=cards,
            )
        )
    await tap.show(card_screen(found[0]))


def _suggest(typed: str) -> list[tuple[str, str]]:
    return [(named(card), card.code) for card in cards_like(typed)]
