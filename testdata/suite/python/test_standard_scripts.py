"""What scripts lean on: argparse, pathlib, tempfile, subprocess, random and datetime. CPython 3.11 passes this too."""

import argparse
import os
import random
import subprocess
import tempfile
from datetime import date, datetime, timedelta
from pathlib import Path

import pytest


def training_options():
    parser = argparse.ArgumentParser(prog="train", description="Trains.")
    parser.add_argument("data", help="a folder")
    parser.add_argument("out", nargs="?", default="o")
    parser.add_argument("--learning-rate", "-l", type=float, default="0.1")
    parser.add_argument("--sizes", type=int, nargs="+", help="of the layers")
    parser.add_argument("--mode", choices=["a", "b"])
    parser.add_argument("-v", action="count")
    return parser


def test_argparse_reads_options():
    parse = training_options().parse_args
    assert vars(parse(["d"])) == dict(data="d", out="o", learning_rate=0.1, sizes=None, mode=None, v=None)
    given = parse(["--sizes", "1", "-2", "-vv", "--learn=3", "d", "e"])
    assert (given.sizes, given.v, given.learning_rate, given.data, given.out) == ([1, -2], 2, 3.0, "d", "e")
    assert training_options().parse_known_args(["d", "--what"])[1] == ["--what"]


@pytest.mark.parametrize(
    "words, message",
    [
        ([], "the following arguments are required: data"),
        (["d", "-l", "x"], "argument --learning-rate/-l: invalid float value: 'x'"),
        (["d", "--mode", "c"], "argument --mode: invalid choice: 'c' (choose from 'a', 'b')"),
        (["d", "--sizes"], "argument --sizes: expected at least one argument"),
        (["d", "e", "f"], "unrecognized arguments: f"),
    ],
)
def test_argparse_explains_mistakes(words, message, capsys):
    with pytest.raises(SystemExit) as caught:
        training_options().parse_args(words)
    assert caught.value.code == 2
    assert capsys.readouterr().err.endswith(f"train: error: {message}\n")


def test_argparse_help_and_subcommands():
    parser = argparse.ArgumentParser(prog="p")
    parser.add_argument("--n", help="a count")
    assert parser.format_help() == (
        "usage: p [-h] [--n N]\n\noptions:\n  -h, --help  show this help message and exit\n  --n N       a count\n"
    )
    parser.add_subparsers(dest="command").add_parser("fit").add_argument("--fast", action="store_true")
    assert vars(parser.parse_args(["--n", "1", "fit", "--fast"])) == dict(n="1", command="fit", fast=True)


def test_path_names():
    path = Path("/a//b/./c.tar.gz")
    assert (str(path), path.stem, path.suffixes, path.parts[:2]) == ("/a/b/c.tar.gz", "c.tar", [".tar", ".gz"], ("/", "a"))
    assert path.with_suffix(".x").relative_to("/a") == Path("b") / "c.tar.x"
    assert [str(parent) for parent in Path("a/b").parents] == ["a", "."]
    assert repr("a" / Path("b")) == "PosixPath('a/b')"


def test_paths_and_temporary_files():
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        (folder / "a/b").mkdir(parents=True)
        (folder / "a/b/x.txt").write_text("é")
        (folder / "y.txt").touch()
        assert sorted(path.name for path in folder.rglob("*.txt")) == ["x.txt", "y.txt"]
        assert next(folder.glob("*/b/x.txt")).read_bytes() == b"\xc3\xa9"
        with tempfile.NamedTemporaryFile("w+", dir=folder, suffix=".log") as file:
            file.write("a")
            file.seek(0)
            assert file.read() == "a" and os.path.exists(file.name)
        assert not os.path.exists(file.name)
    assert not folder.exists()


def test_subprocess(tmp_path):
    assert subprocess.check_output(["tr", "a", "b"], input="aa", text=True) == "bb"
    result = subprocess.run("pwd -P; echo $X >&2; exit 3", shell=True, capture_output=True, cwd=tmp_path, env={"X": "x"})
    assert (result.returncode, result.stdout, result.stderr) == (3, f"{tmp_path}\n".encode(), b"x\n")
    with pytest.raises(FileNotFoundError):
        subprocess.call([tmp_path / "absent"])


def test_random_gives_cpythons_stream():
    source = random.Random(42)
    items = list(range(5))
    drawn = [source.random(), source.randint(1, 100), source.gauss(0, 1), source.shuffle(items), items]
    drawn += [source.sample(range(100), 2), source.sample("abc", 2), source.getrandbits(70), source.normalvariate(0, 1)]
    drawn += [source.choices("abc", [1, 2, 3], k=3), source.triangular(0, 2, 0.5), source.randrange(9, 0, -2)]
    assert drawn[:7] == [0.6394267984578837, 4, -0.039773455257050304, None, [4, 3, 2, 0, 1], [75, 54], ["a", "c"]]
    assert drawn[7:] == [262287575813600340314, 0.009437580815661357, ["b", "c", "c"], 0.46951104570680413, 1]
    state = source.getstate()
    first = source.random()
    source.setstate(state)
    assert source.random() == first


def test_datetime():
    start = datetime(2024, 2, 28, 23, 59, 30)
    end = start + timedelta(days=1, seconds=30.5)
    assert (str(end), repr(start)) == ("2024-03-01 00:00:00.500000", "datetime.datetime(2024, 2, 28, 23, 59, 30)")
    assert (str(end - start), str(start - end)) == ("1 day, 0:00:30.500000", "-2 days, 23:59:29.500000")
    assert f"{end:%Y%m%d-%H%M%S.%f}" == "20240301-000000.500000" and end.weekday() == 4 and start < end
    assert datetime.fromtimestamp(end.timestamp()) == end and end.date() == date(2024, 3, 1)
    with pytest.raises(ValueError):
        date(2023, 2, 29)
