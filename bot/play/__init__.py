"""A game at a table: its lobby, moves, clocks, plans, panel and result."""
