"""Compiles a shader with clang as Blender would for Metal. It is a likeness, and no proof."""

import os
import re
import shutil
import subprocess
from pathlib import Path

import pytest

HEADER = Path(__file__).with_name("metal") / "likeness.hh"
FLAGS = (
    "-x c++ -std=c++17 -fsyntax-only -fno-caret-diagnostics -ferror-limit=0 "
    "-flax-vector-conversions=none -Xclang -cl-single-precision-constant -Wno-unused-value "
    "-Werror=vla -Werror=uninitialized -Werror=return-type -Werror=c++17-extensions"
)


class Info:
    """Stands in for a GPUShaderCreateInfo, and keeps what becomes a member of the class."""

    def __init__(self, name=""):
        self.outside, self.members, self.vertex, self.fragment = "", "", "", ""

    def _member(self, kind, name):
        self.members += f"{kind.lower()} {name}; "

    def sampler(self, slot, kind, name):
        self.members += f"sampler2D {name}; "

    def uniform_buf(self, slot, kind, name):
        self.members += f"const {kind} &{name}; "

    def vertex_in(self, slot, kind, name):
        self._member(kind, name)

    def vertex_out(self, varyings):
        self.members += varyings.members

    def define(self, name, value):
        self.outside += f"#undef {name}\n#define {name} {value}\n"

    def typedef_source(self, source):
        self.members += source

    def vertex_source(self, source):
        self.vertex = source

    def fragment_source(self, source):
        self.fragment = source

    fragment_out = vertex_in
    push_constant = smooth = _member


def as_blender_4_2(code):
    """It looks for letters and single spaces, and not for words."""
    code = re.sub(r"mat([234](?:x[234])?)\(", r"make_mat\1(", code)
    return re.sub(r"(?:in)?out (\w+) (\w+)", r"thread \1 &\2", code)


def as_later_blenders(code):
    """From 4.4 on. The qualifier may be the end of a longer word."""
    code = re.sub(r"\bmat([234])(?:x\1)?\(", r"make_mat\1(", code)
    code = re.sub(r"(?:inout|out|shared)\s+(\w+)\s+(\w+)", r"thread \1 &\2", code)
    return re.sub(r"in\s+(\w+)\s+(\w+)", r"\1 \2", code)


def log_of(shaders, preparations=(as_blender_4_2, as_later_blenders)):
    """Clang's words on (name, info, code) triples. It calls each one's file by its name."""
    clang = shutil.which("clang")
    if not clang and os.name == "nt":
        pytest.skip("The check for Metal needs clang")
    assert clang, "The check for Metal needs clang. On Debian and Ubuntu: apt install clang"
    text = ""
    for number, (name, info, code) in enumerate(shaders):
        for version, prepare in enumerate(preparations):
            text += (
                f"{info.outside}struct Shader{number}_{version} {{\n"
                f"vec4 gl_FragCoord, gl_Position; float gl_FragDepth; {info.members}\n"
                f'#line 1 "{name}"\n{prepare(code)}\n}};\n'
            )
    command = [clang, *FLAGS.split(), "-include", HEADER, "-"]
    result = subprocess.run(command, input=text, capture_output=True, text=True)
    assert (result.returncode != 0) == ("error" in result.stderr), result.stderr
    return result.stderr


def errors(shaders, **keywords):
    return [line for line in log_of(shaders, **keywords).splitlines() if "error: " in line]
