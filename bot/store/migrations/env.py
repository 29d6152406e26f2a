"""Run Alembic on the connection that :mod:`bot.store.migrate` passes in."""

from alembic import context

from bot.store.tables import Row

context.configure(
    connection=context.config.attributes["connection"], target_metadata=Row.metadata, render_as_batch=True
)
context.run_migrations()
