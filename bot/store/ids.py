"""Ids that buttons carry: a running number, and then eight random digits.

A database that has been rolled back gives out the same numbers again. The digits keep the buttons of the
games that it lost from reaching the ones that come after.
"""

import secrets

_TAIL = 10**8


def number_of(row_id: int) -> int:
    """What players are shown. The ids of schema 7 and before are plain numbers."""
    return row_id // _TAIL or row_id


def after(last: int) -> int:
    return (number_of(last) + 1) * _TAIL + secrets.randbelow(_TAIL)
