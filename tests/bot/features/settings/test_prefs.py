import os
import subprocess
import sys
from datetime import datetime
from pathlib import Path
from zoneinfo import ZoneInfo

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.chat.prefs import Notify, Prefs
from bot.features.settings import zones
from bot.features.settings.reading import with_away, with_quiet_hours, with_zone
from bot.limits import Refusal
from bot.times import DAY, HOUR

LONDON = Prefs("Europe/London", 23 * 60, 8 * 60)


def at(text):
    return datetime.fromisoformat(text).replace(tzinfo=ZoneInfo("Europe/London")).timestamp()


@pytest.mark.parametrize(
    ("start", "hours", "end"),
    [
        ("2027-01-10 12:00", 4, "2027-01-10 16:00"),
        ("2027-01-10 21:00", 4, "2027-01-11 10:00"),
        ("2027-01-10 21:00", 2, "2027-01-11 08:00"),
        ("2027-01-10 03:00", 0, "2027-01-10 08:00"),
        ("2027-01-10 12:00", 24, "2027-01-11 21:00"),
        ("2027-03-27 22:00", 2, "2027-03-28 09:00"),  # the clocks go forward
        ("2027-10-30 22:00", 2, "2027-10-31 09:00"),  # and back
    ],
)
def test_clocks_stop_for_quiet_hours(start, hours, end):
    assert LONDON.after(at(start), hours * HOUR) == at(end)


@given(
    st.sampled_from(["Europe/London", "Australia/Lord_Howe", "America/Santiago", "Asia/Kathmandu"]),
    st.integers(0, 1439),
    st.integers(1, 960),
    st.integers(1_800_000_000, 1_840_000_000),
    st.integers(0, 3 * DAY),
)
def test_waking_time_is_never_short_and_adds_up(zone, begins, minutes, start, seconds):
    prefs = Prefs(zone, begins, (begins + minutes) % 1440, Notify.DIGEST)
    end = prefs.after(start, seconds)
    assert end >= start + seconds and prefs.after(end) == end
    assert prefs.after(prefs.after(start, seconds // 2), seconds - seconds // 2) == end
    assert start < prefs.next_digest(start) <= start + DAY + HOUR


NOW = at("2027-01-10 12:00")  # a Sunday


@pytest.mark.parametrize(
    ("typed", "begins", "ends"),
    [
        *((typed, 23, 8) for typed in ("23:00-08:00", "23-8", "11pm to 8am", "2300 – 0800", "11 PM-8.00")),
        ("11-7am", 23, 7),
        ("midnight-8am", 0, 8),
        ("22h-7h", 22, 7),
        ("22h30 - 7h", 22.5, 7),
        ("8-10pm", 20, 22),
        ("12-8am", 0, 8),
        ("from 10:30 p.m. until noon", 22.5, 12),
        ("9-5pm", 9, 17),
        ("1-9", 1, 9),
        ("08:00-10pm", 8, 22),
    ],
)
def test_quiet_hours_as_people_type_them(typed, begins, ends):
    prefs = with_quiet_hours(Prefs(), typed)
    assert (prefs.quiet_from, prefs.quiet_to) == (begins * 60, ends * 60)


SURE = """NY America/New_York,Iran Asia/Tehran,Mumbai Asia/Kolkata,Delhi Asia/Kolkata,Beijing Asia/Shanghai,\
Seattle America/Los_Angeles,San Francisco America/Los_Angeles,Munich Europe/Berlin,MÜNCHEN Europe/Berlin,\
São Paulo America/Sao_Paulo,sao paulo America/Sao_Paulo,Zürich Europe/Zurich,Japan Asia/Tokyo,\
CET Europe/Berlin,PST America/Los_Angeles,pacific time America/Los_Angeles, london Europe/London,\
London Canada America/Toronto,u.k. Europe/London,UTC UTC,america/new york America/New_York,\
Etc/GMT+2 Etc/GMT+2,Lord Howe Australia/Lord_Howe,Lodz Europe/Warsaw,\
Washington D.C. America/New_York,Eastern Standard Time America/New_York,Central European Time Europe/Berlin"""
LISTED = """MST America/Denver,Spain Europe/Madrid,GMT Europe/London,USA America/New_York,\
Ontario America/Toronto,Birmingham Europe/London,lond Europe/London,+5:30 Asia/Kolkata,\
GMT−5 America/New_York,UTC+5.5 Asia/Kolkata,London UK Europe/London,Cordoba America/Argentina/Cordoba"""


@pytest.mark.parametrize(("typed", "zone"), [each.rsplit(" ", 1) for each in SURE.split(",")])
def test_a_name_with_one_meaning_gives_its_zone(typed, zone):
    assert with_zone(Prefs(), typed, NOW) == (Prefs(zone), [])
    assert zones.suggestions(typed, NOW)[0].zone == zone


@pytest.mark.parametrize(("typed", "zone"), [each.rsplit(" ", 1) for each in LISTED.split(",")])
def test_any_other_gives_a_list_with_the_likeliest_first(typed, zone):
    prefs, places = with_zone(LONDON, typed, NOW)
    assert prefs == LONDON and places[0].zone == zone and 1 < len(places) <= 25


def test_an_offset_lists_the_places_that_have_it_now():
    for month, summer_time in (("01", "Europe/Kyiv"), ("07", "Europe/Berlin")):
        now = at(f"2027-{month}-10 12:00")
        listed = [place.zone for place in with_zone(Prefs(), "UTC+2", now)[1]]
        assert {zones.offset(zone, now) for zone in listed} == {120}
        assert summer_time in listed and listed[-1] == "Etc/GMT-2"


def test_no_suggestion_matches_in_the_middle_of_a_word():
    found = [
        (typed, place)
        for typed in ("ran", "ork", "ter", "pain", "ny")
        for place in zones.suggestions(typed, NOW)
    ]
    assert found
    for typed, place in found:
        assert typed in place.also or f" {typed}" in f" {zones.folded(place.name)}"


@pytest.mark.parametrize("month", ["01", "07"])
def test_the_time_of_day_leads_to_every_clock_that_a_city_keeps(month):
    now = at(f"2027-{month}-10 12:00")

    offsets = zones.times_of_day(now)

    def agree(*pair):
        return all(len({zones.offset(zone, now + day * DAY) for zone in pair}) == 1 for day in range(365))

    for zone in ("Europe/Dublin", "Africa/Tunis", "America/Phoenix", "Asia/Kathmandu", "America/Santiago"):
        [offset] = [each for each in offsets if (each - zones.offset(zone, now)) % 1440 == 0]
        assert any(agree(zone, place.zone) for place in zones.places_at(offset, now))


@pytest.mark.parametrize(
    ("typed", "back"),
    [
        ("tomorrow", "01-11"),
        ("2 weeks", "01-24"),
        ("Monday", "01-11"),
        ("sunday", "01-17"),
        ("15.01.2027", "01-15"),
        ("1/15/2027", "01-15"),
        ("2027-02-03", "02-03"),
        ("20270203", "02-03"),
        ("3 Feb", "02-03"),
        ("1 month", "02-10"),
        ("7 days", "01-17"),
        ("7d", "01-17"),
        ("5th of next month", "02-05"),
        ("the 5th of March", "03-05"),
        ("monday 9am", "01-11"),
        ("5 March CET", "03-05"),
        ("tomorrow 9pm EST", "01-11"),
    ],
)
def test_dates_as_people_type_them(typed, back):
    assert with_away(LONDON, typed, NOW).away_until == at(f"2027-{back}")


@pytest.mark.parametrize(
    ("today", "typed", "back"),
    [
        *(("2027-01-10", typed, "2027-02-05") for typed in ("the 5th", "5th", "5.", "until the 5th")),
        ("2027-01-04", "the 5th", "2027-01-05"),
        ("2027-01-05", "the 5th", "2027-02-05"),
        ("2026-12-20", "on the 1st", "2027-01-01"),
        ("2027-01-10", "the 31st", "2027-01-31"),
        ("2027-01-31", "the 31st", "2027-03-31"),
        ("2027-02-03", "30th", "2027-03-30"),
        ("2028-02-03", "29th", "2028-02-29"),
        ("2027-01-10", "Friday the 5th", "2027-02-05"),
        ("2027-01-10", "fri, 5th at 9am", "2027-02-05"),
    ],
)
def test_a_day_with_no_month_is_the_next_such_day(today, typed, back):
    assert with_away(LONDON, typed, at(f"{today} 12:00")).away_until == at(back)


def test_dates_are_read_whatever_the_hosts_time_zone():
    script = (
        "from bot.features.settings.reading import Prefs, with_away\n"
        "for typed in ('tomorrow', 'monday', '11 jan', '20270111'):\n"
        f"    print(with_away(Prefs('Europe/London'), typed, {NOW}).away_until)"
    )
    env = {**os.environ, "TZ": "CET-1CEST"}  # a rule, as POSIX allows, and not the name of a zone
    said = subprocess.check_output([sys.executable, "-c", script], env=env, cwd=Path(__file__).parents[4])
    assert list(map(float, said.split())) == [at("2027-01-11")] * 4


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        (lambda: with_quiet_hours(LONDON, "25-8"), "can't read"),
        (lambda: with_quiet_hours(LONDON, "11-8"), "Add am and pm"),
        (lambda: with_quiet_hours(LONDON, "8am-7am"), "up to 16 hours"),
        (lambda: with_zone(Prefs(), "../../etc/passwd", NOW), "can't find"),
        (lambda: with_zone(Prefs(), "UTC+19", NOW), "can't find"),
        (lambda: with_zone(Prefs(), "x" * 61, NOW), "up to 60 characters"),
        (lambda: with_away(LONDON, "03/04/2027", NOW), "ambiguous: it could be 4 March or 3 April"),
        (lambda: with_away(LONDON, "march", NOW), "can't read"),
        (lambda: with_away(LONDON, "1800000000", NOW), "can't read"),
        (lambda: with_away(LONDON, "the 32nd", NOW), "can't read"),
        (lambda: with_away(LONDON, "monday the 5th", NOW), "next 5 February is a Friday"),
        (lambda: with_away(LONDON, "soon", NOW), "2027-01-17"),
        (lambda: with_away(LONDON, "2027-01-10", NOW), "from tomorrow"),
        (lambda: with_away(LONDON, "4 months", NOW), "90 days ahead"),
    ],
)
def test_bad_settings_name_their_cause(change, cause):
    with pytest.raises(Refusal, match=cause):
        change()
