"""Seats, clocks, moves and results, as functions from one value to the next. No I/O."""
