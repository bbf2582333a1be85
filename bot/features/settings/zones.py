"""Finding a time zone from a place, an abbreviation, an offset or the time of day."""

import re
from collections import Counter
from collections.abc import Iterable
from datetime import datetime, timedelta
from functools import cache
from importlib.resources import files
from typing import NamedTuple
from zoneinfo import ZoneInfo, available_timezones

from babel import Locale

from bot import text
from bot.times import DAY
from render.language import ENGLISH, spoken_language, tr

_MOST = 25  # as many as a list in Discord holds
# The likeliest meaning comes first.
_ABBREVIATIONS = {
    "pst pdt pt pacific": "America/Los_Angeles",
    "mst": "America/Denver America/Phoenix",
    "mdt mt mountain": "America/Denver",
    "cst": "America/Chicago America/Mexico_City Asia/Shanghai",
    "cdt ct central": "America/Chicago",
    "est edt et eastern": "America/New_York",
    "ast": "America/Halifax America/Puerto_Rico Asia/Riyadh",
    "adt atlantic": "America/Halifax",
    "nst ndt": "America/St_Johns",
    "akst akdt": "America/Anchorage",
    "hst": "Pacific/Honolulu",
    "brt": "America/Sao_Paulo",
    "art": "America/Argentina/Buenos_Aires",
    "gmt greenwich_mean": "Europe/London UTC",
    "bst british": "Europe/London",
    "wet west": "Europe/Lisbon",
    "cet cest central_european": "Europe/Berlin",
    "eet eest eastern_european": "Europe/Athens",
    "msk": "Europe/Moscow",
    "wat": "Africa/Lagos",
    "cat": "Africa/Maputo",
    "eat": "Africa/Nairobi",
    "sast": "Africa/Johannesburg",
    "ist": "Asia/Kolkata Europe/Dublin Asia/Jerusalem",
    "pkt": "Asia/Karachi",
    "ict": "Asia/Bangkok",
    "wib": "Asia/Jakarta",
    "sgt": "Asia/Singapore",
    "hkt": "Asia/Hong_Kong",
    "pht": "Asia/Manila",
    "jst": "Asia/Tokyo",
    "kst": "Asia/Seoul",
    "awst": "Australia/Perth",
    "acst acdt": "Australia/Adelaide Australia/Darwin",
    "aest aet": "Australia/Sydney Australia/Brisbane",
    "aedt": "Australia/Sydney",
    "nzst nzdt nzt": "Pacific/Auckland",
    "nyc dc washington_dc": "America/New_York",
    "sf": "America/Los_Angeles",
    "la": "America/Los_Angeles America/Chicago",
}


class Place(NamedTuple):
    name: str
    detail: str  # a city's country or state; a country's or state's biggest city in this zone
    zone: str
    people: int = 0
    is_city: bool = True
    also: tuple[str, ...] = ()  # other names, folded

    @property
    def label(self) -> str:
        if self.detail in ("", self.name):
            return self.name
        return f"{self.name}, {self.detail}" if self.is_city else f"{self.name} ({self.detail})"


class Found(NamedTuple):
    places: list[Place]  # the likeliest first
    is_sure: bool = False  # that the first is meant


def folded(typed: str) -> str:
    """Lower-case words without accents or punctuation."""
    return " ".join(re.findall(r"[^\W_]+", re.sub("['’.]", "", text.folded(typed))))


@cache
def _countries(language: str) -> dict[str, str]:
    """What a language calls each, by its name in the list of places."""
    named = {} if language == ENGLISH else dict(Locale.parse(language).territories)
    # A state has a code of two letters too, but none of three.
    countries = (each for each in _places() if not each.is_city and list(map(len, each.also[:2])) == [2, 3])
    return {each.name: named[code] for each in countries if (code := each.also[0].upper()) in named}


def in_words(place: Place) -> str:
    countries = _countries(spoken_language())
    if place.is_city:
        return place._replace(detail=countries.get(place.detail, place.detail)).label
    return place._replace(name=countries.get(place.name, place.name)).label


@cache
def _places() -> list[Place]:
    """The most populous first."""
    lines = (files("bot.features.settings") / "places.tsv").read_text(encoding="utf-8").splitlines()[1:]
    return [
        Place(name, detail, zone, int(people), is_city == "1", tuple(also))
        for name, detail, zone, people, is_city, *also in (line.split("\t") for line in lines)
        if zone in _zone_names().values()
    ]


@cache
def _zone_names() -> dict[str, str]:
    """Each by its lower-case form. The bare ones, such as EST, never change with the seasons."""
    return {zone.casefold(): zone for zone in available_timezones() if "/" in zone or zone == "UTC"}


@cache
def _index() -> list[tuple[str, str, Place]]:
    """Each place, with its name and its label folded. A zone's own town is one, however small."""
    listed = {(folded(place.name), place.zone) for place in _places()}
    zones = (zone for zone in sorted(_zone_names().values()) if not zone.startswith(("Etc/", "US/")))
    towns = [Place(_town(zone), "", zone) for zone in zones if (folded(_town(zone)), zone) not in listed]
    return [(folded(place.name), folded(place.label), place) for place in (*_places(), *towns)]


def _town(zone: str) -> str:
    return zone.rpartition("/")[2].replace("_", " ")


@cache
def _biggest_cities() -> dict[str, Place]:
    """One for each zone, from the most populous zone down. A zone with no big city has its country."""
    people: Counter[str] = Counter()
    biggest: dict[str, Place] = {}
    for place in sorted(_places(), key=lambda place: not place.is_city):
        people[place.zone] += place.people if place.is_city else 0
        biggest.setdefault(place.zone, place)
    return {zone: biggest[zone] for zone, _ in people.most_common()}


def _place_of(zone: str) -> Place:
    return _biggest_cities().get(zone) or Place(zone.replace("_", " "), "", zone)


def offset(zone: str, moment: float) -> int:
    """Minutes ahead of UTC."""
    return (datetime.fromtimestamp(moment, ZoneInfo(zone)).utcoffset() or timedelta()) // timedelta(minutes=1)


def _clock(zone: str, now: float) -> tuple[int, ...]:
    """The same for two zones whose clocks agree throughout the coming year."""
    return tuple(offset(zone, now + day * DAY) for day in range(0, 365, 5))


def _one_per_clock(places: Iterable[Place], now: float) -> list[Place]:
    kept: dict[tuple[int, ...], Place] = {}
    for place in _one_per_zone(places):
        kept.setdefault(_clock(place.zone, now), place)
    return list(kept.values())


def _one_per_zone(places: Iterable[Place]) -> list[Place]:
    kept: dict[str, Place] = {}
    for place in places:
        kept.setdefault(place.zone, place)
    return list(kept.values())


def times_of_day(now: float) -> list[int]:
    """Each offset in use now, as minutes from 0 to 1439."""
    return sorted({offset(zone, now) % 1440 for zone in _biggest_cities()})


def places_at(minutes: int, now: float) -> list[Place]:
    """Where clocks are now this far ahead of UTC. Every way of changing with the seasons has a place."""
    every = [place for zone, place in _biggest_cities().items() if (offset(zone, now) - minutes) % 1440 == 0]
    kept = _one_per_zone([*_one_per_clock(every, now), *every])[:_MOST]
    return [place for place in every if place in kept]


def _by_offset(typed: str, now: float) -> Found | None:
    plain = re.sub("[−–—]", "-", "".join(typed.split())).casefold()
    plain = re.sub(r"[.,]5$", ":30", plain)
    if not (found := re.fullmatch(r"(?:utc|gmt)?([+-])(\d\d?)(?:[:.]?([0-5]\d))?", plain)):
        return None
    sign = -1 if found[1] == "-" else 1
    minutes = sign * (int(found[2]) * 60 + int(found[3] or 0))
    places = [place for place in places_at(minutes, now) if offset(place.zone, now) == minutes]
    # These zones' signs are the reverse of everyone's.
    if minutes % 60 == 0 and (fixed := _zone_names().get(f"etc/gmt{-minutes // 60:+}")):
        places = [*places[: _MOST - 1], Place(tr("{zone} all year", zone=f"UTC{minutes // 60:+}"), "", fixed)]
    return Found(places)


def _by_name(wanted: str, now: float) -> Found | None:
    named = [
        place
        for name, label, place in _index()
        if wanted in (name, label) or (wanted in place.also and not place.is_city)
    ]
    if not (named := named or [place for place in _places() if wanted in place.also]):
        return None
    places = _one_per_clock(named, now)
    first, *others = places
    # London means the one that has a zone named after it and dwarfs the rest.
    is_namesake = first.is_city and folded(_town(first.zone)) == wanted
    return Found(places, is_sure=all(is_namesake and first.people > 10 * other.people for other in others))


def _by_own_name(wanted: str, now: float) -> Found | None:
    """A country, in the spoken language. Spanish has a Granada in Spain as well."""
    countries = _countries(spoken_language()).items()
    if not (english := [folded(name) for name, own in countries if folded(own) == wanted != folded(name)]):
        return None
    namesakes = (place for name, _, place in _index() if name == wanted)
    places = _one_per_clock([*namesakes, *(place for name, _, place in _index() if name in english)], now)
    return Found(places, is_sure=len(places) == 1)


def _by_beginnings(wanted: str) -> list[Place]:
    """Places whose name begins with the first word. The other words may begin any word of the label."""
    first, *others = wanted.split()
    own = {name for name, words in _countries(spoken_language()).items() if folded(words).startswith(wanted)}
    return [
        place
        for name, label, place in _index()
        if place.name in own
        or (f" {first}" in f" {name}" and all(f" {word}" in f" {label}" for word in others))
    ]


def find(typed: str, now: float) -> Found:
    if zone := _zone_names().get("_".join(typed.casefold().split())):
        return Found([_place_of(zone)], is_sure=True)
    if found := _by_offset(typed, now):
        return found
    if not (wanted := folded(_town(typed))):
        return Found([])
    wanted = re.sub("( standard| daylight| summer)? time$", "", wanted)
    for abbreviations, zones in _ABBREVIATIONS.items():
        if wanted.replace(" ", "_") in abbreviations.split():
            return Found([_place_of(zone) for zone in zones.split()], is_sure=" " not in zones)
    if found := _by_own_name(wanted, now) or _by_name(wanted, now):
        return found
    if places := _one_per_zone(_by_beginnings(wanted)):
        return Found(places[:_MOST])
    # As in "London UK", whose last word is no part of a label.
    shorter = _by_name(wanted.rpartition(" ")[0], now) if " " in wanted else None
    return Found(shorter.places if shorter else [])


def suggestions(typed: str, now: float) -> list[Place]:
    """While someone is still typing, a longer name may be on its way."""
    if not (wanted := folded(_town(typed))):
        return list(_biggest_cities().values())[:_MOST]
    return _one_per_zone([*find(typed, now).places, *_by_beginnings(wanted)])[:_MOST]
