"""Quincunx, as players read and see it."""

from bot.games.presenter import Presenter
from bot.games.quincunx.guide import GUIDE
from bot.games.quincunx.lesson import LESSON
from bot.games.quincunx.narrator import QuincunxNarrator
from bot.games.quincunx.pictures import QuincunxPictures
from bot.games.quincunx.prompts import QuincunxPrompts
from bot.games.quincunx.reasons import reasons

PRESENTER = Presenter(GUIDE, QuincunxNarrator(), QuincunxPrompts(), QuincunxPictures(), reasons, LESSON)
