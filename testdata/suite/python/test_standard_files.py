"""open, io, os and shutil. CPython 3.11 passes this file too."""

import glob
import io
import os
import shutil
import time

import pytest


def test_text_files_unify_line_ends(tmp_path):
    path = tmp_path / "a.txt"
    with open(path, "wb") as file:
        file.write("é\r\nb\rc\nd".encode())
    with open(path) as file:
        assert file.read(1) == "é"
        assert list(file) == ["\n", "b\n", "c\n", "d"]
    with open(path, newline="") as file:
        assert file.readlines() == ["é\r\n", "b\r", "c\n", "d"]
    with pytest.raises(ValueError):
        file.read()


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "latin-1"])
def test_encodings_round_trip(tmp_path, encoding):
    path = tmp_path / "a.txt"
    for mode in "wa":
        with open(path, mode, encoding=encoding) as file:
            print("né", 1, file=file)
    with open(path, encoding=encoding) as file:
        assert list(file) == ["né 1\n", "né 1\n"]


def test_binary_files_seek(tmp_path):
    with open(tmp_path / "a", "w+b") as file:
        file.write(b"abcdef")
        file.seek(-2, io.SEEK_END)
        assert (file.tell(), file.read()) == (4, b"ef")


def test_failures_name_the_file(tmp_path):
    with pytest.raises(FileNotFoundError, match="missing") as caught:
        open(tmp_path / "missing")
    assert caught.value.errno == 2
    with pytest.raises(IsADirectoryError):
        open(tmp_path)
    open(tmp_path / "a", "x").close()
    with pytest.raises(FileExistsError):
        open(tmp_path / "a", "x")
    with open(tmp_path / "a") as file, pytest.raises(io.UnsupportedOperation):
        file.write("a")


def test_memory_streams():
    stream = io.BytesIO(b"ab\ncd")
    assert stream.readline() == b"ab\n"
    stream.write(b"XYZ")
    stream.seek(8)
    stream.write(b"!")
    assert stream.getvalue() == b"ab\nXYZ\0\0!"


def test_folders(tmp_path):
    top = str(tmp_path / "top")
    os.makedirs(top + "/a/b")
    open(top + "/a/b/c.txt", "w").close()
    os.symlink("a/b", top + "/link")
    assert os.path.realpath(top + "/link/../b") == os.path.realpath(top) + "/a/b"
    assert glob.glob(top + "/a/**/*.txt", recursive=True) == [top + "/a/b/c.txt"]
    assert [names for _, _, names in os.walk(top)] == [[], [], ["c.txt"]]
    shutil.rmtree(top)
    assert not os.path.exists(top)


def test_path_names():
    assert os.path.join("a", "b/", "c") == "a/b/c"
    assert os.path.normpath("a/./b/../../../c") == "../c"
    assert os.path.split("/a") == ("/", "a")
    assert os.path.splitext("a.b/.c") == ("a.b/.c", "")
    assert os.path.relpath("/a/b", "/a/c") == "../b"
    assert os.path.commonpath(["/a/bc", "/a/bd"]) == "/a"


def test_environment(monkeypatch):
    monkeypatch.setenv("MSC_EXAMPLE", "1")
    assert os.getenv("MSC_EXAMPLE") == "1"
    with pytest.raises(TypeError):
        os.environ["MSC_EXAMPLE"] = 1


def test_calendar_time():
    assert time.strftime("%Y-%m-%d %a", time.gmtime(86400 * 365)) == "1971-01-01 Fri"
