"""str, bytes, formatting and re. CPython 3.11 passes this file too."""

import fnmatch
import re
import textwrap

import pytest


def test_characters_not_bytes():
    s = "héllo wörld ✓"
    assert len(s) == 13
    assert s[1] == "é"
    assert s[::-1] == "✓ dlröw olléh"
    assert s[-3:] == "d ✓"
    assert s.find("w") == 6
    assert s.upper() == "HÉLLO WÖRLD ✓"
    assert s.center(16, "·") == "·héllo wörld ✓··"
    with pytest.raises(IndexError):
        s[20]
    assert ord("✓") == 10003
    assert chr(233) == "é"
    assert ascii(s) == "'h\\xe9llo w\\xf6rld \\u2713'"
    assert "ß".upper() == "SS"


def test_string_methods():
    assert " a  b ".split() == ["a", "b"]
    assert "a,b,,c".split(",", 2) == ["a", "b", ",c"]
    assert "a b c".rsplit(None, 1) == ["a b", "c"]
    assert "a\r\nb\n".splitlines(True) == ["a\r\n", "b\n"]
    assert "xxaxx".strip("x") == "a"
    assert "a=b=c".rpartition("=") == ("a=b", "=", "c")
    assert "aaa".replace("a", "bb", 2) == "bbbba"
    assert "ab".replace("", "-") == "-a-b-"
    assert "abc".startswith(("x", "ab")) is True
    assert "-5".zfill(4) == "-005"
    assert "it's a".title() == "It'S A"
    assert "banana".count("an") == 2
    with pytest.raises(ValueError):
        "a".index("b")
    assert "-".join(str(i) for i in range(3)) == "0-1-2"
    with pytest.raises(TypeError):
        "".join([1])
    assert "abc".translate(str.maketrans("ab", "xy", "c")) == "xy"
    with pytest.raises(TypeError):
        "a" + 1
    assert repr("a'b\n\x00") == '"a\'b\\n\\x00"'
    assert "a\tb".expandtabs(4) == "a   b"


def test_format_specs():
    assert (
        f"{3.14159:8.2f}|{42:<5d}|{'a':*^5}|{255:#06x}|{1234567:,}|{0.25:.1%}|{1e-7:g}|{12345.678:.3e}|{True}|{None!s:>5}"
        == "    3.14|42   |**a**|0x00ff|1,234,567|25.0%|1e-07|1.235e+04|True| None"
    )
    assert "{1}{0}{k[0]}{0.real}{{}}".format(1, 2, k=[3]) == "2131{}"
    assert "{:{}.{}f}".format(2.5, 6, 2) == "  2.50"
    with pytest.raises(ValueError):
        "{".format()
    with pytest.raises(KeyError):
        "{x}".format()
    with pytest.raises(ValueError):
        f"{'a':d}"
    with pytest.raises(TypeError):
        format([1], "5")
    assert "%5.1f|%-4d|%s|%r|%05d|%x|%%|%c" % (2.25, 3, None, "a", -4, 255, 65) == "  2.2|3   |None|'a'|-0004|ff|%|A"
    assert "%(a)s" % {"a": 1} == "1"
    with pytest.raises(TypeError):
        "%d" % "a"
    with pytest.raises(TypeError):
        "%d %d" % (1,)
    assert "%s" % [1] == "[1]"


def test_bytes_objects():
    assert "é".encode() == b"\xc3\xa9"
    assert b"\xc3\xa9".decode() == "é"
    with pytest.raises(UnicodeDecodeError):
        b"\xff".decode()
    assert b"a\xff".decode(errors="replace") == "a�"
    with pytest.raises(UnicodeEncodeError):
        "é".encode("ascii")
    assert b"\xef\xbb\xbfa".decode("utf-8-sig") == "a"
    assert "a✓😀".encode("utf-16").decode("utf-16") == "a✓😀"
    assert b"\x80".decode("cp1252") == "€"
    assert bytes(2) + bytes([65]) == b"\x00\x00A"
    assert list(b"ab") == [97, 98]
    assert b"a\xa0 b".split() == [b"a\xa0", b"b"]
    assert b"\xe9a".upper() == b"\xe9A"
    assert b"ab".hex() == "6162"
    assert bytes.fromhex("0a ff") == b"\n\xff"
    buffer = bytearray(b"ab")
    buffer += b"cd"
    buffer[0] = 65
    buffer.append(33)
    assert repr(buffer) == "bytearray(b'Abcd!')"
    assert bytes(buffer[1:3]) == b"bc"
    assert buffer.decode() == "Abcd!"
    assert (buffer == b"Abcd!") is True


def test_regular_expressions():
    found = re.search(r"(?P<word>\w+) (\d+)(x)?", "→ né 42")
    assert found.groups() == ("né", "42", None)
    assert found.span("word") == (2, 4)
    assert found.groupdict() == {"word": "né"}
    assert found.lastindex == 2
    with pytest.raises(IndexError):
        found[4]
    assert re.match("b", "ab") is None
    assert re.fullmatch("a|ab", "ab")[0] == "ab"
    assert re.findall(r"\d*", "a12b") == ["", "12", "", ""]
    assert re.findall(r"(a)(b)?", "aab") == [("a", ""), ("a", "b")]
    assert re.split(r"(,)\s*", "a, b,c") == ["a", ",", "b", ",", "c"]
    assert re.sub(r"(a)(b)", r"\2\g<1>\n", "abab", count=1) == "ba\nab"
    assert re.sub("x*", "-", "axb") == "-a--b-"
    assert re.subn("A", lambda m: m[0] * 2, "aa", flags=re.I) == ("aaaa", 2)
    assert re.findall(r"^a{,2}\Z", "b\naa", re.M) == ["aa"]
    assert re.escape("a.b c") == "a\\.b\\ c"
    with pytest.raises(re.error):
        re.compile("(")
    assert re.findall(rb"\xff.", b"\xffa") == [b"\xffa"]
    assert re.findall(r"[[\]]", "a[]") == ["[", "]"]


def test_patterns_and_indentation():
    assert fnmatch.filter(["a.py", "b.pyc", "c.py"], "[!c]*.py") == ["a.py"]
    assert textwrap.dedent("  a\n\n    b\n") == "a\n\n  b\n"
    assert textwrap.indent("a\n\nb", "> ") == "> a\n\n> b"


def test_national_encodings():
    assert "梯度".encode("gbk") == b"\xcc\xdd\xb6\xc8" and b"\x8c\xf9\x94z".decode("shift_jis") == "勾配"
    assert ("é" * 5000).encode("utf-32").decode("utf-32") == "é" * 5000
    assert "a梯b".encode("cp500", "replace") == b"\x81o\x82"
    with pytest.raises(LookupError):
        "a".encode("no-such")
