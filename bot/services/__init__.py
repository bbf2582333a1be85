"""What the bot does, with no Discord in it: transactions, due work, and work in other processes."""
