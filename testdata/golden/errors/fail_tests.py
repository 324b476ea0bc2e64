import pytest


def test_passes():
    assert 1 + 1 == 2


def test_fails():
    assert 1 + 1 == 3


@pytest.mark.skip(reason="not today")
def test_skipped():
    raise RuntimeError
# ARGS: test -v
# STDOUT: fail_tests.py::test_passes PASSED
# STDOUT: fail_tests.py::test_fails FAILED
# STDOUT: fail_tests.py::test_skipped SKIPPED
# STDOUT:
# STDOUT: __________________________ fail_tests.py::test_fails __________________________
# STDOUT: fail_tests.py:9:12: error: AssertionError
# STDOUT:     assert 1 + 1 == 3
# STDOUT:            ^~~~~~~~~~
# STDOUT:
# STDOUT: skipped fail_tests.py::test_skipped: not today
# STDOUT: FAILED fail_tests.py::test_fails - AssertionError
# STDOUT: 1 passed, 1 failed, 1 skipped
# EXIT: 1
# ARGS: test -k "not fails"
# STDOUT: fail_tests.py .s
# STDOUT: 1 passed, 0 failed, 1 skipped
