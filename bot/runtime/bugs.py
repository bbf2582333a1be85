"""Logging the unexpected without giving a secret away."""

import logging
import traceback

from bot.store.files import RESTORE, is_damage

log = logging.getLogger(__name__)


def report_bug(doing: str, error: BaseException) -> None:
    """Log where something unexpected happened, but not its text, which may name a card."""
    if is_damage(error):
        log.error("%s: the database is damaged. %s", doing, RESTORE)
        return
    cause, where = getattr(error, "sqlite_errorname", ""), "".join(traceback.format_tb(error.__traceback__))
    log.error("%s: %s %s\n%s", doing, type(error).__name__, cause, where)
