"""The rules, a file for each chapter. They know nothing of the live game."""
