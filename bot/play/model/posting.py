"""Keeping track of a table's message."""

from bot.alerts.retry import Fault
from bot.limits import Refusal
from bot.play.model import clocks
from bot.play.model.table import Moment, Table
from bot.times import MINUTE
from render.language import tr


def posted(table: Table, told: Table, message: int, moment: Moment) -> Table:
    """Note that a message in `told`'s channel shows `told`."""
    posting = table.posting
    if posting.channel != told.posting.channel or table.is_alone:  # so this message is the one to go
        if posting.old_message:
            return table
        return table.edit_posting(old_channel=told.posting.channel, old_message=message)
    if message != posting.message:
        table = table.edit_posting(afresh=posting.afresh and not told.posting.afresh)
        if posting.message:
            table = table.edit_posting(old_channel=posting.channel, old_message=posting.message)
    table = table.edit_posting(message=message, shown=told.version, shows_end=not told.is_open)
    # Posting works: give the clocks back any time that it didn't.
    paused_at = posting.paused_at
    table = table.edit_posting(paused_at=None, failures=0, not_before=0, is_blocked=False)
    if paused_at is None or not table.is_open:
        return table
    table = clocks.credited(table, moment.now - paused_at, moment)
    return table.changed() if moment.now - paused_at > MINUTE else table


def failed(table: Table, fault: Fault, moment: Moment) -> Table:
    """Stop the clocks and back off."""
    failures = table.posting.failures
    if (not table.is_open or table.is_alone) and fault.is_final(failures):  # it is in /history or /games
        return table.edit_posting(channel=None)
    if not table.is_open and fault.is_lasting:  # an edit may still work
        table = table.edit_posting(afresh=False)
    table = table.edit_posting(failures=failures + 1, not_before=fault.retry_at(failures, moment.now))
    if table.is_alone:  # only its lobby was to go
        return table
    return table.edit_posting(paused_at=table.posting.paused_at or moment.now, is_blocked=fault.is_blocked)


def tidied(table: Table, message: int) -> Table:
    is_same = table.posting.old_message == message
    return table.edit_posting(old_channel=None, old_message=None) if is_same else table


def _relocated(table: Table, channel: int) -> Table:
    posting = table.posting
    if posting.message and channel != posting.channel:
        table = table.edit_posting(message=None, old_channel=posting.channel, old_message=posting.message)
    return table.edit_posting(channel=channel, is_wanted=True, afresh=True, not_before=0)


def threaded(table: Table, thread: int | None) -> Table:
    """Move into a new thread; with None, stay."""
    table, posting = table.edit_posting(wants_thread=False), table.posting
    if not thread:
        return table
    return _relocated(table.edit_posting(parent=posting.channel, signpost=posting.message), thread)


def withdrawn(table: Table) -> Table:
    """With its message to be deleted, and no other to be posted."""
    posting = table.posting
    if posting.message:
        table = table.edit_posting(message=None, old_channel=posting.channel, old_message=posting.message)
    return table.edit_posting(is_wanted=False, wants_thread=False, not_before=0, failures=0, paused_at=None)


def for_result(table: Table) -> Table:
    """By now the table is far up its channel, or in a thread, where nobody would see how it came out."""
    posting = table.posting
    if posting.parent not in (None, posting.channel):
        return table.edit_posting(signpost=None)
    return table.edit_posting(afresh=posting.has_table)


def alert_refused(table: Table, moment: Moment) -> Table:
    """The channel refused an alert. An edit might still work, so only a new message proves it mended."""
    if not table.is_open or table.posting.paused_at or not table.posting.has_table:
        return table
    return failed(table.edit_posting(afresh=True), Fault(is_lasting=True), moment)


def check_may_move(table: Table, user: int) -> None:
    if not table.is_open:
        raise Refusal(tr("This game is over. `/history` has the finished ones."))
    if user not in table.people and user != table.host:
        raise Refusal(tr("Only those in this game can post it again."))
    if table.origin.is_private:
        raise Refusal(table.origin.no_table())


def moved_to(table: Table, user: int, channel: int) -> Table:
    """Post the table again, at the bottom of any channel of its server."""
    check_may_move(table, user)
    # A new version is a new nonce, also where the table has been before.
    return _relocated(table, channel).changed()
