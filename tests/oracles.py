"""What the contract tests know of each game without asking its view.

tests/rules/<game>_oracle.py gives:
- `deck(setup)`: the cards in play;
- `cards(state)`: every card, wherever it is;
- `disguise(state, viewer, rng)`: the state with all that is hidden from the viewer dealt anew;
- `imagined(view, rng)`: some states made from the deals that the computer samples for this view.
"""

from importlib import import_module


def oracle(name):
    return import_module(f"tests.rules.{name}_oracle")
