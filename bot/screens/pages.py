"""Pages that don't change: help, rules and cards."""

import re
from functools import partial

from bot.games.card_words import SUIT_EMOJI, named, spoken, suit_name
from bot.games.presenter import Picture
from bot.games.registry import presenter_for
from bot.screens.controls import control
from bot.screens.pager import pager
from bot.screens.parts import Button, Row, Screen, Text, lines, plain, rows, screen
from bot.text import listed
from render.cards import card_picture
from rules.cards import BASIC_DECK, DECK, SUITS, Card
from rules.game import AnyGame
from rules.registry import GAMES

_DECK = (
    "Cards run Ace, 2 to 9, Crown, and most have **two suits** of six:\n"
    f"{' '.join(SUIT_EMOJI[suit] + name for suit, name in SUITS.items())}."
)
_ALSO = (
    "-# Also: each game's `daily`, `/games` `/settings` `/card` `/leaderboard` `/league` `/stats` `/history` "
    "`/forget-me`"
)
_TEACH = Button("Teach me a first game", control("lesson", 0, "back"), "success")
_RANKS = dict(zip(["two", "three", "four", "five", "six", "seven", "eight", "nine"], "23456789", strict=True))


def help_screen() -> Screen:
    guides = {game.short_title: presenter_for(game).guide for game in GAMES.values()}
    games = (f"**{title}:** {guide.tagline or guide.summary}" for title, guide in guides.items())
    starts = (
        Button(f"Start {game.short_title}", control("new", name), "primary") for name, game in GAMES.items()
    )
    return screen(
        lines("### Decktet games", _DECK),
        lines(*games, _ALSO),
        Row([_TEACH]),
        *rows(starts),
    )


def welcome_screen() -> Screen:
    first = next(iter(GAMES))
    return plain(
        f"Hello! I run {listed(game.short_title for game in GAMES.values())}, card games for the Decktet. "
        f"Type `/{first} start` to play a friend or the computer, or `/help` for the rest.",
        Row([_TEACH]),
    )


def rules_screen(game: AnyGame, number: int = 0) -> Screen:
    presenter = presenter_for(game)
    pages = presenter.guide.pages
    number = min(number, len(pages) - 1)
    page, has_more = pages[number], number + 1 < len(pages)
    return screen(
        Text(f"### {game.short_title} {number + 1}/{len(pages)} · {page.title}"),
        presenter.illustration(page),
        lines(page.text, "" if has_more else f"-# {presenter.guide.credit}"),
        pager("page", (game.name,), number, has_more),
    )


def _words(text: str) -> list[str]:
    """What tells cards apart, with suits and ranks spelled one way."""
    for suit, emoji in SUIT_EMOJI.items():
        text = text.replace(emoji[0], f" {SUITS[suit]} ")  # ☀️ is typed with or without its second character
    words = re.findall(r"[^\W_]+", text.casefold())
    return [_RANKS.get(word, word) for word in words if word not in ("the", "of", "and")]


def cards_like(typed: str) -> list[Card]:
    """The card with this code or name, or else those whose name, rank and suits hold every word."""
    wanted = _words(typed)
    described = {card: _words(f"{spoken(card)} {card.name}") for card in DECK}
    return (
        [card for card in DECK if wanted in (_words(card.code), _words(card.name))]
        or [card for card, words in described.items() if set(wanted) <= set(words)]
        or [card for card, words in described.items() if all(word in " ".join(words) for word in wanted)]
    )


def card_screen(card: Card) -> Screen:
    about = (
        f"{card.rank_name} of {listed(map(suit_name, card.suits))}." if card.suits else "No rank and no suit."
    )
    deck = "basic" if card in BASIC_DECK else "extended"
    return screen(
        lines(f"### {named(card)}", about, f"-# From the {deck} deck. In game records it is `{card.code}`."),
        Picture(partial(card_picture, card), f"{card.name}: {spoken(card)}"),
    )
