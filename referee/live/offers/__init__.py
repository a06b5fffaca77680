"""What a seat can do, as data, and the offers that every game has."""
