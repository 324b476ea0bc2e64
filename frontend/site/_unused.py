"""Accounts for the arguments that a library function accepts and does not use.

Each of them is either a hint or refused, so that none is dropped in silence. The linter rejects any other.
"""


def hints(*arguments: object) -> None:
    """Names arguments that cannot change a result, such as a number of workers or a choice of algorithm."""


def refuse(function: str, /, **unsupported: object) -> None:
    """Raises for the first of these that is neither None nor False.

    Pass the argument itself if its default is one of those, and else the test for what msc cannot honour:

        refuse("load", key=key, mode=mode != "r")
    """
    for name, value in unsupported.items():
        if value is not None and value is not False:
            raise NotImplementedError(f"msc does not implement this value of the argument '{name}' of {function}")
