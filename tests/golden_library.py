"""Draws the cases of golden_cases.py, and keeps a picture of each in golden/library.

A picture is a 16-bit PNG with a square of samples for each output across, and for each view down.
Each output is stretched over its own range, which is kept in the file's text.
"""

import functools
import json
import re
import tempfile
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import scenes
from golden_cases import GROUPS, HELPERS, INPUTS, STRUCTS
from PIL import Image, PngImagePlugin

import grainstone as gs

FOLDER = scenes.ROOT / "tests/golden/library"
SIDE = 16
SIZE = (1.73, 1.31)
VIEWS = [{"seamless": seamless, "loop": loop} for seamless in (False, True) for loop in (None, 3.7)]
TOLERANCE = 0.0002  # of an output's range
MOST_STRAYS = 2  # samples in a square that rounding may push across a border

INPUT_TYPES = {name: kind for kind, name in re.findall(r"^(\w+) (\w+) =", INPUTS, re.MULTILINE)}
INPUT_TYPES["gs_pixel"] = "float"
NUMBER_TYPES = {r"-?\d+": "int", r"\d+u": "uint", r"-?\d+\.\d+": "float"}


@dataclass(frozen=True)
class Case:
    group: str
    result: str
    call: str

    @property
    def name(self):
        """The function and its arguments' types, as in gs_box-vec2-vec2."""
        function, arguments = self.call[:-1].split("(", 1)
        while "(" in arguments:  # leaves a constructor's name
            arguments = re.sub(r"\([^()]*\)", "", arguments)
        return "-".join([function, *(type_of(word) for word in arguments.split(", ") if word)])

    @property
    def path(self):
        return FOLDER / f"{self.name}.png"


CASES = [
    Case(group, *line.strip().split(" ", 1))
    for group, lines in GROUPS.items()
    for line in lines.strip().splitlines()
]


def type_of(argument):
    numbers = (kind for form, kind in NUMBER_TYPES.items() if re.fullmatch(form, argument))
    return INPUT_TYPES.get(argument) or next(numbers, argument)


def library_functions():
    """Those in shaders/lib, named as cases are."""
    found = set()
    for path in (scenes.ROOT / "shaders/lib").glob("*.glsl"):
        code = re.sub(r"//.*|(?s:/\*.*?\*/)", "", path.read_text("utf-8"))
        for function, parameters in re.findall(r"^\w+\s+(\w+)\s*\(([^)]*)\)\s*\{", code, re.M):
            found.add("-".join([function, *re.findall(r"(\w+)\s+\w+\s*(?:,|$)", parameters)]))
    return found


def outputs(kind, value="result"):
    """GLSL for every number in a value."""
    if kind in STRUCTS:
        fields = [field.split() for field in STRUCTS[kind].split(", ")]
        return [part for held, name in fields for part in outputs(held, f"{value}.{name}")]
    if kind == "uint":  # a float cannot hold 32 bits
        return [f"{value} >> 16u", f"{value} & 65535u"]
    if kind[-1].isdigit():
        held = f"vec{kind[-1]}" if kind.startswith("mat") else "float"
        return [part for i in range(int(kind[-1])) for part in outputs(held, f"{value}[{i}]")]
    return [value]


def source(cases, resolution):
    """A recipe whose height has a row of squares for each case."""
    calls = ""
    for row, case in enumerate(cases):
        calls += f"{{\n{case.result} result = {case.call};\n"
        for column, output in enumerate(outputs(case.result)):
            calls += f"shown = square == {64 * row + column} ? float({output}) : shown;\n"
        calls += "}\n"
    return f"""
        uint scrambled(int sample_number, int salt) {{
          uint bits = uint(sample_number + 256 * salt + 1) * 0x9e3779b1u;
          bits = (bits ^ (bits >> 15u)) * 0x85ebca77u;
          bits = (bits ^ (bits >> 13u)) * 0xc2b2ae3du;
          return bits ^ (bits >> 16u);
        }}
        #define chance(salt) (float(scrambled(spot.x + 16 * spot.y, salt) >> 12u) / 1048576.0)
        {HELPERS}
        Surface surface(vec3 here) {{
          ivec2 texel = ivec2(abs(here.xy) / vec2{SIZE} * vec2{resolution});
          ivec2 spot = texel % {SIDE};
          int square = 64 * (texel.y / {SIDE}) + texel.x / {SIDE};
          gs_pixel = 0.0004 * exp2(11.0 * sqrt(chance(10)));
          gs_facing = vec3(0.36, 0.48, 0.8);
          {INPUTS}
          float shown = 0.0;
          {calls}
          Surface s;
          s.height = shown;
          return s;
        }}"""


@functools.cache
def draw_group(group):
    cases = [case for case in CASES if case.group == group]
    counts = [len(outputs(case.result)) for case in cases]
    resolution = (SIDE * max(counts), SIDE * len(cases))
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "golden.glsl")
        path.write_text(source(cases, resolution), "utf-8")
        recipe = gs.load_recipe(path)
    options = {"resolution": resolution, "size": SIZE, "seed": 11, "time": 5.3}
    heights = np.array([gs.render(recipe, **options, **view)["height"] for view in VIEWS], float)
    # Keeps a few huge values from stretching the range, and so the tolerance, of the rest.
    squares = np.arcsinh(heights).reshape(len(VIEWS), len(cases), SIDE, -1, SIDE)
    return {case: squares[:, row, :, : counts[row]] for row, case in enumerate(cases)}


def draw(case):
    """Its samples by view, row, output and column."""
    return draw_group(case.group)[case]


def write(case):
    samples = draw(case)
    low, span = samples.min(axis=(0, 1, 3)), np.ptp(samples, axis=(0, 1, 3))
    levels = np.rint(65535 * (samples - low[:, None]) / np.maximum(span, 1e-30)[:, None])
    text = PngImagePlugin.PngInfo()
    text.add_text("ranges", json.dumps(np.round([low, span], 9).tolist()), zip=True)
    picture = Image.fromarray(levels.astype(np.uint16).reshape(len(VIEWS) * SIDE, -1))
    picture.save(case.path, pnginfo=text, optimize=True)


def changes(case):
    """A line for each output and view that differs from the picture."""
    with Image.open(case.path) as picture:
        low, span = np.array(json.loads(picture.text["ranges"]))[..., None]
        stored = low + span * np.array(picture).reshape(len(VIEWS), SIDE, -1, SIDE) / 65535
    limit = TOLERANCE * span + 1e-5 * np.abs(stored) + 2e-6
    strays = (np.abs(draw(case) - stored) > limit).sum(axis=(1, 3))
    names = outputs(case.result)
    return [
        f"{names[output]} at {strays[view, output]} of {SIDE**2} samples, with {VIEWS[view]}"
        for view, output in np.argwhere(strays > MOST_STRAYS)
    ]


def write_missing():
    FOLDER.mkdir(parents=True, exist_ok=True)
    for case in CASES:
        if not case.path.exists():
            write(case)
            yield case.path
