import pytest


def test_passes():
    assert 1 + 1 == 2


def test_fails():
    assert 1 + 1 == 3


@pytest.mark.skip(reason="not today")
def test_skipped():
    raise RuntimeError
# ARGS: test -v
# ARGS: test -k "not fails"
