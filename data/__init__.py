"""Rulebooks, search phrasings and example games, installed as `referee_data`."""
