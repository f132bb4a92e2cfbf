"""On macOS the GLSL is compiled as Metal C++. This scans for what is known to break there."""

import re

import pytest
from scenes import ROOT

import grainstone as gs
from grainstone.recipe import assembly, glsl
from grainstone.settings.material import Settings

RESERVED = (
    "half sampler buffer class template this using filter input output sample common active "
    "fixed thread threadgroup kernel device constant uniform"
)


def arguments(code, start):
    """Those of the call whose bracket opens at `start`."""
    found, depth = [""], 0
    for character in code[start:]:
        depth += (character in "([") - (character in ")]")
        if depth == 0:
            break
        if character == "," and depth == 1:
            found.append("")
        else:
            found[-1] += character
    return [
        argument.strip().removeprefix("(") if i == 0 else argument.strip()
        for i, argument in enumerate(found)
    ]


def faults(code):
    found = [f"the name {word}" for word in RESERVED.split() if re.search(rf"\b{word}\b", code)]
    for struct in ["Surface", *re.findall(r"\bstruct\s+(\w+)", code)]:
        found += [f"a constructor of {struct}"] * bool(re.search(rf"\b{struct}\s*\(", code))
    # With no such parameters, no swizzle can be passed to one.
    found += ["an out parameter"] * bool(re.search(r"\b(in)?out\b", code))
    for call in re.finditer(r"\bmat([234])\s*\(", code):
        size = int(call[1])
        if len(arguments(code, call.end() - 1)) not in (1, size, size * size):
            found.append("a matrix of scalars and vectors")
    found += ["a global array"] * bool(re.search(r"(?m)^const [^=;]*\[", code))
    for function in re.split(r"(?m)^\}", code):
        vectors = re.findall(r"\b[biu]?vec[234]\s+(\w+)", function)
        whole = "|".join([*vectors, r"\w+\.[xyzw]{2,4}", r"\w+\.[rgba]{2,4}"])
        pattern = (
            rf"(?<![\w.])(?:{whole})\s*[=!]=|[=!]=\s*(?:[biu]?vec[234]\(|(?:{whole})(?![\w.\[]))"
        )
        found += ["== on vectors"] * bool(re.search(pattern, function))
    return found


@pytest.mark.parametrize(
    ("code", "fault"),
    [
        ("float half = 0.5;", "the name half"),
        ("uniform float time;", "the name uniform"),
        ("struct Pair { float a; }; Pair p = Pair(1.0);", "a constructor of Pair"),
        ("void split(out vec2 a) {}", "an out parameter"),
        ("mat2 m = mat2(vec2(1.0, f(a, b)), 0.0, 1.0);", "a matrix of scalars and vectors"),
        ("const vec3 COLORS[64] = x;", "a global array"),
        ("bool f(vec2 a) { return a == b; }", "== on vectors"),
        ("bool f() { return g() != p.xy; }", "== on vectors"),
    ],
)
def test_the_scan_finds_each_construct(code, fault):
    assert faults(code) == [fault]


@pytest.mark.parametrize("name", gs.recipes())
def test_recipes_and_the_library(name):
    recipe = gs.recipes()[name]
    source = assembly.assemble(Settings.of(recipe).inputs)
    assert faults(source.before + source.recipe + source.after) == []


@pytest.mark.parametrize("path", sorted(ROOT.glob("shaders/passes/*.glsl")), ids=lambda p: p.stem)
def test_passes(path):
    assert faults(glsl.without_comments(path.read_text("utf-8"))) == []
