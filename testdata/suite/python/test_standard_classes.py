"""dataclasses, enum, abc, typing, inspect, contextlib, warnings and logging. CPython 3.11 passes this file too."""

import abc
import contextlib
import dataclasses
import enum
import inspect
import io
import logging
import typing
import warnings

import pytest


@dataclasses.dataclass(order=True)
class Config:
    width: int
    layers: list = dataclasses.field(default_factory=list)
    rate: float = 0.1
    limit: typing.ClassVar[int] = 3


@dataclasses.dataclass(frozen=True)
class Key:
    name: str


class Color(enum.Enum):
    RED = enum.auto()
    GREEN = enum.auto()
    CRIMSON = 1


class Level(enum.IntEnum):
    LOW = 1


class Mode(str, enum.Enum):
    FAST = "fast"


class Access(enum.Flag):
    READ = enum.auto()
    WRITE = enum.auto()


def test_dataclasses():
    assert repr(Config(2)) == "Config(width=2, layers=[], rate=0.1)"
    assert (Config(1) < Config(2)) is True
    assert (Config(1) == Config(width=1)) is True
    with pytest.raises(TypeError):
        Config()
    with pytest.raises(TypeError):
        Config(1, depth=2)
    assert dataclasses.asdict(Config(1, [Key("a")])) == {"width": 1, "layers": [{"name": "a"}], "rate": 0.1}
    assert repr(dataclasses.replace(Config(1), rate=1.0)) == "Config(width=1, layers=[], rate=1.0)"
    assert {Key("a"): 1}[Key("a")] == 1
    with pytest.raises(dataclasses.FrozenInstanceError):
        setattr(Key("a"), "name", "b")
    with pytest.raises(TypeError):
        hash(Config(1))


def test_enumerations():
    assert repr(list(Color)) == "[<Color.RED: 1>, <Color.GREEN: 2>]"
    assert Color(2).name == "GREEN"
    assert (Color["CRIMSON"] is Color.RED) is True
    with pytest.raises(ValueError):
        Color(9)
    assert f"{Color.RED} {Level.LOW} {Mode.FAST}" == "Color.RED 1 Mode.FAST"
    assert Level.LOW + 1 == 2
    assert repr(Level.LOW) == "<Level.LOW: 1>"
    assert (Mode("fast") == "fast") is True
    assert len(Color) == 2
    assert repr(Access.READ | Access.WRITE) == "<Access.READ|WRITE: 3>"
    assert (Access.READ in Access.READ | Access.WRITE) is True
    assert {Color.RED: 1}[Color(1)] == 1


def test_abstract_classes():
    class Shape(abc.ABC):
        @abc.abstractmethod
        def area(self): ...

    class Square(Shape):
        def area(self):
            return 4

    Shape.register(int)
    with pytest.raises(TypeError):
        Shape()
    assert Square().area() == 4
    assert isinstance(1, Shape) is True
    assert isinstance(1, Square) is False


def test_typing_at_run_time():
    T = typing.TypeVar("T")

    class Box(typing.Generic[T]):
        pass

    class Pair(typing.NamedTuple):
        left: int
        right: int = 2

        def total(self):
            return self.left + self.right

    assert isinstance(Box[int](), Box) is True
    assert repr(Pair(1)) == "Pair(left=1, right=2)"
    assert Pair(1).total() == 3
    assert typing.cast(typing.Optional[typing.List[int]], 3) == 3
    assert isinstance(None, typing.Optional[int]) is True


def test_signatures():
    def function(a, /, b=1, *rest, c, d=2, **more):
        yield

    bound = inspect.signature(function).bind(0, 1, 2, c=3, e=4)
    assert str(inspect.signature(function)) == "(a, /, b=1, *rest, c, d=2, **more)"
    assert bound.args == (0, 1, 2)
    assert bound.kwargs == {"c": 3, "e": 4}
    with pytest.raises(TypeError):
        inspect.signature(function).bind(0)
    assert inspect.isgeneratorfunction(function) is True
    assert tuple(inspect.getfullargspec(function)) == (["a", "b"], "rest", "more", (1,), ["c", "d"], {"d": 2}, {})


def test_context_managers():
    events = []

    @contextlib.contextmanager
    def noted(name):
        events.append(name)
        try:
            yield name
        except KeyError:
            events.append("caught")
        finally:
            events.append("/" + name)

    with contextlib.ExitStack() as stack:
        stack.enter_context(noted("a"))
        stack.callback(events.append, "callback")
        raise KeyError
    with contextlib.suppress(ValueError), noted("b"):
        raise ValueError
    with contextlib.redirect_stdout(io.StringIO()) as output:
        print(1, "a", sep="-", end="!")
    assert events == ["a", "callback", "caught", "/a", "b", "/b"]
    assert output.getvalue() == "1-a!"


def test_warnings():
    with warnings.catch_warnings(record=True) as seen:
        warnings.simplefilter("always")
        warnings.filterwarnings("ignore", message="quiet")
        warnings.warn("quiet please")
        warnings.warn("old", DeprecationWarning)
    assert [(each.category.__name__, str(each.message)) for each in seen] == [("DeprecationWarning", "old")]


def test_logging():
    handler = logging.StreamHandler(io.StringIO())
    handler.setFormatter(logging.Formatter("%(levelname)s %(name)s %(message)s"))
    logging.getLogger("training").addHandler(handler)
    logging.getLogger("training").setLevel("INFO")
    logging.getLogger("training.step").debug("hidden")
    logging.getLogger("training.step").info("loss %.1f", 0.25)
    assert handler.stream.getvalue() == "INFO training.step loss 0.2\n"
