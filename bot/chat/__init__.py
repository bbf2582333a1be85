"""All that talks to Discord. It holds no SQL and no game rules."""
