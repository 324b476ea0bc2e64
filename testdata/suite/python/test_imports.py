import importlib
import sys

import pytest


@pytest.fixture
def write(tmp_path):
    before = set(sys.modules)
    sys.path.insert(0, str(tmp_path))

    def write_file(name, text=""):
        path = tmp_path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text)
        importlib.invalidate_caches()

    yield write_file
    sys.path.remove(str(tmp_path))
    for name in set(sys.modules) - before:
        if name.startswith("own_"):
            del sys.modules[name]


def test_packages_and_relative_imports(write):
    write("own_package/__init__.py", "from .inner.leaf import value")
    write("own_package/base.py", "start = 40")
    write("own_package/inner/leaf.py", "from .. import base\nvalue = base.start + 2")
    import own_package.inner.leaf as leaf
    import own_package

    assert (own_package.value, own_package.inner.leaf, leaf.__package__) == (42, leaf, "own_package.inner")


def test_a_module_runs_once_even_in_a_cycle(write):
    write("own_first.py", "runs = [1]\nimport own_second")
    write("own_second.py", "import own_first\nown_first.runs.append(2)")
    import own_first
    import own_second

    assert own_second.own_first.runs == [1, 2]


def test_star_imports(write):
    write("own_open.py", "a = 1\n_b = 2")
    write("own_listed.py", "__all__ = ['_c']\n_c = 3\nd = 4")
    write("own_user.py", "from own_open import *\nfrom own_listed import *\nfrom operator import *")
    import own_user

    assert [hasattr(own_user, name) for name in ("a", "_b", "_c", "d", "add")] == [True, False, True, False, True]


def test_a_module_that_fails_is_forgotten(write):
    write("own_failing.py", "raise KeyError")
    with pytest.raises(KeyError):
        import own_failing
    assert "own_failing" not in sys.modules


def test_import_errors(write):
    write("own_plain.py")
    write("own_relative.py", "from . import x")
    write("own_broken.py", "x = 1\ny = (")
    with pytest.raises(ModuleNotFoundError, match="No module named 'own_absent'") as caught:
        import own_absent.child
    assert caught.value.name == "own_absent"
    with pytest.raises(ModuleNotFoundError, match="'own_plain' is not a package"):
        import own_plain.child
    with pytest.raises(ImportError, match="cannot import name 'x' from 'own_plain'"):
        from own_plain import x
    with pytest.raises(ImportError, match="no known parent package"):
        import own_relative
    with pytest.raises(SyntaxError) as caught:
        import own_broken
    assert caught.value.lineno == 2
