"""Thricewise, as players read and see it."""

from bot.games.presenter import Presenter
from bot.games.thricewise.guide import GUIDE
from bot.games.thricewise.lesson import LESSON
from bot.games.thricewise.narrator import ThricewiseNarrator
from bot.games.thricewise.pictures import ThricewisePictures
from bot.games.thricewise.prompts import ThricewisePrompts
from bot.games.thricewise.reasons import reasons

PRESENTER = Presenter(GUIDE, ThricewiseNarrator(), ThricewisePrompts(), ThricewisePictures(), reasons, LESSON)
