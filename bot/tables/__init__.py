"""Seats, clocks, moves, results and ratings, as functions from one value to the next. No I/O."""
