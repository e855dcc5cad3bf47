import os
from unittest.mock import patch

import pytest

from actors.server.configuration import load_settings
from protocol.errors import Failure

TOML = """
port = 1
host = "file"
key = "茶"
words = ["mine.csv"]
[limits]
tables = 1
watchers = 1
"""


def load(flags, environment, file):
    with patch.dict(os.environ, environment, clear=True):
        return load_settings(flags, file)


def test_a_flag_wins_over_the_environment_which_wins_over_the_file(tmp_path):
    file = tmp_path / "teahouse.toml"
    file.write_text(TOML, "utf-8")
    environment = {
        "TEAHOUSE_PORT": "2",
        "TEAHOUSE_HOST": "environment",
        "TEAHOUSE_DEMO": "1",
        "TEAHOUSE_ADMIN_TOKEN": "12345678",
        "TEAHOUSE_PROXIES": "10.0.0.1, 10.1.0.0/16",
        "TEAHOUSE_LIMITS_TABLES": "2",
        "TEAHOUSE_SOMEONE_ELSES": "x",
    }

    found = load({"port": 3, "host": None}, environment, file)

    assert (found.port, found.host, found.key, found.demo) == (3, "environment", "茶", True)
    assert (found.admin_token, found.proxies) == ("12345678", ("10.0.0.1", "10.1.0.0/16"))
    assert (found.limits.tables, found.limits.watchers, found.retention_days) == (2, 1, None)
    assert found.words == (str(tmp_path / "mine.csv"),)


@pytest.mark.parametrize(
    ("name", "text", "value"),
    [
        ("lan", "on", True),
        ("lan", "0", False),
        ("port", "8_000", 8000),
        ("port", "", 1),
        ("key", "", "茶"),
        ("key", "none", "none"),
        ("key", '["a", "b"]', '["a", "b"]'),
        ("retention_days", "0.5", 0.5),
        ("words", "my words.csv, more.csv", ("my words.csv", "more.csv")),
    ],
)
def test_a_variable_is_read_as_its_setting_and_an_empty_one_is_unset(tmp_path, name, text, value):
    file = tmp_path / "teahouse.toml"
    file.write_text(TOML, "utf-8")
    environment = {"TEAHOUSE_CONFIG": str(file), f"TEAHOUSE_{name.upper()}": text}

    assert getattr(load({}, environment, None), name) == value


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
@pytest.mark.parametrize("newline", ["\r\n", "\r"])
def test_a_file_reads_the_same_however_it_was_saved(tmp_path, encoding, newline):
    clean, saved = tmp_path / "clean.toml", tmp_path / "saved.toml"
    clean.write_text(TOML, "utf-8")
    saved.write_bytes(TOML.replace("\n", newline).encode(encoding))

    assert load({}, {}, saved) == load({}, {}, clean)


@pytest.mark.parametrize(
    ("text", "environment", "complaint"),
    [
        ("prot = 1", {}, "teahouse.toml, prot: there is no such name. Did you mean 'port'?"),
        (
            "[limits]\nwatcher = 1",
            {},
            "limits.watcher: there is no such name. Did you mean 'watchers'?",
        ),
        ('port = "80"', {}, "port: expected a whole number."),
        ("port = ", {}, "is not valid TOML"),
        ('proxies = ["nginx"]', {}, "proxies: 'nginx' is not an address or a network."),
        ('[limits]\nkey = "x"', {}, "key must come before the line [limits]."),
        ("port =\u00a01", {}, "(at line 1, column 7). There is a no-break space there."),
        ("key = “tea”", {}, "There is a left double quotation mark there."),
        (r'data = "C:\Users"', {}, "in 'single quotes'."),
        (r'data = "C:\tea"', {}, r"data: 'C:\tea' is not a path. Put"),
        ('words = ["~nobody-at-all/a.csv"]', {}, "is in no known home folder."),
        ('key = ""', {}, "key: its length must be at least 1."),
        ('admin_token = "芝麻开门芝麻开门"', {}, "admin_token: it goes in an HTTP header"),
        ('host = ""', {}, "host: expected a name or an address alone"),
        ('host = "localhost:80"', {}, "with no port."),
        ('host = "a..b"', {}, "host: expected a name"),
        ("retention_days = nan", {}, "retention_days: expected a finite number."),
        ("[limits]\nsilence_seconds = inf", {}, "limits.silence_seconds: expected a finite"),
        ('invite_url = "tea.test"', {}, "invite_url: expected a URL such as"),
        ('origins = ["tea.test"]', {}, "origins: 'tea.test' is not a site such as"),
        ("", {"TEAHOUSE_PORT": "tea"}, "TEAHOUSE_PORT from the environment"),
        ("", {"TEAHOUSE_PORT": "1.5"}, "In the environment, '1.5' is not a whole number."),
        ("", {"TEAHOUSE_HOST": "a:1"}, "In the environment, host: expected a name"),
        ("", {"TEAHOUSE_LIMITS": "1"}, "TEAHOUSE_LIMITS is not a setting."),
        ("", {"TEAHOUSE_PROT": "1"}, "TEAHOUSE_PROT is not a setting. Did you mean TEAHOUSE_PORT?"),
        ("", {"TEAHOUSE_LIMITS_TABLE": "1"}, "Did you mean TEAHOUSE_LIMITS_TABLES?"),
        (
            "",
            {"TEAHOUSE_LIMITS_TABLES": "0"},
            "In the environment, limits.tables: must be at least 1.",
        ),
    ],
)
def test_a_typo_is_named_with_its_place(tmp_path, text, environment, complaint):
    file = tmp_path / "teahouse.toml"
    file.write_text(text, "utf-8")

    with pytest.raises(Failure) as failure:
        load({}, environment, file)

    assert complaint in str(failure.value)


@pytest.mark.parametrize("host", ["::", "::1", "fe80::1%eth0", "10.0.0.5", "tea-1.test."])
def test_a_host_is_a_name_or_an_address(host):
    assert load({"host": host}, {}, None).host == host


def test_urls_may_be_copied_from_an_address_bar():
    origins = ["https://Tea.test:443/", "http://tea.test:80", "http://tea.test:8080/", "*"]

    found = load({"origins": origins, "invite_url": "https://tea.test/play/"}, {}, None)

    assert found.origins == ("https://tea.test", "http://tea.test", "http://tea.test:8080", "*")
    assert found.invite_url == "https://tea.test/play"


def test_a_service_with_no_home_needs_only_a_data_folder(monkeypatch):
    def no_home(*_, **__):
        raise RuntimeError("could not determine the home directory")

    monkeypatch.setattr("actors.server.settings.user_data_path", no_home)

    assert load({"data": "/srv/tea"}, {"TEAHOUSE_PORT": "1"}, None).folder.name == "tea"
    with pytest.raises(Failure, match="with --data"):
        _ = load({}, {}, None).folder
