"""Each folder or file is all of one feature. Its `register` adds it to the bot."""
