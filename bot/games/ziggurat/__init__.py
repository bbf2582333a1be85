"""Ziggurat, as players read and see it."""

from bot.games.presenter import Presenter
from bot.games.ziggurat.guide import GUIDE
from bot.games.ziggurat.lesson import LESSON
from bot.games.ziggurat.narrator import ZigguratNarrator
from bot.games.ziggurat.pictures import ZigguratPictures
from bot.games.ziggurat.prompts import ZigguratPrompts
from bot.games.ziggurat.reasons import reasons

PRESENTER = Presenter(GUIDE, ZigguratNarrator(), ZigguratPrompts(), ZigguratPictures(), reasons, LESSON)
