"""Arrays in text and in streams. NumPy passes this file too, but for the tests of msc's own reading and messages."""
import csv
import gzip
import io

import numpy as np
import pytest

TABLE = [[1.0, 2.5], [-3.0, 4e3]]


@pytest.mark.parametrize("content", [
    b"1,2.5\n-3,4e3", b"1,2.5\r\n-3,4e3\r\n", b"1,2.5\r-3,4e3\r", b"# x,y\n\n1, 2.5 # first\n\n-3,4e3\n\n",
    b'"1","2.5"\n-3,"4e3"\n',
])
def test_saved_variants(content, tmp_path):
    (tmp_path / "t.csv").write_bytes(content)
    assert np.loadtxt(tmp_path / "t.csv", delimiter=",", quotechar='"').tolist() == TABLE


PEOPLE = "name,age\nZoë,31\nBo,45\n"


@pytest.mark.parametrize("text, saved_as, encoding", [
    (PEOPLE, "utf-8-sig", None), (PEOPLE, "utf-8-sig", "utf-8"), (PEOPLE, "utf-16", "utf-16"), (PEOPLE, "cp1252", "cp1252"),
    (PEOPLE.replace("\n", "\r\n"), "utf-8", None), (PEOPLE.replace("\n", "\r"), "utf-8", None),
    (f"\n{PEOPLE}\n  \n\n", "utf-8", None), (PEOPLE.rstrip(), "utf-8", None),
])
@pytest.mark.parametrize("name", ["t.csv", "t.csv.gz"])
def test_msc_reads_files_as_they_are_saved(text, saved_as, encoding, name, tmp_path):
    path, data = tmp_path / name, text.encode(saved_as)
    path.write_bytes(gzip.compress(data) if name.endswith(".gz") else data)
    table = np.genfromtxt(path, None, delimiter=",", names=True, encoding=encoding)
    assert (table.dtype.names, table.tolist()) == (("name", "age"), [("Zoë", 31), ("Bo", 45)])
    assert np.loadtxt(path, str, delimiter=",", encoding=encoding).tolist() == [["name", "age"], ["Zoë", "31"], ["Bo", "45"]]


@pytest.mark.parametrize("mode", ["r", "rb"])
def test_msc_drops_the_byte_order_mark_of_an_open_file(mode, tmp_path):
    (tmp_path / "t.csv").write_bytes("1,2.5\r\n-3,4e3\r\n".encode("utf-8-sig"))
    with open(tmp_path / "t.csv", mode) as file:
        assert np.genfromtxt(file, delimiter=",").tolist() == TABLE


@pytest.mark.parametrize("saved_as, message", [
    ("cp1252", "line 2 of .*t.csv.* is not UTF-8"), ("utf-16", "line 1 of .*t.csv.* is not UTF-8"), ("utf-16-le", "t.csv"),
])
@pytest.mark.parametrize("read", [np.loadtxt, np.genfromtxt])
def test_msc_asks_for_the_encoding(saved_as, message, read, tmp_path):
    (tmp_path / "t.csv").write_bytes(PEOPLE.replace("ë", "e" if saved_as == "utf-16-le" else "ë").encode(saved_as))
    with pytest.raises(ValueError, match=message + ".*pass its encoding"):
        read(tmp_path / "t.csv", str, delimiter=",")


@pytest.mark.parametrize("text, message", [
    ("1,2\n\n3,x\n", "'x'.*line 3, column 2"), ("1,2\n3\n", "2 to 1 at line 2"), ('"1\n",2\n3,\n', "''.*line 3, column 2"),
])
def test_msc_names_the_line(text, message, tmp_path):
    (tmp_path / "t.csv").write_text(text)
    with pytest.raises(ValueError, match=message + " of .*t.csv"):
        np.loadtxt(tmp_path / "t.csv", delimiter=",", quotechar='"')


@pytest.mark.parametrize("text, options, advice", [
    ("1;2", {}, "if ';' separates"), ("1\t2", {"usecols": 1}, r"if '\\t' separates"), ("1,", {}, "is empty"), ('"1",2', {}, "quotechar"),
])
def test_msc_gives_advice(text, options, advice):
    with pytest.raises(ValueError, match=advice):
        np.loadtxt([text], delimiter=",", **options)


def test_msc_warns_of_a_table_with_no_numbers():
    with pytest.warns(UserWarning, match="if ',' separates"):
        assert np.isnan(np.genfromtxt(["1,2", "3,4"])).all()


def test_msc_reads_a_file_of_many_batches(tmp_path):
    rows = [(i, "line\nbreak" if i % 1000 == 0 else "é" * (i // 20_000), i / 4) for i in range(100_000)]
    with open(tmp_path / "t.csv", "w", newline="") as file:
        csv.writer(file).writerows(rows)
    options = {"delimiter": ",", "quotechar": '"', "encoding": "utf-8"}
    assert np.loadtxt(tmp_path / "t.csv", "i4,U10,f8", **options).tolist() == rows
    assert np.loadtxt(tmp_path / "t.csv", str, usecols=1, max_rows=90_001, **options).tolist() == [row[1] for row in rows[:90_001]]


def test_options():
    lines = ["name a b", "p 1 2", "q 3 4", "r 5 6"]
    b, a = np.loadtxt(lines, np.int32, skiprows=1, usecols=(-1, 1), unpack=True, max_rows=2)
    assert (a.tolist(), b.tolist(), a.dtype) == ([1, 3], [2, 4], np.int32)
    assert np.loadtxt(lines[1:], converters={0: len}).tolist() == [[1, 1, 2], [1, 3, 4], [1, 5, 6]]
    assert [np.loadtxt(["7"], ndmin=n).shape for n in range(3)] == [(), (1,), (1, 1)]


def test_missing_fields():
    table = np.genfromtxt(io.StringIO("a,b\n1,\nNA,4\nend"), delimiter=",", skip_header=1, skip_footer=1)
    assert np.array_equal(table, [[1, np.nan], [np.nan, 4]], equal_nan=True)
    assert np.genfromtxt(["1,,3"], delimiter=",", filling_values=0).tolist() == [1, 0, 3]


def test_savetxt(tmp_path):
    stream = io.StringIO()
    np.savetxt(stream, TABLE, fmt=["%d", "%.1f"], delimiter=";", header="a\nb", footer="end")
    assert stream.getvalue() == "# a\n# b\n1;2.5\n-3;4000.0\n# end\n"
    np.savetxt(tmp_path / "t.gz", [0.1, 1 / 3])
    assert gzip.decompress((tmp_path / "t.gz").read_bytes()) == b"1.000000000000000056e-01\n3.333333333333333148e-01\n"
    assert np.loadtxt(tmp_path / "t.gz").tolist() == [0.1, 1 / 3]


def test_several_arrays_in_one_stream():
    stream = io.BytesIO()
    for value in (TABLE, np.zeros((0, 3), np.int8), True):
        np.save(stream, value)
    stream.seek(0)
    assert (np.load(stream).tolist(), np.load(stream).shape, np.load(stream).item()) == (TABLE, (0, 3), True)


def test_raw_files(tmp_path):
    np.arange(4, dtype=np.uint16).tofile(tmp_path / "raw")
    assert np.fromfile(tmp_path / "raw", np.uint16, offset=2).tolist() == [1, 2, 3]
    assert np.fromfile(tmp_path / "raw", ">u2", count=2).tolist() == [0, 256]
