"""The card game in pictures, words and buttons."""
