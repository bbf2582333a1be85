"""Each game's prompts, previews, news and pictures. Nothing here knows of tables or of Discord."""
