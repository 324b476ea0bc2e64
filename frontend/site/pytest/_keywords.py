"""The expressions of `-k`: words that match part of a name, joined by and, or, not and brackets."""

from pytest._outcomes import UsageError


class KeywordExpression:
    def __init__(self, text: str) -> None:
        self._text = text
        self._tokens = text.replace("(", " ( ").replace(")", " ) ").split()
        self.matches([])  # Reports a malformed expression before any test runs.

    def matches(self, names: list[str]) -> bool:
        if not self._tokens:
            return True
        self._names = [name.lower() for name in names]
        self._rest = self._tokens[::-1]
        result = self._disjunction()
        if self._rest:
            raise self._error("'and' or 'or'")
        return result

    def _accept(self, token: str) -> bool:
        return self._rest[-1:] == [token] and bool(self._rest.pop())

    def _disjunction(self) -> bool:
        result = self._conjunction()
        while self._accept("or"):
            result |= self._conjunction()
        return result

    def _conjunction(self) -> bool:
        result = self._operand()
        while self._accept("and"):
            result &= self._operand()
        return result

    def _operand(self) -> bool:
        if self._accept("not"):
            return not self._operand()
        if self._accept("("):
            result = self._disjunction()
            if not self._accept(")"):
                raise self._error("')'")
            return result
        if not self._rest or self._rest[-1] in ("and", "or", ")"):
            raise self._error("a word")
        word = self._rest.pop().lower()
        return any(word in name for name in self._names)

    def _error(self, expected: str) -> UsageError:
        return UsageError(f"wrong expression passed to -k: {self._text!r}: expected {expected}")
