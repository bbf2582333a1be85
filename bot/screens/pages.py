"""Pages that don't change: help, rules and cards."""

from functools import partial

from bot.games.card_words import named, spoken, suit_name
from bot.games.presenter import Picture
from bot.games.registry import presenter_for
from bot.screens.controls import control
from bot.screens.parts import Button, Row, Screen, Text, lines, rows, screen
from bot.text import listed
from render.cards import card_picture
from rules.cards import BASIC_DECK, DECK, SUITS, Card
from rules.game import AnyGame
from rules.registry import GAMES

_DECK = (
    f"The Decktet is a deck with six suits: {listed(map(suit_name, SUITS))}. "
    "Ranks run Ace, 2 to 9, Crown, and most cards have **two suits**."
)
_COMMANDS = """\
Start a game, press **Join** and then **Start**; add a computer to play at once. **Play** opens your hand, \
which only you can see. Take a minute or a day for each move.
### Also
`/games` your games · `/settings` time zone, quiet hours and pings · `/card` look up a card
`/leaderboard` · `/stats` · `/history` replays and reviews · `/forget-me` erase your data"""


def help_screen() -> Screen:
    games = [
        f"`/{name} start` **{game.title}.** {presenter_for(game).guide.summary}"
        for name, game in GAMES.items()
    ]
    return screen(
        lines("## Decktet games", _DECK, "### Play", *games),
        Text(_COMMANDS),
        Row([Button("Teach me a first game", control("lesson", 0, "back"), "success")]),
        *rows(Button(f"{game.short_title} rules", control("rules", name)) for name, game in GAMES.items()),
    )


def rules_screen(game: AnyGame) -> Screen:
    presenter = presenter_for(game)
    return screen(
        lines(f"## {game.title}", presenter.guide.rules),
        presenter.example(),
        lines(f"-# Suits: {', '.join(map(suit_name, SUITS))}", f"-# {presenter.guide.credit}"),
    )


def cards_like(typed: str) -> list[Card]:
    """The card with this code or name, or else those whose name, rank and suits hold every word."""
    wanted = typed.strip().casefold()
    exact = [
        card
        for card in DECK
        if wanted in (card.code.casefold(), card.name.casefold(), named(card).casefold())
    ]
    return exact or [
        card
        for card in DECK
        if all(word in f"{spoken(card)} {card.name}".casefold() for word in wanted.split())
    ]


def card_screen(card: Card) -> Screen:
    about = (
        f"{card.rank_name} of {listed(map(suit_name, card.suits))}." if card.suits else "No rank and no suit."
    )
    deck = "basic" if card in BASIC_DECK else "extended"
    return screen(
        lines(f"### {named(card)}", about, f"-# From the {deck} deck. In game records it is `{card.code}`."),
        Picture(partial(card_picture, card), f"{card.name}: {spoken(card)}"),
    )
