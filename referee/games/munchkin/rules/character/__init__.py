"""What a player is, and what that adds up to."""
