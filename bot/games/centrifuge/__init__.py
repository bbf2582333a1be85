"""Centrifuge, as players read and see it."""

from bot.games.centrifuge.guide import GUIDE
from bot.games.centrifuge.lesson import LESSON
from bot.games.centrifuge.narrator import CentrifugeNarrator
from bot.games.centrifuge.pictures import CentrifugePictures
from bot.games.centrifuge.prompts import CentrifugePrompts
from bot.games.centrifuge.reasons import reasons
from bot.games.presenter import Presenter

PRESENTER = Presenter(GUIDE, CentrifugeNarrator(), CentrifugePrompts(), CentrifugePictures(), reasons, LESSON)
