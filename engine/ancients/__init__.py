"""The card-driven rule set. Ids such as CC-5 are those of ``docs/ancients.md``."""
