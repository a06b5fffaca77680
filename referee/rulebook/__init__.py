"""The rules as players read them, and the search over them."""
