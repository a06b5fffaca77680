"""What the words on a card mean."""
