"""PgBouncer in front of the database."""

import os
import shutil
import socket
import subprocess
import time
from contextlib import ExitStack, closing, contextmanager
from urllib.parse import urlsplit

import pytest

from actors.journal.stores.opening import open_postgres
from loadtest.benchmarks.database import free_port
from protocol.errors import Failure
from tests.actors.journal.stores.writes import opening


@contextmanager
def pgbouncer(database, folder, mode, round_robin=0):
    """The URL of the same database, through a pooler that has a few idle connections to it."""
    import psycopg

    if not (program := shutil.which("pgbouncer") or shutil.which("/usr/sbin/pgbouncer")):
        give_up = pytest.fail if os.environ.get("TEAHOUSE_REQUIRE_POSTGRES") == "1" else pytest.skip
        give_up("needs PgBouncer: apt-get install pgbouncer")
    real, port = urlsplit(database), free_port()
    login = f"user={real.username}" + (f" password={real.password}" if real.password else "")
    (folder / "pgbouncer.ini").write_text(
        f"[databases]\n* = host={real.hostname} port={real.port} {login}\n"
        f"[pgbouncer]\nlisten_addr = 127.0.0.1\nlisten_port = {port}\nunix_socket_dir =\n"
        f"auth_type = any\npool_mode = {mode}\nserver_round_robin = {round_robin}\n"
    )
    # PgBouncer refuses to run as root.
    user = ["--user", "nobody"] if os.geteuid() == 0 else []
    url = f"postgresql://{real.username}@127.0.0.1:{port}{real.path}"
    with subprocess.Popen([program, "--quiet", *user, folder / "pgbouncer.ini"]) as process:
        try:
            while not is_listening(port):
                assert process.poll() is None, "PgBouncer did not start."
                time.sleep(0.02)
            with ExitStack() as held:
                for _ in range(0 if mode == "statement" else 3):
                    held.enter_context(psycopg.connect(url)).execute("SELECT 1")
            yield url
        finally:
            process.kill()


def is_listening(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


@pytest.mark.parametrize(
    ("mode", "round_robin"), [("transaction", 0), ("transaction", 1), ("statement", 0)]
)
def test_a_pooler_that_shares_sessions_is_refused_and_left_as_it_was(
    database, tmp_path, mode, round_robin
):
    import psycopg

    with pgbouncer(database, tmp_path, mode, round_robin) as url:
        with pytest.raises(Failure, match="pool_mode = session"):
            open_postgres(url)

        with psycopg.connect(url, autocommit=True) as other:
            paths = [other.execute("SHOW search_path").fetchone() for _ in range(4)]
            assert ("teahouse",) not in paths


def test_a_pooler_in_session_mode_works(database, tmp_path):
    with pgbouncer(database, tmp_path, "session") as url, closing(open_postgres(url)) as store:
        store.commit([opening("t")], 1)

        assert store.read("SELECT id FROM tables") == [("t",)]
