from datetime import datetime
from zoneinfo import ZoneInfo

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.limits import Refusal
from bot.tables.pace import DAY, HOUR
from bot.tables.prefs import Notify, Prefs
from bot.tables.prefs_input import with_away, with_quiet_hours, with_zone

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


@pytest.mark.parametrize("typed", ["23:00-08:00", "23-8", "11pm to 8am", "2300 – 0800", "11 PM-8.00"])
def test_quiet_hours_as_people_type_them(typed):
    assert with_quiet_hours(with_zone(Prefs(), " london"), typed) == LONDON


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        (lambda: with_quiet_hours(LONDON, "25-8"), "can't read"),
        (lambda: with_quiet_hours(LONDON, "11-8"), "24-hour clock"),
        (lambda: with_quiet_hours(Prefs(), "23-8"), "need your time zone"),
        (lambda: with_zone(Prefs(), "../../etc/passwd"), "isn't one time zone"),
        (lambda: with_zone(Prefs(), "America"), "isn't one time zone"),
        (lambda: with_away(LONDON, "01/02/2027", at("2027-01-10")), "2027-01-17"),
        (lambda: with_away(LONDON, "2027-01-10", at("2027-01-10")), "from tomorrow"),
    ],
)
def test_bad_settings_name_their_cause(change, cause):
    with pytest.raises(Refusal, match=cause):
        change()
