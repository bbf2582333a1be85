"""Every game that the rules know. A new revision is added after the old one, which stays."""

from typing import Any, NamedTuple

from rules.centrifuge.computer import CentrifugeComputer
from rules.centrifuge.game import Centrifuge
from rules.centrifuge.planner import CentrifugePlanner
from rules.computer import Computer
from rules.errors import BadSetup, quoted
from rules.game import AnyGame
from rules.planner import NoPlans, Planner
from rules.quincunx.computer import QuincunxComputer
from rules.quincunx.game import FirstQuincunx, Quincunx
from rules.quincunx.planner import QuincunxPlanner
from rules.thricewise.computer import ThricewiseComputer
from rules.thricewise.game import Thricewise
from rules.thricewise.planner import ThricewisePlanner
from rules.ziggurat.computer import ZigguratComputer
from rules.ziggurat.game import Ziggurat
from rules.ziggurat.planner import ZigguratPlanner


class Ruleset(NamedTuple):
    game: AnyGame
    computer: Computer[Any]
    planner: Planner[Any] = NoPlans()


RULESETS = [
    Ruleset(Thricewise(), ThricewiseComputer(), ThricewisePlanner()),
    Ruleset(FirstQuincunx(), QuincunxComputer(), QuincunxPlanner()),
    Ruleset(Quincunx(), QuincunxComputer(), QuincunxPlanner()),
    Ruleset(Centrifuge(), CentrifugeComputer(), CentrifugePlanner()),
    Ruleset(Ziggurat(), ZigguratComputer(), ZigguratPlanner()),
]

GAMES = {ruleset.game.name: ruleset.game for ruleset in RULESETS}  # the newest revision of each


def ruleset(name: str, revision: int | None = None) -> Ruleset:
    """A game's rules at a revision, by default the newest."""
    if name not in GAMES:
        raise BadSetup(f"unknown game {quoted(name)}; the games are {', '.join(GAMES)}")
    wanted = GAMES[name].revision if revision is None else revision
    for each in RULESETS:
        if (each.game.name, each.game.revision) == (name, wanted):
            return each
    raise BadSetup(f"unknown revision {quoted(revision)} of {name}; the newest is {GAMES[name].revision}")
