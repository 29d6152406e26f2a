"""Battles as TOML files, and their loading and checking."""
