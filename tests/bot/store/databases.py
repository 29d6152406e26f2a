"""Fixtures that run a test on SQLite, and also on PostgreSQL when HEXARCH_TEST_POSTGRES holds a URL."""

import os
from contextlib import contextmanager
from uuid import uuid4

import pytest
from sqlalchemy import create_engine

from bot.store.database import parse_url

POSTGRES = os.environ.get("HEXARCH_TEST_POSTGRES")


@contextmanager
def postgres_schema():
    server, name = parse_url(POSTGRES), f"test_{uuid4().hex}"
    engine = create_engine(server, isolation_level="AUTOCOMMIT")
    with engine.connect() as connection:
        connection.exec_driver_sql(f"CREATE SCHEMA {name}")
        yield server.update_query_dict({"options": f"-csearch_path={name}"}).render_as_string(False)
        connection.exec_driver_sql(f"DROP SCHEMA {name} CASCADE")
    engine.dispose()


@pytest.fixture(params=["sqlite", "postgresql"] if POSTGRES else ["sqlite"])
def url(request, tmp_path):
    """An empty database."""
    if request.param == "sqlite":
        yield f"sqlite:///{tmp_path / 'hexarch.db'}"
    else:
        with postgres_schema() as url:
            yield url
