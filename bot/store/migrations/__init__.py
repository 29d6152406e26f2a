"""Alembic's scripts. They run at start-up, and only forwards."""
