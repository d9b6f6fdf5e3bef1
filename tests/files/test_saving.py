"""Text in any usual encoding, files written whole or not at all, and taking turns at them."""

import errno
import os
import subprocess
import sys

import pytest

from gravitykit.files.locking import InUse, locked
from gravitykit.files.saving import SaveError, save, save_new
from gravitykit.files.text import ReadError, decode, read_text

TEXTS = ["P", "é", "P…E\n###", "José Núñez;Zoë O’Neil", "a (m/s²)", "# coding: latin-1\nSøren"]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("text", ["", *TEXTS])
def test_text_reads_the_same_and_is_written_back_the_same(text, encoding):
    data = text.encode(encoding)
    assert decode(data).text == text
    assert text.encode(decode(data).encoding) == data


@pytest.mark.parametrize("text", ["P\u200b.E\n#–#", "P🐱~~^^<>|", "李明,Иван"])
def test_utf_8_is_never_taken_for_something_else(text):
    assert decode(text.encode()).text == text


def test_any_bytes_give_some_text():
    assert len(decode(bytes(range(256))).text) == 256
    assert decode(b"\xff\xfe\x81").text


def test_a_file_that_cannot_be_read_is_named(tmp_path):
    (tmp_path / "a.txt").write_bytes(b"1\r\n2\r3")
    assert read_text(tmp_path / "a.txt") == "1\n2\n3"
    with pytest.raises(ReadError, match="a.txt is too big: the limit is 5 bytes"):
        read_text(tmp_path / "a.txt", 5)
    with pytest.raises(ReadError, match="b.txt cannot be read"):
        read_text(tmp_path / "b.txt")


def test_a_full_disk_leaves_the_old_file_and_nothing_else(tmp_path, full_disk):
    (tmp_path / "run.gif").write_bytes(b"old")
    with full_disk(), pytest.raises(SaveError) as caught:
        save(tmp_path / "run.gif", b"new")
    assert str(caught.value).startswith("run.gif was not saved: the disk is full.")
    assert caught.value.errno == errno.ENOSPC
    with full_disk(), pytest.raises(SaveError):
        save_new(tmp_path / "handout.ipynb", "{}")
    assert {path.name: path.read_bytes() for path in tmp_path.iterdir()} == {"run.gif": b"old"}


def test_save_new_leaves_a_file_that_exists(tmp_path):
    assert save_new(tmp_path / "a", "é\n") and not save_new(tmp_path / "a", "other")
    assert (tmp_path / "a").read_bytes() == "é\n".encode()


@pytest.mark.skipif(os.name == "nt", reason="Windows has no such permissions")
def test_a_private_file_stays_private_and_a_link_stays_a_link(tmp_path):
    (tmp_path / "marks").touch(0o600)
    (tmp_path / "link").symlink_to("marks")
    save(tmp_path / "link", "8")
    assert (tmp_path / "marks").read_text() == "8"
    assert (tmp_path / "marks").stat().st_mode & 0o777 == 0o600


def test_a_lock_makes_others_wait_and_dies_with_its_owner(tmp_path):
    code = (
        "import pathlib, sys; from gravitykit.files.locking import locked\n"
        "with locked(pathlib.Path(sys.argv[1])): print(flush=True); input()"
    )
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen([sys.executable, "-c", code, tmp_path], **pipes) as owner:
        owner.stdout.readline()
        with pytest.raises(InUse, match="is in use"), locked(tmp_path, patience=0):
            pass
        owner.kill()
    with locked(tmp_path, patience=30):
        save(tmp_path / "mine", "now")
    assert (tmp_path / "mine").exists()


def test_a_browser_needs_no_lock(tmp_path, monkeypatch):
    monkeypatch.setattr(sys, "platform", "emscripten")
    monkeypatch.setitem(sys.modules, "filelock", None)
    with locked(tmp_path / "progress.json"):
        assert list(tmp_path.iterdir()) == []


def test_an_empty_file_is_read_without_a_warning(caplog):
    assert decode(b"") == ("", "utf-8") and not caplog.records
