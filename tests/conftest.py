import gc
import signal
from pathlib import Path

import pytest
import structlog
import trio
from hypothesis import HealthCheck, settings
from trio.testing import MockClock

from tests.support.house import open_house
from tests.support.postgres import empty_database, postgres_server
from tests.support.process import ServerProcess

SLOW_FOLDERS = [Path(__file__).parent / each for each in ("web", "actors/server/cluster")]

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=[HealthCheck.too_slow],
)
settings.load_profile("seeded")

# Drawing a traceback with its locals, as structlog would by default, takes seconds.
structlog.configure([structlog.processors.format_exc_info, structlog.processors.KeyValueRenderer()])


# A job in the background ignores Ctrl-C, and the commands that tests interrupt would inherit that.
signal.signal(signal.SIGINT, signal.default_int_handler)

# With Python's default, the tests spend much of their time looking for cycles in the same objects.
gc.set_threshold(50_000)


@pytest.fixture(scope="module", autouse=True)
def _freeze_survivors():
    """What outlives a file of tests is mostly caches, which later collections need not search."""
    yield
    gc.collect()
    gc.freeze()


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    """A shared server whose bots do not pause. To kill one, make a `ServerProcess` of your own."""
    flags = "--bot-pace", 0, "--limit", "unattended_bot_seconds=0.001"
    flags += "--limit", "unattended_share=1"
    with ServerProcess(tmp_path_factory.mktemp("server"), *flags) as process:
        yield process


@pytest.fixture
async def house():
    """The server in this process, with relay and ghost."""
    async with open_house("ghost") as opened:
        yield opened


@pytest.fixture(scope="session")
def postgres():
    with postgres_server() as url:
        yield url


@pytest.fixture
def database(postgres):
    """The URL of a database that this test has to itself."""
    with empty_database(postgres) as url:
        yield url


def pytest_collection_finish():
    gc.freeze()


def pytest_itemcollected(item):
    parameters = item.callspec.params.values() if hasattr(item, "callspec") else ()
    names = [*item.fixturenames, *(each for each in parameters if isinstance(each, str))]
    if "postgres" in names or any(map(item.path.is_relative_to, SLOW_FOLDERS)):
        item.add_marker(pytest.mark.slow)


@pytest.hookimpl(trylast=True)
def pytest_collection_modifyitems(items):
    # pytest-trio takes a clock only from a test's own arguments, and not from its fixtures'.
    def run(test, **_):
        return trio.run(test, clock=MockClock(autojump_threshold=0))

    for item in items:
        if item.get_closest_marker("virtual_time"):
            item.add_marker(pytest.mark.trio(run=run), append=False)
