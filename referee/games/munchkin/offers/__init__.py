"""What a seat can do now."""
