"""The rules, and nothing else: no Discord, SQL, files, clock or pictures."""
