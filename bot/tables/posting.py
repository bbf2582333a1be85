"""Keeping track of a table's message."""

from dataclasses import replace

from bot.limits import Refusal
from bot.tables import clocks
from bot.tables.model import Moment, Posting, Table
from bot.tables.pace import DAY, MINUTE


def posted(table: Table, told: Table, message: int, moment: Moment) -> Table:
    """Note that a message in `told`'s channel shows `told`."""
    posting = table.posting
    if posting.channel != told.posting.channel:  # moved meanwhile, so this message is the one to go
        if posting.old_message:
            return table
        return replace(table, posting=replace(posting, old_channel=told.posting.channel, old_message=message))
    if message != posting.message:
        posting = replace(posting, afresh=posting.afresh and not told.posting.afresh)
        if posting.message:
            posting = replace(posting, old_channel=posting.channel, old_message=posting.message)
    posting = replace(posting, message=message, shown=told.version, shows_end=not told.is_open)
    return resumed(replace(table, posting=posting), moment)


def resumed(table: Table, moment: Moment) -> Table:
    """Posting works: give the clocks back any time that it didn't."""
    paused_at = table.posting.paused_at
    table = replace(
        table, posting=replace(table.posting, paused_at=None, failures=0, not_before=0, is_blocked=False)
    )
    if paused_at is None or not table.is_open:
        return table
    table = clocks.credited(table, moment.now - paused_at, moment)
    return table.changed() if moment.now - paused_at > MINUTE else table


def back_off(failures: int, lasting: bool) -> float:
    """Seconds after a passing fault, and longer after a lasting one."""
    doubling: int = 2 ** min(failures, 12)
    return min(10 * MINUTE * doubling, DAY) if lasting else min(2 * doubling, 5 * MINUTE)


def failed(table: Table, lasting: bool, moment: Moment, is_blocked: bool = False) -> Table:
    """Stop the clocks and back off."""
    posting = replace(table.posting, is_blocked=is_blocked)
    delay = back_off(posting.failures, lasting)
    if lasting and not table.is_open and posting.failures >= 4:  # the result stays in /history
        return replace(table, posting=replace(posting, channel=None))
    paused_at = posting.paused_at or moment.now
    posting = replace(
        posting, failures=posting.failures + 1, not_before=moment.now + delay, paused_at=paused_at
    )
    return replace(table, posting=posting)


def tidied(table: Table, message: int) -> Table:
    if table.posting.old_message != message:
        return table
    return replace(table, posting=replace(table.posting, old_channel=None, old_message=None))


def _relocated(posting: Posting, channel: int) -> Posting:
    if posting.message and channel != posting.channel:
        posting = replace(posting, message=None, old_channel=posting.channel, old_message=posting.message)
    return replace(posting, channel=channel, is_wanted=True, afresh=True, not_before=0)


def threaded(table: Table, thread: int | None) -> Table:
    """Move into a new thread; with None, stay."""
    posting = replace(table.posting, wants_thread=False)
    if thread:
        posting = _relocated(replace(posting, parent=posting.channel, signpost=posting.message), thread)
    return replace(table, posting=posting)


def announced(table: Table, message: int) -> Table:
    """The result has reached the channel that the game's thread hangs from."""
    return replace(table, posting=replace(table.posting, signpost=message))


def alert_refused(table: Table, moment: Moment) -> Table:
    """The channel refused an alert. An edit might still work, so only a new message proves it mended."""
    if not table.is_open or table.posting.paused_at or not table.posting.has_table:
        return table
    return failed(replace(table, posting=replace(table.posting, afresh=True)), True, moment)


def check_may_move(table: Table, user: int) -> None:
    if not table.is_open:
        raise Refusal("This game is over. `/history` has the finished ones.")
    if user not in table.people and user != table.host:
        raise Refusal("Only those in this game can post it again.")
    if table.origin.is_private:
        raise Refusal("The daily deal is played privately, so it has no table.")


def moved_to(table: Table, user: int, channel: int) -> Table:
    """Post the table again, at the bottom of any channel of its server."""
    check_may_move(table, user)
    # A new version is a new nonce, also where the table has been before.
    return replace(table, posting=_relocated(table.posting, channel)).changed()


def retried(table: Table) -> Table:
    """A player has turned up in the channel, so it may work again."""
    return replace(table, posting=replace(table.posting, not_before=0))
