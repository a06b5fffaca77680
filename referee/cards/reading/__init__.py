"""From a card's printed words to its face and its abilities. A game brings only its grammar file."""
