"""Counts the turns of a shader's loops, and ends them at a limit. No line moves.

An endless loop would hang the driver, and Blender with it. passes/turns.glsl does the counting.
"""

import math
import re
from bisect import bisect_right
from collections import Counter, defaultdict
from typing import NamedTuple

from . import tokens

MOST_TURNS = 1_000_000  # of all loops together, in one pixel
_SHORT = 1024  # turns of a loop that a driver may unroll

_LOOP = re.compile(r"\b(?:for|while)\b")
_NUMBER = r"(-? ?[\w.]++)"
_COUNTED = re.compile(
    rf"(u?int|float) (\w++) = {_NUMBER} ; \2 ([<>])=? {_NUMBER} ; "
    r"(?:(?:\2 )?(\+\+|--)(?: \2)?|\2 ([-+])= ([\w.]++))"
)
_LONGEST_HEAD = 20  # words of a counted loop
_CHANGES = re.compile(r"\+\+|--|\.|(?:[-+*/%&|^]|<<|>>)?=")


class Guarded(NamedTuple):
    declarations: str
    code: str


def has_loops(code: str) -> bool:
    return _LOOP.search(code) is not None


def guarded(code: str) -> Guarded:
    """`code` has been preprocessed."""
    return _Guarding(code).result()


class _Guarding:
    """Positions count words."""

    def __init__(self, code: str) -> None:
        self._code = code
        found = list(tokens.WORD.finditer(code))
        self._starts = [word.start() for word in found]
        self._words = [*(word[0] for word in found), "", "", ""]
        self._closers = tokens.closers(self._words)
        self._semicolons = [at for at, word in enumerate(self._words) if word == ";"]
        self._breaks = [each.start() for each in re.finditer("\n", code)]
        self._ends: dict[int, int] = {}  # the last word of each statement that holds another
        for at in reversed(range(len(found))):
            self._note_end(at)
        self._changes = self._find_changes()
        self._constants: dict[str, float] = {}
        self._note_constants()
        self._added: defaultdict[int, str] = defaultdict(str)  # before the word at each position

    def result(self) -> Guarded:
        words, names, tails = self._words, list[str](), set[int]()
        for at, word in enumerate(words):
            if word not in ("for", "while", "do") or at in tails:
                continue
            keyword = self._end(at + 1) + 1 if word == "do" else at
            if word == "do":
                tails.add(keyword)
            if words[keyword] in ("for", "while") and keyword + 1 in self._closers:
                names.append(name := f"gs_turns_before_{len(names)}")
                self._guard(at, keyword, name)
        additions = ((self._starts[at], text) for at, text in sorted(self._added.items()))
        declarations = "".join(f"int {name} = 0;\n" for name in names)
        return Guarded(declarations, tokens.inserted(self._code, additions))

    def _guard(self, at: int, keyword: int, name: str) -> None:
        opening, closing = keyword + 1, self._closers[keyword + 1]
        turn = f"gs_turn({name}, {bisect_right(self._breaks, self._starts[at]) + 1})"
        # With its else, it cannot take that of an if around the loop.
        self._added[at] += f"if (({name} = gs_turns) > GS_MOST_TURNS) {{}} else "
        if self._words[keyword] == "for":
            if self._is_short(keyword):
                # A second way out would keep it from being unrolled.
                self._added[closing] += f", {turn}"
                return
            first = self._semicolon(opening)
            opening, second = first, self._semicolon(first + 1)
            if second > closing:
                return
            closing = second
        if closing == opening + 1:
            self._added[closing] += turn
        else:
            is_declaration = self._words[opening + 1] == "bool" and self._words[opening + 3] == "="
            self._added[opening + (4 if is_declaration else 1)] += "("
            self._added[closing] += f") && {turn}"

    def _is_short(self, at: int) -> bool:
        """Whether the loop counts between numbers, and nothing else changes its counter."""
        closing = self._closers[at + 1]
        if closing - at > _LONGEST_HEAD:
            return False
        if not (head := _COUNTED.fullmatch(" ".join(self._words[at + 2 : closing]))):
            return False
        kind, counter, start, test, end, single, way, stride = head.groups()
        changes = self._changes[counter]
        after = bisect_right(changes, closing)
        is_changed = after < len(changes) and changes[after] <= self._end(closing + 1)
        rises = (single or way)[0] == "+"
        first, last, step = (self._number(text) for text in (start, end, stride or "1"))
        # Far from zero a float stops growing, and an integer wraps round.
        reach = abs(first) + abs(last) + step
        is_steady = reach < 1e5 * step and reach < 1e9 and (rises or kind != "uint")
        is_towards_end = rises == (test == "<")
        return (
            is_steady and is_towards_end and not is_changed and abs(last - first) <= _SHORT * step
        )

    def _number(self, text: str) -> float:
        """NaN if it is not known."""
        sign, word = (-1, text[1:].strip()) if text.startswith("-") else (1, text)
        if re.fullmatch(r"(?:0|[1-9]\d*+|\d++\.\d*+|\.\d++)[uUfF]?", word):
            return sign * float(word.rstrip("uUfF"))
        return sign * self._constants.get(word, math.nan)

    def _note_constants(self) -> None:
        """Only names that are never changed or declared again."""
        words = self._words
        declared = [
            words[at + 1] for at, word in enumerate(words) if word in ("int", "uint", "float")
        ]
        twice = {name for name, count in Counter(declared).items() if count > 1}
        for at, word in enumerate(words[:-3]):
            if (
                word == "const"
                and words[at + 3] == "="
                and words[at + 5 : at + 6] in ([";"], [","])
            ):
                name = words[at + 2]
                if name not in twice and len(self._changes[name]) == 1:
                    self._constants[name] = self._number(words[at + 4])

    def _find_changes(self) -> defaultdict[str, list[int]]:
        """Where each name may be written to."""
        words = self._words
        calls: list[str] = []  # what stands before each bracket that is open
        writers = {"modf", "frexp", "uaddCarry", "usubBorrow", "umulExtended", "imulExtended"}
        changes = defaultdict(list)
        for at, word in enumerate(words[:-1]):
            if word == "(":
                calls.append(words[at - 1])
            elif word == ")" and calls:
                calls.pop()
            elif word in ("out", "inout") and calls:
                writers.add(calls[-1])
            elif word.isidentifier():
                before, after = words[at - 1], words[at + 1]
                is_alone = bool(calls) and before in ("(", ",") and after in (")", ",")
                is_passed = is_alone and (calls[-1] in writers or not calls[-1].isidentifier())
                if is_passed or before in ("++", "--") or _CHANGES.fullmatch(after):
                    changes[word].append(at)
        return changes

    def _note_end(self, at: int) -> None:
        word = self._words[at]
        if word == "do":
            self._ends[at] = self._semicolon(self._end(at + 1) + 1)
        elif word in ("for", "while", "switch", "if") and at + 1 in self._closers:
            end = self._end(self._closers[at + 1] + 1)
            has_else = word == "if" and self._words[end + 1] == "else"
            self._ends[at] = self._end(end + 2) if has_else else end

    def _end(self, at: int) -> int:
        """The last word of the statement that starts there."""
        if self._words[at] == "{" and at in self._closers:
            return self._closers[at]
        return self._ends.get(at) or self._semicolon(at)

    def _semicolon(self, at: int) -> int:
        """The next one from there on, or else the end of the code."""
        index = bisect_right(self._semicolons, at - 1)
        return self._semicolons[index] if index < len(self._semicolons) else len(self._starts)
