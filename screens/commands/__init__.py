"""The commands that print and exit. None of them loads Textual."""
