"""Lists of cards, in and out."""
