"""Tables in text: `loadtxt`, `genfromtxt` and `savetxt`."""

import io
import warnings
from functools import partial

import numpy as np

PEOPLE = "name,age,height\nAna,31,1.72\nBø,45,1.81\nCy,,1.6\n"
PERSON = [("name", "U5"), ("age", int), ("height", float)]
GAPS = "a,b,c\n1,,x\nN/A,2.5,\n3,-999,z\n"
QUOTED = '"a, ""b""",1\n"two\nlines",2\nplain "q",3 # note\n"#",4\n"x"y,5\n'


def shown(read, text, *args, **options):
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")
        return repr(read(io.StringIO(text), *args, **options))


load, gen = partial(shown, np.loadtxt), partial(shown, np.genfromtxt)


def csv(text, **options):
    return gen(text, **{"delimiter": ",", "dtype": None, "encoding": "utf-8", **options})


def saved(x, **options):
    np.savetxt(stream := io.StringIO(), x, **options)
    return stream.getvalue()


def in_two_reads(read, **options):
    stream = io.StringIO("1 2\n\n3 4\n5 6 7\n")
    return read(stream, max_rows=2, **options), stream.read()


CASES = [
    lambda: [load(text) for text in ("1 2\n3 4", " 1\t 2 \r\n", "1\n2\n", "7", "", "# c\n", "+1 -.5 1e3 inf -Infinity NaN 1e999 5.", "1\xa02")],
    lambda: [load(text, ndmin=n) for text in ("1 2", "1\n2", "1", "") for n in (1, 2)],
    lambda: [load("1 0\n3 4", dtype) for dtype in (int, np.uint8, np.float32, bool, complex, str, bytes, object, "U1", "f2")],
    lambda: [load("1.0 2e1", int), load("18446744073709551615", np.uint64), load("(1+2j) 3j 1+-2j", complex)],
    lambda: load("1 x"),
    lambda: load("1,,2", delimiter=","),
    lambda: load("1 2\n3"),
    lambda: load("1 2\n3", usecols=1),
    lambda: [load("1 2 3\n4 5", usecols=columns) for columns in (0, -1, [1, 0], (0, 0), range(2), np.array([1]), np.int64(1))],
    lambda: [load("1 2 // x\n% y\n3 4", comments=["//", "%"]), load("#a b", str, comments=None), load("1;2!3", delimiter=b";", comments=b"!")],
    lambda: load("1,2", delimiter=",", comments=","),
    lambda: [load("x\n\n1\n# c\n2\n3", skiprows=2, max_rows=2), load("1", max_rows=0), load("1", skiprows=5)],
    lambda: in_two_reads(np.loadtxt),
    lambda: in_two_reads(np.genfromtxt),
    lambda: [load(PEOPLE, str, delimiter=","), load(PEOPLE, "S", delimiter=",", usecols=0), load(" a , b ", str, delimiter=",")],
    lambda: [load(PEOPLE, PERSON, delimiter=",", skiprows=1, max_rows=n, unpack=unpack) for n in (1, 2) for unpack in (False, True)],
    lambda: load(PEOPLE, {"names": ("h", "n"), "formats": ("f4", "S2")}, delimiter=",", skiprows=1, usecols=(2, 0)),
    lambda: [load("1 2 3 4 a\n5 6 7 8 b", dtype) for dtype in ([("v", float, (2, 2)), ("s", "U1")], [("p", "i1,i2", 2), ("s", object)])],
    lambda: load("1 2 3", "f8,f8"),
    lambda: load("1 2 3", "f8,f8", usecols=[0]),
    lambda: [load("1 2\n3 4", unpack=True), load("", "f8,i4"), load("", usecols=(0, 1), unpack=True), load("1 2", "f8,i4", ndmin=2)],
    lambda: [load(QUOTED, dtype, delimiter=",", quotechar='"') for dtype in (str, "U9,i1")],
    lambda: [load("'a b' 1\n'' 2", str, quotechar="'"), load('"1"\t"2"', delimiter="\t", quotechar='"'), load('a,"b', str, delimiter=",", quotechar='"')],
    lambda: [load("5% 1\n6% 2", converters={0: lambda s: s.strip(b"%")}), load("1,5 2", converters=lambda s: float(s.replace(",", ".")), encoding=None)],
    lambda: [load("1 ab c", converters={-1: len, 1: len}), load("1 ab c", converters={1: len}, usecols=(1, 0)), load("a b", str, converters={0: bytes.upper})],
    lambda: load("1,\n,2", delimiter=",", converters=lambda s: float(s or "nan")),
    lambda: load("1 2", converters={2: float}),
    lambda: load("a", converters={0: lambda s: {}[s]}),
    lambda: [repr(np.loadtxt(lines)) for lines in (["1 2", "", "3 4"], [b"1 2\n"], (line for line in ["1", "2"]), io.BytesIO(b"1 2\n3 4"))],
    lambda: [repr(np.loadtxt(io.BytesIO("é".encode()), *each)) for each in ([str], [bytes])] + [repr(np.loadtxt(["é".encode()], str, encoding="utf-8"))],
    lambda: [gen(text) for text in ("1 2\n3 x", "1\n2", "7", "", "1 2 # c\n\n3 4")] + [gen("1 2", ndmin=2), gen("1\n2", ndmin=2), gen("1", ndmin=1)],
    lambda: [gen("1,,x,2.5,True", dtype, delimiter=",") for dtype in (int, "i4", "u1", bool, complex, str, bytes, "U2", object, "f4")],
    lambda: [gen("1::2", delimiter="::"), gen("1\t\t3\n\t\t", delimiter="\t"), gen(" 1 2 ", delimiter=" "), gen("1,2,\n3,4,", delimiter=",")],
    lambda: [gen("  1  2  3\n 45 67890", delimiter=3), gen("123456\n  1 2", delimiter=(3, 2, 1)), csv("éa1.5\nbb2.5", delimiter=[2, 3])],
    lambda: [csv(PEOPLE, names=True), csv(PEOPLE, skip_header=1), csv(PEOPLE), csv(PEOPLE, names=True, dtype=float), csv(PEOPLE, names=True, encoding="bytes")],
    lambda: [csv(text) for text in ("1,2\n3,4", "1,2.5", "true,FALSE\nFalse,", "1,1+2j", "a,bc", ",1\n,2", "1\n2.5", "1\nx", "99999999999999999999,1", "1, a\n2, b")],
    lambda: [csv("Ω,1", encoding="bytes"), csv("a,bc", encoding="bytes"), csv("1, a , true", autostrip=True), csv("a, b", dtype=str, autostrip=True)],
    lambda: [csv("a b,a b,c-d (m),,print,\"q\",é\n1,2,3,4,5,6,7", names=True, **options) for options in ({}, {"case_sensitive": False}, {"deletechars": "", "replace_space": ""}, {"excludelist": ["cd_m"], "defaultfmt": "v%02i"})],
    lambda: [csv("\n# x, y\n1,2\n3,4", names=True), gen("#x y\n1 2", names=True), gen("title\n#\nX Y\n1 2", names=True, skip_header=1, case_sensitive="lower")],
    lambda: [csv("1,2,3", names=names) for names in ("a, b, c", ["a", "b", "c", "d"], ("a", "", "c"))] + [gen("1 2", names="a,b"), gen("1 2", int, names=["a", "b"])],
    lambda: [gen("1 2 x", dtype, **options) for dtype in ("i4,f8,U2", (int, float, "U2"), ["i1", "f4", "S1"]) for options in ({}, {"names": "a,b"}, {"defaultfmt": "c%i"})],
    lambda: [csv(PEOPLE, dtype=PERSON, skip_header=1), csv(PEOPLE, dtype="U3,i2,f4", names=True), gen("1 2 3", [("a b", int), ("v", float, 2)])],
    lambda: [csv(PEOPLE, names=True, usecols=columns) for columns in (("height", "name"), "age", "name, age", (0, -1), 2, [1])],
    lambda: [csv(PEOPLE, skip_header=1, usecols=(0, 2), **options) for options in ({"names": "n,h"}, {"names": "n,a,h"}, {"dtype": PERSON}, {"dtype": "U2,f4"})],
    lambda: csv(PEOPLE, names=True, usecols=["weight"]),
    lambda: [csv(GAPS, names=True, **options) for options in ({}, {"missing_values": "N/A"}, {"missing_values": {"a": "N/A"}, "filling_values": {"a": 0, 1: 7.5}})],
    lambda: [csv(GAPS, skip_header=1, dtype=float, filling_values=filling) for filling in (0, -1.5, (1, 2, 3), {0: 5, -1: 6}, [9])],
    lambda: [csv(GAPS, skip_header=1, missing_values=["N/A", -999], filling_values=0), csv(GAPS, dtype=int, usecols=(1,), skip_header=1, filling_values={1: 4})],
    lambda: csv("1,N/A,", dtype=float, loose=False, missing_values="N/A"),
    lambda: csv("1,x", dtype=float, loose=False),
    lambda: [csv("1,2%\n3,4%", converters={1: lambda s: float(s[:-1]) / 100}, **options) for options in ({}, {"dtype": float}, {"usecols": 1})],
    lambda: [csv(PEOPLE, names=True, converters={"name": str.upper, "age": lambda s: int(s or 0)}), gen("a 1", converters={0: lambda s: s == b"a"}), gen("x 1", converters={0: float})],
    lambda: [gen("1 2\n3 4\n\nthe end of it\n", skip_footer=n) for n in (1, 2, 3)] + [gen("1\n2\n3", max_rows=2), gen("1\n2\n3", skip_header=1, skip_footer=1)],
    lambda: gen("1 2\n3\n4 5"),
    lambda: [gen("1 2\n3\n4 5\n6 7 8", invalid_raise=False), gen("1 2\n3 4 5", usecols=(0, 1))],
    lambda: [gen("1 2\n3 4", unpack=True), csv(PEOPLE, names=True, unpack=True), csv("a\n1\n2", names=True, unpack=True)],
    lambda: [csv("a,b\n", names=True, dtype=float), csv("a,b\n1,2", names=True), csv("a,b\n1,2", names=True, ndmin=1)],
    lambda: gen("1", max_rows=1, skip_footer=1),
    lambda: [saved(np.array([["a", "bc"]]), fmt="%s", delimiter=","), saved(["a", "b"], fmt="%3s"), saved(np.array([[1, "a"]], object), fmt="%d %s")],
    lambda: [saved(np.array([("Bø", 4, 0.1)], PERSON), fmt=fmt) for fmt in ("%s", ["%s", "%d", "%.2f"], "%s;%03d;%g")],
    lambda: [saved(np.array([(0.1, 2)], "f4,i4"), fmt=fmt) for fmt in ("%s", "%.3e")] + [saved(np.zeros((0, 2))), saved([[True, False]], fmt="%d")],
    lambda: saved(["a"]),
]  # fmt: skip
