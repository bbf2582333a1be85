"""All that talks to Discord. It holds no game rules, and reaches the database only through services."""
