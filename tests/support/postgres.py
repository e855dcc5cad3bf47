"""A real PostgreSQL: the one at TEAHOUSE_TEST_POSTGRES, or else a throwaway one."""

import os
import secrets
from contextlib import contextmanager
from importlib.util import find_spec

import pytest

from loadtest.benchmarks.database import HOW_TO_INSTALL, find_programs, free_port, open_database
from tests.support.process import ServerProcess


def need_postgres(*, own=False):
    given = os.environ.get("TEAHOUSE_TEST_POSTGRES") and not own
    if not (find_spec("psycopg") and (given or find_programs())):
        give_up = pytest.fail if os.environ.get("TEAHOUSE_REQUIRE_POSTGRES") == "1" else pytest.skip
        give_up(f"No PostgreSQL found: run .ci/postgres, or {HOW_TO_INSTALL}.")


@contextmanager
def postgres_server():
    need_postgres()
    if url := os.environ.get("TEAHOUSE_TEST_POSTGRES"):
        yield url
    else:
        with open_database() as database:
            yield database.url


@contextmanager
def empty_database(server_url):
    name = f"teahouse_test_{secrets.token_hex(6)}"
    run_sql(server_url, f"CREATE DATABASE {name}")
    try:
        yield f"{server_url.rpartition('/')[0]}/{name}"
    finally:
        run_sql(server_url, f"DROP DATABASE {name} WITH (FORCE)")


def run_sql(url, statements):
    import psycopg

    with psycopg.connect(url, autocommit=True) as connection:
        connection.execute(statements)


class NodeProcess(ServerProcess):
    def __init__(self, folder, store, *flags):
        port = free_port()
        folder = folder / str(port)
        folder.mkdir()
        advertise = f"ws://127.0.0.1:{port}/ws"
        super().__init__(folder, "--store", store, "--advertise", advertise, *flags)
        self.port = port
