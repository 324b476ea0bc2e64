"""json, csv and struct. CPython 3.11 passes this file too."""

import csv
import io
import json
import math
import struct

import pytest


def test_json_reads_every_kind_of_value():
    text = ' {"a": [1, -2.5e1, true, null], "\\u00e9\\ud83d\\ude00\\n": {}, "big": 123456789012345678901234567890} '
    assert json.loads(text) == {"a": [1, -25.0, True, None], "é😀\n": {}, "big": 123456789012345678901234567890}
    assert math.isnan(json.loads("NaN")) and json.loads(b"-Infinity") == -math.inf
    assert json.loads('{"a": {"b": 1}}', object_hook=len) == 1


@pytest.mark.parametrize(
    "text, message",
    [
        ("", "Expecting value: line 1 column 1 (char 0)"),
        ('{"é": 1,\n}', "Expecting property name enclosed in double quotes: line 2 column 1 (char 9)"),
        ("[1 2]", "Expecting ',' delimiter: line 1 column 4 (char 3)"),
        ('"abc', "Unterminated string starting at: line 1 column 1 (char 0)"),
        ("1.", "Extra data: line 1 column 2 (char 1)"),
    ],
)
def test_json_names_the_place_of_a_fault(text, message):
    with pytest.raises(json.JSONDecodeError) as caught:
        json.loads(text)
    assert str(caught.value) == message


def test_json_refuses_bottomless_nesting():
    with pytest.raises(RecursionError):
        json.loads("[" * 3_000_000)


def test_json_writes():
    assert json.dumps({"é😀": (1, 2.0, None), 3: math.inf}) == '{"\\u00e9\\ud83d\\ude00": [1, 2.0, null], "3": Infinity}'
    assert json.dumps({"b": [], "a": ["é"]}, indent=1, sort_keys=True, ensure_ascii=False) == (
        '{\n "a": [\n  "é"\n ],\n "b": []\n}'
    )
    assert json.dumps({1}, default=list) == "[1]"
    with pytest.raises(TypeError, match="set is not JSON serializable"):
        json.dumps({1})
    loop = []
    loop.append(loop)
    with pytest.raises(ValueError):
        json.dumps(loop)


def test_csv_reads_quotes_and_blank_lines():
    text = 'a,"b,""c""",\r\n\r\n"two\nlines",x"y, z\n'
    assert list(csv.reader(io.StringIO(text))) == [["a", 'b,"c"', ""], [], ["two\nlines", 'x"y', " z"]]
    assert list(csv.reader(['1; "a"'], delimiter=";", skipinitialspace=True, quoting=csv.QUOTE_NONNUMERIC)) == [[1, "a"]]
    assert list(csv.DictReader(["a,b", "", "1", "1,2,3"])) == [{"a": "1", "b": None}, {"a": "1", "b": "2", None: ["3"]}]


def test_csv_writes():
    file = io.StringIO()
    csv.writer(file).writerows([[1, None, 'a"b', "c,d"], [""]])
    table = csv.DictWriter(file, ["x", "y"], lineterminator="\n")
    table.writeheader()
    table.writerow({"y": 0.5})
    assert file.getvalue() == '1,,"a""b","c,d"\r\n""\r\nx,y\n,0.5\n'


def test_struct():
    data = struct.pack(">Hx2b3s?ef", 258, -1, 2, b"ab", 7, 1.5, 0.25)
    assert data.hex() == "010200ff02616200013e003e800000"
    assert struct.unpack(">Hx2b3s?ef", data) == (258, -1, 2, b"ab\0", True, 1.5, 0.25)
    assert struct.calcsize("bq") == 16 and struct.calcsize("<bl") == 5
    assert struct.unpack_from("<Q", b"\0" + b"\xff" * 8, 1) == (2**64 - 1,)
    for wrong in (lambda: struct.pack("B", 256), lambda: struct.unpack("<I", b"abc"), lambda: struct.pack("i", 1.0)):
        with pytest.raises(struct.error):
            wrong()


def test_unicodedata():
    import unicodedata

    parts = unicodedata.normalize("NFD", "caf\u00e9\0!")
    assert [unicodedata.category(c) for c in parts] == ["Ll", "Ll", "Ll", "Ll", "Mn", "Cc", "Po"]
    assert unicodedata.combining(parts[4]) == 230
    assert [unicodedata.normalize(form, "e\u0301\ufb01") for form in ("NFC", "NFKC")] == ["\u00e9\ufb01", "\u00e9fi"]
    assert unicodedata.normalize("NFC", "") == ""
