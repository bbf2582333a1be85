"""Keeping track of a table's message."""

from collections.abc import Collection
from dataclasses import replace

from bot.limits import Refusal
from bot.tables import clocks
from bot.tables.model import Moment, Posting, Table
from bot.tables.pace import DAY, MINUTE


def alerted(table: Table, told: Table, seats: Collection[int], at: float) -> Table:
    """Note that some seats were pinged at a time about `told`, an earlier state of the table."""
    for number in seats:
        seat = table.seats[number]
        # If they have moved since, their next decision keeps its own ping.
        if (wait := seat.wait) and table.position.decisions[number] == told.position.decisions[number]:
            # Time given back since then may have moved the reminder, so go by when it was due as told.
            was = told.seats[number].wait
            if was and was.remind_at and was.remind_at <= at:
                wait = wait._replace(remind_at=None)
            if wait.ping_at and wait.ping_at <= at:
                wait = wait._replace(ping_at=None)
            table = table.with_seat(number, replace(seat, wait=wait))
    return table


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
    posting = replace(posting, message=message, shown=told.version)
    return resumed(replace(table, posting=posting), moment)


def resumed(table: Table, moment: Moment) -> Table:
    """Posting works: give the clocks back any time that it didn't."""
    paused_at = table.posting.paused_at
    table = replace(table, posting=replace(table.posting, paused_at=None, failures=0, not_before=0))
    if paused_at is None or not table.is_open:
        return table
    table = clocks.credited(table, moment.now - paused_at, moment)
    return table.changed() if moment.now - paused_at > MINUTE else table


def failed(table: Table, lasting: bool, moment: Moment) -> Table:
    """Stop the clocks and back off: for seconds after a passing fault, longer after a lasting one."""
    posting = table.posting
    doubling = 2 ** min(posting.failures, 12)
    delay = min(10 * MINUTE * doubling, DAY) if lasting else min(2 * doubling, 5 * MINUTE)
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
    return replace(posting, channel=channel, afresh=True, not_before=0)


def threaded(table: Table, thread: int | None) -> Table:
    """Move into a new thread; with None, stay."""
    posting = replace(table.posting, wants_thread=False)
    return replace(table, posting=_relocated(posting, thread) if thread else posting)


def moved_to(table: Table, user: int, channel: int) -> Table:
    """Post the table again, at the bottom of any channel of its server."""
    if not table.is_open:
        raise Refusal("This game is over. `/history` has the finished ones.")
    if user not in table.people and user != table.host:
        raise Refusal("Only those in this game can post it again.")
    if table.day:
        raise Refusal("The daily deal is played privately, so it has no table.")
    return replace(table, posting=_relocated(table.posting, channel))


def retried(table: Table) -> Table:
    """A player has turned up in the channel, so it may work again."""
    return replace(table, posting=replace(table.posting, not_before=0))
