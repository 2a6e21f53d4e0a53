import os

import pytest

from page2md.transfer.atomic import replacing


def test_the_file_changes_only_at_the_end_and_keeps_its_mode(tmp_path):
    path = tmp_path / "a"
    path.write_text("old")
    path.chmod(0o600)
    with replacing(path) as file:
        file.write(b"new")
        file.flush()
        assert path.read_text() == "old"
    assert (path.read_text(), path.stat().st_mode & 0o777) == ("new", 0o600)
    assert os.listdir(tmp_path) == ["a"]


def test_an_error_leaves_nothing(tmp_path):
    with pytest.raises(KeyboardInterrupt), replacing(tmp_path / "a"):
        raise KeyboardInterrupt
    assert os.listdir(tmp_path) == []


def test_a_named_draft_replaces_the_one_that_a_kill_left(tmp_path):
    (tmp_path / "draft").write_text("litter")
    with replacing(tmp_path / "a", tmp_path / "draft") as file:
        file.write(b"new")
    assert os.listdir(tmp_path) == ["a"]
