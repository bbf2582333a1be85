"""What each game says to its players: prompts, labels, previews, news and its rules page."""
