"""Words that are typed where keys were expected. Their keys act at once, as all keys do. As soon as they prove to be
words, all that they did is retracted, and they go to the card line or the rule search."""
