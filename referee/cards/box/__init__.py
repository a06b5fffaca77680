"""The table's own cards, and how they are kept."""
