"""Compiles shaders, and turns the driver's complaints into an error in the recipe's own lines."""

import re
import tempfile

import bpy
import gpu
from gpu.types import GPUShader, GPUShaderCreateInfo

from ..core import streams
from ..recipe import glsl, metal, pruning, software
from ..recipe.assembly import Source

_MOST_COMPLAINTS = 3
# Blender's log gives the line in a gutter ("  12 | code") or before the words ("a.glsl:12:3:").
# Metal's name for the file may be any, or none.
_GUTTER = re.compile(r"^[\s|]*(\d+) \|")
_COMPLAINT = re.compile(r"(?::(\d+):[\d:]* )?[Ee]rror: (.+)")


class _CompileError(Exception):
    def __init__(self, log: str) -> None:
        self.log = log


def compile_recipe(info: GPUShaderCreateInfo, source: Source, file_name: str) -> GPUShader:
    source = _for_back_end(pruning.pruned(source), file_name)
    # Blender 4.2 loses the line altogether after a #line, and 4.5 loses it without one.
    # Metal needs none, and would refuse this one.
    is_marked = bpy.app.version >= (4, 4) and not _is_metal()
    before = source.before + "#line 1 0\n" * is_marked
    try:
        return _compile(info, before + source.recipe + source.after)
    except _CompileError as error:
        log = error.log
    offset = _lines_before(info, before)
    lines = range(1, source.recipe.count("\n") + 1)
    messages = [
        f"{file_name}:{line - offset}: {words}"
        if line - offset in lines
        else f"{file_name}: {words}"
        for line, words in _complaints(log)[:_MOST_COMPLAINTS]
    ]
    raise glsl.compile_refusal("\n".join(messages) or log.strip())


def _is_metal() -> bool:
    return gpu.platform.backend_type_get() == "METAL"


def _for_back_end(source: Source, file_name: str) -> Source:
    if _is_metal():
        return metal.rewritten(source, file_name)
    return software.rewritten(source) if "llvmpipe" in gpu.platform.renderer_get() else source


def _lines_before(info: GPUShaderCreateInfo, before: str) -> int:
    """Finds out how Blender numbers the recipe's first line, by putting a mistake there."""
    try:
        _compile(info, before + "float gs_probe = gs_undeclared;\nvoid main() {\n}\n")
    except _CompileError as error:
        return next((line - 1 for line, _ in _complaints(error.log)), 0)
    return 0


def _complaints(log: str) -> list[tuple[int, str]]:
    found, line = [], 0
    for row in re.sub(r"\x1b\[[\d;]*m", "", log).splitlines():
        if gutter := _GUTTER.match(row):
            line = int(gutter[1])
        elif complaint := _COMPLAINT.search(row):
            found.append((int(complaint[1] or line), complaint[2].strip()))
    return found


def _compile(info: GPUShaderCreateInfo, fragment: str) -> GPUShader:
    info.fragment_source(fragment)
    with tempfile.TemporaryFile() as log:
        try:
            # The driver's message goes only to the process's own streams, past Python's.
            with streams.sent_to(log.fileno(), 1, 2):
                return gpu.shader.create_from_info(info)
        except Exception as error:
            log.seek(0)
            raise _CompileError(log.read().decode(errors="replace") or str(error)) from None
