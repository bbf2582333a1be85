"""The games that the bot offers. Each gets its commands, lobby, table and panel from this line."""

from bot.wording.base import AnyWording
from bot.wording.centrifuge import CentrifugeWording
from bot.wording.thricewise import ThricewiseWording

WORDINGS: dict[str, AnyWording] = {
    "thricewise": ThricewiseWording(),
    "centrifuge": CentrifugeWording(),
}
