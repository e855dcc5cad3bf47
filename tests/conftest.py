import pytest
from hypothesis import HealthCheck, settings

from tests.support.process import ServerProcess

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=[HealthCheck.too_slow],
)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    """A shared server whose bots do not pause. To kill one, make a `ServerProcess` of your own."""
    flags = "--bot-pace", 0, "--limit", "unattended_bot_seconds=0.001"
    with ServerProcess(tmp_path_factory.mktemp("server"), *flags) as process:
        yield process
