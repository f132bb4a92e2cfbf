"""Rewrites a shader's loops for Mesa's software driver. No line moves.

That driver runs a loop's body once more after its test has failed, and throws the results away. A
second test at the body's end spares that turn, which for a laid recipe is a whole second piece.
The first test stays: without it, the Vulkan driver goes on changing pixels that have left the loop.
"""

import dataclasses
import re

from .assembly import Source

# With no call in its head, so a user's loop, which counts its turns, is left alone.
_PART = r"((?:[^;{}()\n]|(?<!\w)\([^;{}()\n]*\))*)"
_LOOP = re.compile(rf"\b(?:for \({_PART}; {_PART}; {_PART}\)|while \({_PART}\)) \{{")
_BRACE = re.compile(r"[{}]")


def rewritten(source: Source) -> Source:
    return Source(*map(_tested_twice, dataclasses.astuple(source)))


def _tested_twice(code: str) -> str:
    for head in reversed(list(_LOOP.finditer(code))):
        start, test, step = head[1] or "", head[2] or head[4], head[3] or ""
        body = _block(code, head.end() - 1)
        counter = re.escape(test.partition(" ")[0])
        # One that indexes by its counter gets unrolled, which is better still.
        if body and not re.search(rf"\bcontinue\b|\[[^\]]*\b{counter}\b", body):
            loop = f"for ({start}; {test};) {{{body} {step}; if (!({test})) {{ break; }}}}"
            code = code[: head.start()] + loop + code[head.end() - 1 + len(body) :]
    return code


def _block(code: str, start: int) -> str:
    """Empty if it never closes."""
    depth = 0
    for brace in _BRACE.finditer(code, start):
        depth += 1 if brace[0] == "{" else -1
        if not depth:
            return code[start : brace.end()]
    return ""
