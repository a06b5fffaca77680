"""The card line, and the form that corrects a card."""
