"""Bad Stuff, and cards that act at once."""
