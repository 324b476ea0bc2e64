"""The part of pytest that tests use, and the runner behind `msc test`."""

from pytest._approx import approx
from pytest._capture import CaptureFixture
from pytest._fixtures import FixtureRequest, fixture
from pytest._marks import Mark, MarkDecorator, mark, param
from pytest._monkeypatch import MonkeyPatch
from pytest._outcomes import exit, fail, importorskip, skip, xfail
from pytest._raises import ExceptionInfo, raises, warns
from pytest._session import main, run
