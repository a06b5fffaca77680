"""Saved games: one append-only file each."""
