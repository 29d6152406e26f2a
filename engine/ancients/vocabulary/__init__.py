"""The tables of an ``ancients`` scenario file."""
