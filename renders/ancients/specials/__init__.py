"""A scenario's special rules in plain English, made from the same data that the engine plays."""
