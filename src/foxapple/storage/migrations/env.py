"""Alembic's entry point. `Database` supplies the connection, locked and in a transaction."""

from alembic import context

from foxapple.storage.schema import metadata

context.configure(connection=context.config.attributes["connection"], target_metadata=metadata)
context.run_migrations()
