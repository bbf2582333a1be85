"""Messages as plain data, built from views. Nothing here talks to Discord or the database."""
