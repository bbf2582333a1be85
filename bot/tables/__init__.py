"""Running games: seats, clocks, moves and results. Nothing here talks to Discord."""
