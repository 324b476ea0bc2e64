"""open, io, os and shutil. CPython 3.11 passes this file too."""

import glob
import gzip
import io
import os
import shutil
import tempfile
import time
import zipfile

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


def test_reads_and_writes_alternate(tmp_path):
    path = tmp_path / "both"
    path.write_bytes(b"a\nb\n")
    with open(path, "r+b") as file:
        assert (file.readline(), file.write(b"X"), file.read()) == (b"a\n", 1, b"\n")
    with open(path, "a+") as file:
        assert (file.read(), file.seek(0), file.read()) == ("", 0, "a\nX\n")


def test_a_position_in_text_with_other_line_ends(tmp_path):
    (tmp_path / "dos").write_bytes(b"ab\r\ncd\re")
    with open(tmp_path / "dos") as file:
        assert (file.read(1), file.seek(file.tell()), file.read(2), file.readline(1), file.read()) == ("a", 1, "b\n", "c", "d\ne")
    assert list(io.StringIO("a\rb\r\nc", newline="")) == ["a\r", "b\r\n", "c"]


@pytest.mark.parametrize("mode, buffering, data", [("w", 1, "a\n"), ("wb", 0, b"a\n")])
def test_writes_that_do_not_wait(mode, buffering, data, tmp_path):
    with open(tmp_path / "log", mode, buffering) as file:
        file.write(data)
        assert (tmp_path / "log").read_text() == "a\n"


def test_files_that_are_dropped_are_closed(tmp_path):
    gzip.open(tmp_path / "text.gz", "wt").write("kept")
    zipfile.ZipFile(tmp_path / "files.zip", "w").writestr("a", "kept")
    assert gzip.open(tmp_path / "text.gz").read() == zipfile.ZipFile(tmp_path / "files.zip").read("a") == b"kept"
    name = tempfile.NamedTemporaryFile().name
    assert not os.path.exists(name)


def test_a_flushed_gzip_file_goes_on(tmp_path):
    with gzip.open(tmp_path / "log.gz", "wb") as file:
        file.write(b"a")
        file.flush()
        file.write(b"b")
        assert file.tell() == 2
    assert gzip.decompress((tmp_path / "log.gz").read_bytes()) == b"ab"


def test_a_copy_keeps_its_times(tmp_path):
    (tmp_path / "last").write_text("new")
    (tmp_path / "best").write_text("old")
    os.utime(tmp_path / "last", (1000, 2000.5))
    shutil.copy2(tmp_path / "last", tmp_path / "best")
    assert ((tmp_path / "best").read_text(), os.path.getmtime(tmp_path / "best")) == ("new", 2000.5)
    assert sorted(os.listdir(tmp_path)) == ["best", "last"]


def test_patterns_that_name_folders(tmp_path):
    (tmp_path / "d").mkdir()
    (tmp_path / "d" / "x").touch()
    (tmp_path / "y").touch()
    assert glob.glob(f"{tmp_path}/d/**", recursive=True) == [f"{tmp_path}/d/", f"{tmp_path}/d/x"]
    assert [path.name for pattern in ("*/", "**/**/x") for path in tmp_path.glob(pattern)] == ["d", "x"]
