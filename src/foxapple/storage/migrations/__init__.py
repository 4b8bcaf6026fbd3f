"""Making a new database, and bringing an older one up to today's schema with Alembic."""

from __future__ import annotations

import secrets
from pathlib import Path

import sqlalchemy as sa

from foxapple.core.keys import new_id
from foxapple.storage.schema import REVISION, facts, metadata

FOLDER = Path(__file__).parent
REVISIONS = tuple(f"{number:04}" for number in range(1, int(REVISION) + 1))

_VERSION = sa.Table(
    "alembic_version",
    sa.MetaData(),
    sa.Column("version_num", sa.String(32), nullable=False),
    sa.PrimaryKeyConstraint("version_num", name="alembic_version_pkc"),
)


def create(connection: sa.Connection) -> None:
    """Lay out an empty database. Alembic takes longer to load than all the rest of a start."""
    metadata.create_all(connection, checkfirst=False)
    _VERSION.create(connection, checkfirst=True)
    connection.execute(_VERSION.insert(), {"version_num": REVISION})
    fresh = {"id": new_id(), "push": secrets.token_hex(31)}
    connection.execute(facts.insert(), [{"name": k, "value": v} for k, v in fresh.items()])


def upgrade(connection: sa.Connection, revision: str = "head") -> None:
    """Run the migrations in ``versions/``, inside the caller's transaction."""
    from alembic import command, config

    settings = config.Config(attributes={"connection": connection})
    settings.set_main_option("script_location", str(FOLDER).replace("%", "%%"))
    command.upgrade(settings, revision)
