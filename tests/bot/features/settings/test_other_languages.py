"""Dates, hours, countries and cards, typed in a person's language or in English."""

from datetime import UTC, date, datetime

import pytest

from bot.chat.prefs import Prefs
from bot.features.help import cards_like
from bot.features.settings import reading, zones
from bot.limits import Refusal
from render.card_names import card_name, rank_word, suit_word
from render.language import languages, speaking, tr
from rules.cards import CARDS, DECK

NOW = datetime(2027, 1, 6, 12, tzinfo=UTC).timestamp()  # a Wednesday
MONDAY, FORTNIGHT, THE_15TH, FEBRUARY = (date(2027, *each) for each in ((1, 11), (1, 20), (1, 15), (2, 3)))
DATES = {
    "de": {
        MONDAY: "Montag|am Montag|bis Montag|Montag, den 11.",
        FORTNIGHT: "2 Wochen|in zwei Wochen|14 Tage",
        date(2027, 1, 13): "eine Woche|in einer Woche",
        THE_15TH: "15. Januar|bis zum 15. Januar|am 15.|Freitag 15|15.01.|Freitag, 15.01.",
        FEBRUARY: "3.2.|03.02.|Mittwoch 03.02.|3.2.2027|03.02.27",
    },
    "fr": {
        MONDAY: "lundi|jusqu’à lundi|lundi 11",
        FORTNIGHT: "2 semaines|dans deux semaines",
        THE_15TH: "le 15 janvier|jusqu'au 15 janvier|le 15",
        FEBRUARY: "3/2|3 février|3 fevrier",
    },
    "es": {
        MONDAY: "lunes|el lunes|hasta el lunes",
        FORTNIGHT: "2 semanas|en 2 semanas|14 días|dentro de dos semanas",
        THE_15TH: "15 de enero|el 15 de enero|el 15",
        FEBRUARY: "3/2|3 de febrero",
    },
    "it": {
        MONDAY: "lunedì|lunedi|fino a lunedì",
        FORTNIGHT: "2 settimane|tra 2 settimane|fra due settimane",
        THE_15TH: "15 gennaio|il 15 gennaio|fino al 15",
        FEBRUARY: "3/2|3 febbraio",
        date(2027, 1, 8): "fino all’8 gennaio|l'8",
    },
    "pt_BR": {
        MONDAY: "segunda|segunda-feira|segunda feira|até segunda",
        FORTNIGHT: "2 semanas|em 2 semanas|daqui a duas semanas",
        THE_15TH: "15 de janeiro|dia 15|até 15 de janeiro",
        FEBRUARY: "3/2|3º de fevereiro",
    },
}
IN_ENGLISH = {MONDAY: "monday", FORTNIGHT: "2 weeks", THE_15TH: "15 January|the 15th", FEBRUARY: "2027-02-03"}
HOURS = {
    "de": "23-8 Uhr|von 23 bis 8 Uhr|11 Uhr abends bis 8 Uhr morgens|11 Uhr nachts bis 8",
    "fr": "23 h 00 à 8 h|23h-8h|de 23h à 8h|de 23 heures à 8 heures",
    "es": "de 23 a 8|de las 23:00 a las 8:00|de 11 de la noche a 8 de la mañana",
    "it": "dalle 23 alle 8|23.00-8.00|dalle 11 di notte alle 8",
    "pt_BR": "das 23h às 8h|23h-8h",
}
each_language = pytest.mark.parametrize("language", languages()[1:])


def back_on(typed):
    prefs = reading.with_away(Prefs(), typed, NOW)
    return prefs.away_until and prefs.date_at(prefs.away_until)


def hours(typed):
    prefs = reading.with_quiet_hours(Prefs(quiet_from=1, quiet_to=2), typed)
    return prefs.quiet_from, prefs.quiet_to


@pytest.mark.parametrize("language", DATES)
def test_a_date(language):
    with speaking(language):
        for day, spellings in (*DATES[language].items(), *IN_ENGLISH.items()):
            assert {each: back_on(each) for each in spellings.split("|")} == dict.fromkeys(
                spellings.split("|"), day
            )


@pytest.mark.parametrize(
    ("language", "typed"),
    [
        ("de", "März"),
        ("fr", "mars"),
        ("es", "el martes 15"),
        ("it", "presto"),
        ("de", "Montag 18 Uhr"),
        ("fr", "lundi 18h"),
        ("es", "lunes a las 18"),
        ("de", "Montag, 05.02."),
        ("en", "monday 5 february"),
    ],
)
def test_what_names_no_one_day_is_refused(language, typed):
    with speaking(language), pytest.raises(Refusal):
        back_on(typed)


@pytest.mark.parametrize("language", HOURS)
def test_quiet_hours(language):
    with speaking(language):
        typed = [*HOURS[language].split("|"), "11pm-8am", "from 11 p.m. to 8 a.m."]
        assert {each: hours(each) for each in typed} == dict.fromkeys(typed, (23 * 60, 8 * 60))
        with pytest.raises(Refusal):
            hours("11-7")


@pytest.mark.parametrize(
    ("language", "typed"), [("es", "de 1 de la noche a 8"), ("pt_BR", "1 da noite às 8")]
)
def test_the_small_hours_of_the_night_are_in_the_morning(language, typed):
    with speaking(language):
        assert hours(typed) == (60, 8 * 60)


@pytest.mark.parametrize(
    ("language", "typed", "code"),
    [
        ("de", "5 Würmer", "5YK"),
        ("de", "Ass der Monde", "1M"),
        ("it", "asso di luna", "1M"),
        ("pt_BR", "coroa de sol", "NS"),
    ],
)
def test_a_suit_is_found_in_the_singular_and_the_plural(language, typed, code):
    with speaking(language):
        assert cards_like(typed) == [CARDS[code]]


def test_a_state_is_not_taken_for_the_country_that_has_its_code():
    with speaking("de"):
        assert zones.find("Malta", NOW).places[0].zone == "Europe/Malta"
        assert {each.name for each in zones.find("Kanada", NOW).places} == {"Canada"}
        assert zones.in_words(zones.find("Los Angeles", NOW).places[0]) == "Los Angeles, California"
        assert zones.in_words(zones.suggestions("Öster", NOW)[0]).startswith("Österreich")


def test_a_name_that_is_a_city_and_a_country_is_asked_about():
    with speaking("es"):
        places, is_sure = zones.find("Granada", NOW)
    assert not is_sure and places[0].zone == "Europe/Madrid" and len(places) > 1


@each_language
def test_the_examples_that_a_refusal_gives_can_be_typed(language):
    with speaking(language):
        with pytest.raises(Refusal) as refusal:
            back_on("?")
        *days, off = str(refusal.value).split("`")[1::2]
        assert len(days) == 3 and all(map(back_on, days)) and not back_on(off)
        with pytest.raises(Refusal) as refusal:
            hours("?")
        assert [hours(each) for each in str(refusal.value).split("`")[1::2]] == [
            (23 * 60, 8 * 60),
            (None, None),
        ]
        tip = tr(
            "No card matches “{typed}”. Try a name, rank or suit, like `soldier` or `5 wyrms`.", typed=""
        )
        assert [cards_like(each) for each in tip.split("`")[1::2]] == [[CARDS["5YK"]]] * 2


@each_language
def test_each_card_is_found_by_its_name_in_either_language_and_by_its_rank_and_suits(language):
    with speaking(language):
        for card in DECK:
            described = " ".join([rank_word(card), *map(suit_word, card.suits)])
            assert [cards_like(each) for each in (card_name(card), card.name, described)] == [[card]] * 3


@pytest.mark.parametrize(
    ("language", "typed", "zone"),
    [
        ("de", "Österreich", "Europe/Vienna"),
        ("de", "München", "Europe/Berlin"),
        ("fr", "Belgique", "Europe/Brussels"),
        ("es", "Perú", "America/Lima"),
        ("it", "Svizzera", "Europe/Zurich"),
        ("pt_BR", "Alemanha", "Europe/Berlin"),
        ("pt_BR", "Germany", "Europe/Berlin"),
    ],
)
def test_a_place(language, typed, zone):
    with speaking(language):
        assert zones.find(typed, NOW).places[0].zone == zone


async def test_the_date_that_was_understood_is_said_back(server):
    server.set_locale(ann := server.people[0], "de")
    day = server.env.now().date().fromordinal(server.env.now().toordinal() + 20)
    shown = await server.slash(ann, "settings", away_until=f"{day.day}.{day.month}.")
    assert f"<t:{int(Prefs().moment_of(day))}:f>" in shown.text
