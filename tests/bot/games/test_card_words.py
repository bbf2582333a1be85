"""/card understands whatever the bot calls a card."""

from bot.features.help import cards_like
from bot.games.card_words import named, short, spoken, suit_name
from bot.text import listed
from rules.cards import DECK


def test_a_card_is_found_by_any_words_that_the_bot_has_for_it():
    for card in DECK:
        about = f"{card.rank_name} of {listed(map(suit_name, card.suits))}."
        for typed in (
            card.code,
            card.name,
            short(card),
            named(card),
            spoken(card),
            about,
            named(card).upper(),
        ):
            assert cards_like(typed) == cards_like(typed.replace("\ufe0f", "")) == [card], typed
    assert [card.code for card in cards_like("crown of moons")] == ["NM"]
