"""What keeps the bot going: the scheduler, the clock, backups and the process pools."""
