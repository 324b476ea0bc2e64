"""Delimited text."""

from collections.abc import Iterable
from numbers import Number
from typing import Any

import _csv

QUOTE_MINIMAL, QUOTE_ALL, QUOTE_NONNUMERIC, QUOTE_NONE = range(4)


class Error(Exception):
    pass


class Dialect:
    delimiter, quotechar, escapechar, lineterminator = ",", '"', None, "\r\n"
    doublequote, skipinitialspace, strict, quoting = True, False, False, QUOTE_MINIMAL


class excel(Dialect):
    pass


class excel_tab(Dialect):
    delimiter = "\t"


class unix_dialect(Dialect):
    lineterminator, quoting = "\n", QUOTE_ALL


_dialects: dict[str, Any] = {"excel": excel, "excel-tab": excel_tab, "unix": unix_dialect}


def _settle(dialect: Any, options: dict[str, Any]) -> Dialect:
    if isinstance(dialect, str) and dialect not in _dialects:
        raise Error("unknown dialect")
    base, settled = _dialects.get(dialect, dialect), Dialect()
    for name in [name for name in vars(Dialect) if not name.startswith("_")]:
        setattr(settled, name, options.pop(name, getattr(base, name)))
    if options:
        raise TypeError(f"{next(iter(options))!r} is an invalid keyword argument for this function")
    if not isinstance(settled.delimiter, str) or len(settled.delimiter) != 1:
        raise TypeError('"delimiter" must be a 1-character string')
    return settled


def register_dialect(name: str, dialect: Any = "excel", **options: Any) -> None:
    _dialects[name] = _settle(dialect, options)


class reader:
    def __init__(self, lines: Iterable[str], dialect: Any = "excel", **options: Any) -> None:
        self._lines, self.dialect, self.line_num = iter(lines), _settle(dialect, options), 0
        self._quote = None if self.dialect.quoting == QUOTE_NONE else self.dialect.quotechar

    def __iter__(self) -> "reader":
        return self

    def _next_line(self) -> str | None:
        line = next(self._lines, None)
        if line is not None and not isinstance(line, str):
            raise Error(f"iterator should return strings, not {type(line).__name__} (open the file in text mode)")
        self.line_num += line is not None
        return line

    def __next__(self) -> list[Any]:
        line, dialect = self._next_line(), self.dialect
        if line is None:
            raise StopIteration
        return _csv.split_row(
            line, self._next_line, dialect.delimiter, self._quote, dialect.escapechar, dialect.doublequote,
            dialect.skipinitialspace, dialect.strict, dialect.quoting == QUOTE_NONNUMERIC,
        )  # fmt: skip


class writer:
    def __init__(self, file: Any, dialect: Any = "excel", **options: Any) -> None:
        self._file, self.dialect = file, _settle(dialect, options)

    def _escaped(self, character: str) -> str:
        if not self.dialect.escapechar:
            raise Error("need to escape, but no escapechar set")
        return self.dialect.escapechar + character

    def _field(self, value: Any, is_alone: bool) -> str:
        dialect, quote = self.dialect, self.dialect.quotechar
        text = "" if value is None else str(value)
        separators = (dialect.delimiter, "\r", "\n", *dialect.lineterminator)
        if dialect.escapechar:
            text = text.replace(dialect.escapechar, dialect.escapechar * 2)
        if dialect.quoting == QUOTE_NONE or not quote:
            if is_alone and not text:
                raise Error("single empty field record must be quoted")
            return "".join([self._escaped(c) if c in (*separators, quote) else c for c in text])
        needs_quotes = any([c in text for c in separators]) or (is_alone and not text)
        if quote in text:
            text = text.replace(quote, quote * 2 if dialect.doublequote else self._escaped(quote))
            needs_quotes |= dialect.doublequote
        if dialect.quoting == QUOTE_ALL or (dialect.quoting == QUOTE_NONNUMERIC and not isinstance(value, Number)):
            needs_quotes = True
        return quote + text + quote if needs_quotes else text

    def writerow(self, row: Iterable[Any]) -> Any:
        values = list(row)
        fields = [self._field(value, len(values) == 1) for value in values]
        return self._file.write(self.dialect.delimiter.join(fields) + self.dialect.lineterminator)

    def writerows(self, rows: Iterable[Iterable[Any]]) -> None:
        for row in rows:
            self.writerow(row)


class DictReader:
    def __init__(
        self, f: Any, fieldnames: Any = None, restkey: Any = None, restval: Any = None, *args: Any, **options: Any
    ) -> None:
        self.reader, self.restkey, self.restval = reader(f, *args, **options), restkey, restval
        self._fieldnames = fieldnames

    @property
    def fieldnames(self) -> Any:
        if self._fieldnames is None:
            self._fieldnames = next(self.reader, None)
        return self._fieldnames

    @fieldnames.setter
    def fieldnames(self, names: Any) -> None:
        self._fieldnames = names

    @property
    def line_num(self) -> int:
        return self.reader.line_num

    def __iter__(self) -> "DictReader":
        return self

    def __next__(self) -> dict[Any, Any]:
        count = len(self.fieldnames or ())
        while not (row := next(self.reader)):
            pass
        record = dict(zip(self.fieldnames, row + [self.restval] * (count - len(row))))
        if len(row) > count:
            record[self.restkey] = row[count:]
        return record


class DictWriter:
    def __init__(
        self, f: Any, fieldnames: Any, restval: Any = "", extrasaction: str = "raise", *args: Any, **options: Any
    ) -> None:
        self.fieldnames, self.restval, self.extrasaction = list(fieldnames), restval, extrasaction
        self.writer = writer(f, *args, **options)

    def writeheader(self) -> Any:
        return self.writer.writerow(self.fieldnames)

    def writerow(self, rowdict: dict[Any, Any]) -> Any:
        extra = [repr(key) for key in rowdict if key not in self.fieldnames]
        if extra and self.extrasaction == "raise":
            raise ValueError("dict contains fields not in fieldnames: " + ", ".join(extra))
        return self.writer.writerow([rowdict.get(name, self.restval) for name in self.fieldnames])

    def writerows(self, rowdicts: Iterable[dict[Any, Any]]) -> None:
        for rowdict in rowdicts:
            self.writerow(rowdict)
