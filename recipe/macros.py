"""A shader's macros, and their expansion by the rules of C++, which GLSL takes over."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

from . import tokens
from .tokens import Token, refusal

MAX_NESTING = 100  # of calls inside the arguments of calls
# Work is counted in characters that are read as arguments or put in a macro's place.
_FREE_WORK = 1_000_000
_WORK_PER_CHARACTER = 4  # of the source, so that a long shader may use many macros
_WORK_OF_A_CALL = 8


@dataclass(frozen=True)
class _Macro:
    parameters: dict[str, int] | None  # each one's position. None if it takes no brackets
    body: Sequence[Token]


class _Stream:
    """Tokens, in front of which a macro's replacement is put to be read again."""

    def __init__(self, source: Iterable[Token], open_macros: set[str]) -> None:
        self._source = iter(source)
        self._open = open_macros
        self._ahead: list[Token | str] = []  # last first. A name marks where that macro ends

    def take(self) -> Token | None:
        while self._ahead and isinstance(self._ahead[-1], str):
            self._open.discard(str(self._ahead.pop()))
        token = self._ahead.pop() if self._ahead else next(self._source, None)
        if not isinstance(token, Token):
            return None
        return token._replace(spent=True) if token.text in self._open else token

    def skips(self, text: str) -> bool:
        """Takes the next token only if it is this one."""
        token = self.take()
        if token and token.text != text:
            self._ahead.append(token)
        return token is not None and token.text == text

    def insert(self, macro: str, replacement: list[Token]) -> None:
        self._open.add(macro)
        self._ahead += [macro, *reversed(replacement)]


class Macros:
    def __init__(self) -> None:
        self._macros: dict[str, _Macro] = {}
        self._open: set[str] = set()
        self._work_left = _FREE_WORK
        self.line_shift = 0  # what #line adds to __LINE__

    def __contains__(self, name: str) -> bool:
        return name in self._macros or name == "__LINE__"

    def allow_work_for(self, source: str) -> None:
        self._work_left += _WORK_PER_CHARACTER * len(source)

    def define(self, name: Token, rest: list[Token]) -> None:
        """`rest` is what follows the name in a #define."""
        parameters = None
        if rest and rest[0].text == "(" and not rest[0].spaced:
            parameters, rest = _parameters(name, rest)
        if rest and "##" in (rest[0].text, rest[-1].text):
            raise refusal(name.line, f"## in '{name.text}' needs something on both sides.")
        self._macros[name.text] = _Macro(parameters, rest)

    def undefine(self, name: str) -> None:
        self._macros.pop(name, None)

    def expanded(
        self, source: Iterable[Token], in_condition: bool = False, nesting: int = 0
    ) -> Iterator[Token]:
        """`source` may define macros as it is read. In a condition, `defined` gives 0 or 1."""
        stream = _Stream(source, self._open)
        while token := stream.take():
            macro = None if token.spent else self._macros.get(token.text)
            if in_condition and token.text == "defined":
                yield token._replace(text=str(int(_operand_of_defined(token, stream) in self)))
            elif token.text == "__LINE__":
                yield token._replace(text=str(token.line + self.line_shift))
            elif macro and (macro.parameters is None or stream.skips("(")):
                if nesting >= MAX_NESTING:
                    raise refusal(
                        token.line,
                        f"Macros are nested over {MAX_NESTING} deep at '{token.text}'. "
                        "Keep a part in a variable.",
                    )
                self._count(token, _WORK_OF_A_CALL)
                arguments = self._arguments(token, macro, stream)
                replacement = self._replacement(token, macro, arguments, in_condition, nesting)
                stream.insert(token.text, replacement)
            else:
                yield token

    def _arguments(self, call: Token, macro: _Macro, stream: _Stream) -> list[list[Token]]:
        if macro.parameters is None:
            return []
        arguments: list[list[Token]] = [[]]
        depth = 0
        while (token := stream.take()) and (depth or token.text != ")"):
            self._count(call, len(token.text))
            depth += (token.text == "(") - (token.text == ")")
            if token.text == "," and not depth:
                arguments.append([])
            else:
                arguments[-1].append(token)
        if token is None:
            raise refusal(call.line, f"The call of the macro '{call.text}' lacks its ).")
        wanted = len(macro.parameters)
        if len(arguments) != wanted and (wanted or arguments != [[]]):
            raise refusal(
                call.line,
                f"The macro '{call.text}' takes {wanted} argument{'s' * (wanted != 1)}, "
                f"not {len(arguments)}.",
            )
        return arguments

    def _replacement(
        self,
        call: Token,
        macro: _Macro,
        arguments: list[list[Token]],
        in_condition: bool,
        nesting: int,
    ) -> list[Token]:
        body, positions = macro.body, macro.parameters or {}
        expanded: dict[int, list[Token]] = {}
        result: list[Token] = []
        has_left_side = False  # an empty argument gives ## nothing to paste onto
        for index, token in enumerate(body):
            if token.text == "##":
                continue
            follows_paste = index > 0 and body[index - 1].text == "##"
            position = positions.get(token.text)
            if position is None:
                part = [Token(token.text, call.line, token.spaced)]
            elif follows_paste or (index + 1 < len(body) and body[index + 1].text == "##"):
                part = arguments[position]
            else:
                if position not in expanded:
                    argument = arguments[position]
                    expanded[position] = list(self.expanded(argument, in_condition, nesting + 1))
                part = expanded[position]
            self._count(call, sum(len(each.text) for each in part) or 1)
            if follows_paste and has_left_side and part:
                result += [self._pasted(call, result.pop(), part[0]), *part[1:]]
            else:
                result += part
            has_left_side = bool(part) or (follows_paste and has_left_side)
        if result:
            result[0] = result[0]._replace(spaced=call.spaced)
        return result

    def _pasted(self, call: Token, left: Token, right: Token) -> Token:
        text = left.text + right.text
        self._count(call, len(text))
        if len(tokens.words(text)) != 1:
            raise refusal(
                call.line,
                f"## in '{call.text}' gives {text[:80]}, which is no name, number or operator.",
            )
        return Token(text, left.line, left.spaced)

    def _count(self, call: Token, characters: int) -> None:
        self._work_left -= characters
        if self._work_left < 0:
            raise refusal(
                call.line,
                f"Macros expand to too much code at '{call.text}'. "
                "Use functions for those that repeat others.",
            )


def _parameters(name: Token, rest: list[Token]) -> tuple[dict[str, int], list[Token]]:
    """Those in the brackets that `rest` starts with, and the body after them."""
    texts = [token.text for token in rest]
    listed = texts[1 : texts.index(")")] if ")" in texts else ["("]
    names = {text: at for at, text in enumerate(filter(str.isidentifier, listed))}
    if " ".join(listed) != " , ".join(names):
        raise refusal(
            name.line, f"The parameters of '{name.text}' must be different names, as in (a, b)."
        )
    return names, rest[len(listed) + 2 :]


def _operand_of_defined(operator: Token, stream: _Stream) -> str:
    is_bracketed = stream.skips("(")
    name = stream.take()
    if not name or not name.text.isidentifier() or (is_bracketed and not stream.skips(")")):
        raise refusal(operator.line, "defined takes one name, as in defined(NAME).")
    return name.text
