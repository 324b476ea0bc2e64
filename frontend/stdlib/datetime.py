"""Moments and durations, as logs and file names use them. Moments are naive: they have no time zone."""

import time as _time
from functools import total_ordering
from typing import Any, Self

_SECOND = 10**6
_DAY = 86400 * _SECOND
_EPOCH_ORDINAL = 719163


def _ratio(number: Any) -> tuple[int, int]:
    return (number, 1) if isinstance(number, int) else float(number).as_integer_ratio()


def _nearest(above: int, below: int) -> int:
    """The quotient, with ties to even."""
    quotient, rest = divmod(above, below)
    return quotient + (abs(2 * rest) + quotient % 2 > abs(below))


@total_ordering
class _Count:
    """Compared by its microseconds, with others of its kind."""

    _micros: int
    _names: tuple[str, ...] = ()

    def _is_like(self, other: object) -> bool:
        return isinstance(other, _Count) and other._names == self._names

    def __eq__(self, other: object) -> Any:
        return self._micros == other._micros if self._is_like(other) else NotImplemented

    def __lt__(self, other: object) -> Any:
        return self._micros < other._micros if self._is_like(other) else NotImplemented

    def __hash__(self) -> int:
        return hash(self._micros)


class timedelta(_Count):
    def __init__(
        self,
        days: float = 0,
        seconds: float = 0,
        microseconds: float = 0,
        milliseconds: float = 0,
        minutes: float = 0,
        hours: float = 0,
        weeks: float = 0,
    ) -> None:
        amounts = (microseconds, milliseconds, seconds, minutes, hours, days, weeks)
        total, scale = 0, 1
        for amount, unit in zip(amounts, (1, 1000, _SECOND, 60 * _SECOND, 3600 * _SECOND, _DAY, 7 * _DAY)):
            above, below = _ratio(amount)
            total, scale = total * below + above * unit * scale, scale * below
        self._micros = _nearest(total, scale)
        self.days, rest = divmod(self._micros, _DAY)
        self.seconds, self.microseconds = divmod(rest, _SECOND)

    def total_seconds(self) -> float:
        return self._micros / _SECOND

    def __bool__(self) -> bool:
        return self._micros != 0

    def __add__(self, other: Any) -> Any:
        return timedelta(0, 0, self._micros + other._micros) if isinstance(other, timedelta) else NotImplemented

    def __sub__(self, other: Any) -> Any:
        return self + -other if isinstance(other, timedelta) else NotImplemented

    def __neg__(self) -> "timedelta":
        return self * -1

    def __abs__(self) -> "timedelta":
        return timedelta(0, 0, abs(self._micros))

    def __mul__(self, factor: float) -> "timedelta":
        above, below = _ratio(factor)
        return timedelta(0, 0, _nearest(self._micros * above, below))

    __rmul__ = __mul__

    def __truediv__(self, other: Any) -> Any:
        if isinstance(other, timedelta):
            return self._micros / other._micros
        above, below = _ratio(other)
        return timedelta(0, 0, _nearest(self._micros * below, above))

    def __floordiv__(self, other: Any) -> Any:
        return self._micros // other._micros if isinstance(other, timedelta) else timedelta(0, 0, self._micros // other)

    def __str__(self) -> str:
        days = f"{self.days} day{'s' * (abs(self.days) != 1)}, " if self.days else ""
        fraction = f".{self.microseconds:06}" if self.microseconds else ""
        return f"{days}{self.seconds // 3600}:{self.seconds // 60 % 60:02}:{self.seconds % 60:02}{fraction}"

    def __repr__(self) -> str:
        fields = [
            f"{name}={getattr(self, name)}" for name in ("days", "seconds", "microseconds") if getattr(self, name)
        ]
        return f"datetime.timedelta({', '.join(fields) or 0})"


def _days_since_epoch(year: int, month: int, day: int) -> int:
    """Years are counted from March, which puts the leap day last."""
    year, month = divmod(year * 12 + month - 3, 12)
    return year * 365 + year // 4 - year // 100 + year // 400 + (153 * month + 2) // 5 + day - 719469


class date(_Count):
    _names = ("year", "month", "day")

    def __init__(self, year: int, month: int, day: int) -> None:
        if not 1 <= year <= 9999:
            raise ValueError(f"year {year} is out of range")
        if not 1 <= month <= 12:
            raise ValueError("month must be in 1..12")
        if day < 1 or _days_since_epoch(year, month, day) >= _days_since_epoch(year, month + 1, 1):
            raise ValueError("day is out of range for month")
        self.year, self.month, self.day, self._micros = year, month, day, _days_since_epoch(year, month, day) * _DAY

    @classmethod
    def _from_fields(cls, fields: tuple[int, ...], microsecond: int) -> Self:
        return cls(*(*fields[:6], microsecond)[: len(cls._names)])

    @classmethod
    def fromtimestamp(cls, timestamp: float) -> Self:
        seconds, microsecond = divmod(round(timestamp * _SECOND), _SECOND)
        return cls._from_fields(_time.localtime(seconds), microsecond)

    @classmethod
    def today(cls) -> Self:
        return cls.fromtimestamp(_time.time())

    def replace(self, **fields: int) -> Self:
        return type(self)(**{name: getattr(self, name) for name in self._names} | fields)

    def toordinal(self) -> int:
        return self._micros // _DAY + _EPOCH_ORDINAL

    def weekday(self) -> int:
        return (self.toordinal() - 1) % 7

    def timetuple(self) -> _time.struct_time:
        return _time.struct_time((*_time.gmtime(self._micros // _SECOND)[:8], -1))

    def strftime(self, format: str) -> str:
        fraction = f"{self._micros % _SECOND:06}"
        parts = [part.replace("%f", fraction).replace("%z", "").replace("%Z", "") for part in format.split("%%")]
        return _time.strftime("%%".join(parts), self.timetuple())

    def isoformat(self) -> str:
        return f"{self.year:04}-{self.month:02}-{self.day:02}"

    def __add__(self, other: Any) -> Any:
        if not isinstance(other, timedelta):
            return NotImplemented
        seconds, microsecond = divmod(self._micros + other._micros, _SECOND)
        return self._from_fields(_time.gmtime(seconds), microsecond)

    __radd__ = __add__

    def __sub__(self, other: Any) -> Any:
        if isinstance(other, timedelta):
            return self + (-other if isinstance(self, datetime) else timedelta(-other.days))
        return timedelta(0, 0, self._micros - other._micros) if self._is_like(other) else NotImplemented

    def __format__(self, spec: str) -> str:
        return self.strftime(spec) if spec else str(self)

    def __str__(self) -> str:
        return self.isoformat().replace("T", " ")

    def __repr__(self) -> str:
        fields = [getattr(self, name) for name in self._names]
        while len(fields) > 5 and not fields[-1]:
            fields.pop()
        return f"datetime.{type(self).__name__}{tuple(fields)}"


class datetime(date):
    _names = (*date._names, "hour", "minute", "second", "microsecond")

    def __init__(
        self, year: int, month: int, day: int, hour: int = 0, minute: int = 0, second: int = 0, microsecond: int = 0
    ) -> None:
        super().__init__(year, month, day)
        for name, value, limit in zip(self._names[3:], (hour, minute, second, microsecond), (24, 60, 60, _SECOND)):
            if not 0 <= value < limit:
                raise ValueError(f"{name} must be in 0..{limit - 1}")
            setattr(self, name, value)
        self._micros += ((hour * 60 + minute) * 60 + second) * _SECOND + microsecond

    @classmethod
    def now(cls) -> Self:
        return cls.today()

    @classmethod
    def utcnow(cls) -> Self:
        return cls(1970, 1, 1) + timedelta(seconds=_time.time())

    def date(self) -> date:
        return date(self.year, self.month, self.day)

    def timestamp(self) -> float:
        return _time.mktime(self.timetuple()) + self.microsecond / _SECOND

    def isoformat(self, sep: str = "T", timespec: str = "auto") -> str:
        widths = {"hours": 2, "minutes": 5, "seconds": 8, "milliseconds": 12, "microseconds": 15}
        width = (15 if self.microsecond else 8) if timespec == "auto" else widths[timespec]
        return super().isoformat() + sep + self.strftime("%H:%M:%S.%f")[:width]
