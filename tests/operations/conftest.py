from tests.databases import db, postgres  # noqa: F401
from tests.tables.conftest import stored, tables  # noqa: F401
