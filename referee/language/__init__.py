"""The move language: from a line of text to a verb with its arguments, and back."""
