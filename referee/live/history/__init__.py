"""Looking back at a game, and changing its past."""
