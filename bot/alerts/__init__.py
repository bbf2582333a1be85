"""The one way out for any message that isn't an answer to a tap, with the one retry policy."""
