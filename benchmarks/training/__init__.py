"""How the card game's computer comes by its instinct: it plays itself, and learns what each turn led to."""
