"""Rewrites a shader's loops for Mesa's software driver. No line moves.

That driver runs a loop's body once more after its test has failed, and throws the results away. A
second test at the body's end spares that turn, which for a laid recipe is a whole second piece.
The first test stays: without it, the Vulkan driver goes on changing pixels that have left the loop.
"""

import dataclasses
import re

from . import tokens
from .assembly import Source

# With no call in its head, so a user's loop, which counts its turns, is left alone.
_PART = r"((?:[^;{}()\n]|(?<!\w)\([^;{}()\n]*\))*)"
_LOOP = re.compile(rf"\b(?:for \({_PART}; {_PART}; {_PART}\)|while \({_PART}\)) \{{")
_BRACE = re.compile(r"[{}]")


def rewritten(source: Source) -> Source:
    return Source(*map(_tested_twice, dataclasses.astuple(source)))


def _tested_twice(code: str) -> str:
    braces = [brace.start() for brace in _BRACE.finditer(code)]
    pairs = tokens.closers([code[at] for at in braces])
    ends = {braces[opening]: braces[closing] for opening, closing in pairs.items()}
    replaced: dict[int, str] = {}  # heads and closing braces, by their offsets
    for head in (each for each in _LOOP.finditer(code) if each.end() - 1 in ends):
        start, test, step = head[1] or "", head[2] or head[4], head[3] or ""
        end, counter = ends[head.end() - 1], re.escape(test.partition(" ")[0])
        # One that indexes by its counter gets unrolled, which is better still.
        if not re.search(rf"\bcontinue\b|\[[^\]]*\b{counter}\b", code[head.end() : end]):
            replaced[head.start()] = f"for ({start}; {test};) {{{{"
            replaced[end] = f"}} {step}; if (!({test})) {{ break; }}}}"
    return re.sub(rf"{_LOOP.pattern}|\}}", lambda old: replaced.get(old.start(), old[0]), code)
