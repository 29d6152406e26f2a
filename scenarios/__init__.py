"""Battles as TOML files, and their loading and checking."""

from scenarios.errors import ScenarioError, describe
from scenarios.loading import Checked, Listing, built_in, check, check_file, load, parse, restore, source
from scenarios.reading import MAX_BYTES

__all__ = [
    "MAX_BYTES",
    "Checked",
    "Listing",
    "ScenarioError",
    "built_in",
    "check",
    "check_file",
    "describe",
    "load",
    "parse",
    "restore",
    "source",
]
