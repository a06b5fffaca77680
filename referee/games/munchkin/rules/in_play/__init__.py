"""The cards in front of a player."""
