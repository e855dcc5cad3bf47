import os
import shutil
from contextlib import closing
from pathlib import Path

import pytest

from actors.journal.stores.sqlite import FILE_NAME, SqliteStore
from tests.actors.journal.stores.writes import opening
from tests.support.command import teahouse


@pytest.fixture
def folders(tmp_path):
    """A backup, and what a killed server left: its latest table is only in the write-ahead log."""
    backup, data = tmp_path / "backup", tmp_path / "data"
    with closing(SqliteStore.open(tmp_path / "live")) as store:
        store.commit([opening("early")], 1)
        store.back_up(backup)
        store.commit([opening("late")], 2)
        shutil.copytree(tmp_path / "live", data)
    assert (data / f"{FILE_NAME}-wal").stat().st_size
    return backup, data


def tables_in(folder):
    with closing(SqliteStore.open(folder)) as store:
        return [table for (table,) in store.read("SELECT id FROM tables ORDER BY id")]


def contents(folder):
    return {each.name: each.read_bytes() for each in folder.iterdir() if each.suffix != ".lock"}


def test_a_restore_replays_no_old_log_and_keeps_what_it_replaces(folders):
    backup, data = folders
    before = contents(backup)

    done = teahouse("restore", backup, "--data", data)

    assert done.returncode == 0
    assert tables_in(data) == ["early"]
    assert (data / FILE_NAME).stat().st_mode & 0o077 == 0
    assert contents(backup) == before
    kept = Path(done.stdout.rpartition("kept in ")[2].strip())
    assert teahouse("restore", kept, "--data", data).returncode == 0
    assert tables_in(data) == ["early", "late"]


def test_a_restore_makes_a_new_folder(folders, tmp_path):
    done = teahouse("restore", folders[0], "--data", tmp_path / "new")

    assert "kept" not in done.stdout
    assert tables_in(tmp_path / "new") == ["early"]


def test_data_that_cannot_be_opened_is_replaced_and_kept(folders):
    backup, data = folders
    (data / FILE_NAME).write_bytes(b"ruined")

    assert teahouse("restore", backup, "--data", data).returncode == 0

    assert tables_in(data) == ["early"]
    assert [each.read_bytes() for each in data.glob(f"replaced-*/{FILE_NAME}")] == [b"ruined"]


def test_a_running_servers_folder_is_refused(folders):
    backup, data = folders
    with closing(SqliteStore.open(data)):
        assert "server is using" in teahouse("restore", backup, "--data", data).stderr

    assert tables_in(data) == ["early", "late"]


@pytest.mark.parametrize(
    ("damage", "message"),
    [
        (lambda whole: b"", "cannot be opened"),
        (lambda whole: whole[:9000], "cannot be opened"),
        (lambda whole: whole[:16384] + b"\xff" * 4096 + whole[20480:], "is damaged"),
    ],
    ids=["empty", "cut short", "a bad page"],
)
def test_a_damaged_backup_changes_nothing(folders, damage, message):
    backup, data = folders
    (backup / FILE_NAME).write_bytes(damage((backup / FILE_NAME).read_bytes()))
    before = contents(data)

    assert message in teahouse("restore", backup, "--data", data).stderr
    assert contents(data) == before


def test_a_disk_too_full_to_keep_the_old_data_changes_nothing(folders, monkeypatch):
    def full(*_):
        raise OSError("No space left on device")

    backup, data = folders
    before = contents(data)
    monkeypatch.setattr(shutil, "copy", full)

    assert "No space left" in teahouse("restore", backup, "--data", data).stderr
    assert contents(data) == before


def test_a_folder_is_not_restored_over_itself(folders):
    _, data = folders

    assert "same folder" in teahouse("restore", data, "--data", data / ".." / "data").stderr


@pytest.mark.skipif(os.geteuid() != 0, reason="only root can give a file away")
def test_what_root_restores_belongs_to_the_folders_owner(folders):
    backup, data = folders
    os.chown(data, 4321, 4321)

    teahouse("restore", backup, "--data", data)

    assert (data / FILE_NAME).stat().st_uid == 4321
