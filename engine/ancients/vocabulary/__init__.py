"""The tables of an ``ancients`` scenario file, and the checks between them."""
