"""What a card does, as data that every game shares: the tree, its notation, and how it is carried out."""
