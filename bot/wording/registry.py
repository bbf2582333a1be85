"""The games that the bot offers. Each gets its commands, lobby, table and panel from this line."""

from bot.wording.base import AnyWording
from bot.wording.centrifuge import CentrifugeWording
from bot.wording.quincunx import QuincunxWording
from bot.wording.thricewise import ThricewiseWording
from bot.wording.ziggurat import ZigguratWording

WORDINGS: dict[str, AnyWording] = {
    "thricewise": ThricewiseWording(),
    "quincunx": QuincunxWording(),
    "centrifuge": CentrifugeWording(),
    "ziggurat": ZigguratWording(),
}
