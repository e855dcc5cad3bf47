import pytest
import structlog

from actors.server.logs import configure_logs


@pytest.mark.parametrize("log_format", ["text", "json"])
def test_a_players_text_can_neither_forge_a_line_nor_reach_the_terminal(capsys, log_format):
    hostile, hand = "\x1b[2J\nforged", "the ace of spades"
    before = structlog.get_config()
    configure_logs(log_format)
    try:
        raise ValueError(hostile)
    except ValueError:
        structlog.get_logger().exception("a game failed", game=hostile)
    finally:
        structlog.configure(**before)

    written = capsys.readouterr().err
    assert "Traceback" in written
    assert "\x1b" not in written
    assert hand not in written
    assert not any(line.startswith("forged") for line in written.splitlines())
