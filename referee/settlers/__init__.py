"""Zombie Settlers."""
