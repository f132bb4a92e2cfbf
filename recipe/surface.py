"""The GLSL that follows from the table of channels: Surface, and how textures hold one."""

import re
from dataclasses import dataclass

from ..core.caches import cached
from ..core.channels import CHANNELS, FINISHES, OF_MESH, Channel, Kind
from . import glsl, web
from .model import Recipe

# What a recipe may pass to Surface(...). Fields that came later follow, and get their defaults.
_CONSTRUCTOR = ("color", "roughness", "metallic", "height", "emission", "alpha")

FAULT = "fault"  # a number beside the channels: 0, or what went wrong at the texel


@dataclass(frozen=True)
class Slot:
    """The components of a texture that hold one channel."""

    name: str
    start: int
    count: int

    @property
    def swizzle(self) -> str:
        return "rgba"[self.start : self.start + self.count]

    @property
    def index(self) -> int | slice:
        return self.start if self.count == 1 else slice(self.start, self.start + self.count)


@dataclass(frozen=True)
class Target:
    """One output of the shade pass. Height has its own, beside the place."""

    name: str
    is_float: bool  # also when the others are bytes
    slots: tuple[Slot, ...]


@cached(64)
def channels_of(recipe: Recipe) -> tuple[str, ...]:
    """All but the optional ones that its code cannot set, which then cost nothing."""
    named = _names_in(recipe).difference(OF_MESH)
    named |= {c.brings for name, c in CHANNELS.items() if name in named}
    return tuple(name for name, c in CHANNELS.items() if not c.is_optional or name in named)


@cached()
def targets(channels: tuple[str, ...]) -> tuple[Target, ...]:
    """Each channel goes in the first texture of its kind that has room."""
    drawn = [c for c in _fields(channels) if c.name in channels and c.kind is not Kind.LENGTH]
    wanted = [(c.name, len(c.default), c.kind is not Kind.UNIT) for c in drawn]
    textures: list[tuple[bool, list[Slot]]] = []
    for name, count, is_float in (*wanted, (FAULT, 1, False)):
        for kind, slots in textures:
            if kind == is_float and (end := slots[-1].start + slots[-1].count) + count <= 4:
                slots.append(Slot(name, end, count))
                break
        else:
            textures.append((is_float, [Slot(name, 0, count)]))
    return tuple(Target(f"gs_shaded_{n}", kind, tuple(s)) for n, (kind, s) in enumerate(textures))


def definition(channels: tuple[str, ...]) -> str:
    """The struct, gs_surface() with the defaults, and gs_mix()."""
    held = _fields(channels)
    fields = "".join(f"  {_type(c)} {c.name};\n" for c in held)
    defaults = "".join(f"  s.{c.name} = {_default(c)};\n" for c in held)
    blends = "".join(f"  first.{c.name} = mix(first.{c.name}, second.{c.name}, t);\n" for c in held)
    return (
        f"struct Surface {{\n{fields}}};\n"
        f"Surface gs_surface() {{\n  Surface s;\n{defaults}  return s;\n}}\n"
        f"Surface gs_mix(Surface first, Surface second, float t) {{\n{blends}  return first;\n}}\n"
    )


def writer(channels: tuple[str, ...]) -> str:
    """For the shade pass: gs_write(), gs_total(), which is NaN if any channel is, and a macro for
    each finish."""
    drawn = [c for c in _fields(channels) if c.name in channels]
    total = " + ".join(
        f"dot(s.{c.name}, {_type(c)}(1.0))" if c.shape else f"s.{c.name}" for c in drawn
    )
    writes = ""
    for target in targets(channels):
        parts = [_written(slot.name, target) for slot in target.slots]
        parts += ["0.0"] * (4 - sum(slot.count for slot in target.slots))
        limited = "max({}, 0.0)" if target.is_float else "clamp({}, 0.0, 1.0)"
        value = f"vec4({', '.join(parts)})"
        writes += f"  {target.name} = {limited.format(value)};\n"
    defines = "".join(f"#define GS_HAS_{name.upper()}\n" for name in channels if name in FINISHES)
    return defines + (
        f"float gs_total(Surface s) {{\n  return {total};\n}}\n"
        f"void gs_write(Surface s, float {FAULT}, bool as_srgb) {{\n{writes}}}\n"
    )


def reader(channels: tuple[str, ...], prefix: str) -> str:
    """For a later pass: PREFIX_read(), the surface that gs_write() left but for its height, and
    PREFIX_fault(). The samplers are PREFIX_0 and so on."""
    reads = fault = ""
    for number, target in enumerate(targets(channels)):
        for slot in target.slots:
            value = f"texelFetch({prefix}_{number}, texel, 0).{slot.swizzle}"
            if slot.name == FAULT:
                fault = value
            elif _is_srgb(slot.name, target):
                reads += f"  s.{slot.name} = is_srgb ? gs_to_linear({value}) : {value};\n"
            else:
                reads += f"  s.{slot.name} = {value};\n"
    return (
        f"Surface {prefix}_read(ivec2 texel, bool is_srgb) {{\n"
        f"  Surface s = gs_surface();\n{reads}  return s;\n}}\n"
        f"float {prefix}_fault(ivec2 texel) {{\n  return {fault};\n}}\n"
    )


def samplers(channels: tuple[str, ...], prefix: str) -> list[str]:
    """Those of `reader`, after that of the reliefs."""
    return [f"{prefix}_reliefs", *(f"{prefix}_{n}" for n in range(len(targets(channels))))]


def with_defaults(code: str, channels: tuple[str, ...]) -> str:
    """Fills in `Surface s;`, and the fields that a call of the constructor does not know of."""
    code = re.sub(
        r"\bstruct\b[^}]*\}?|(\bSurface\s+\w+\s*);",
        lambda match: f"{match[1]} = gs_surface();" if match[1] else match[0],
        code,
    )
    later = "".join(f", {_default(c)}" for c in _fields(channels)[len(_CONSTRUCTOR) :])
    endings: list[str] = []  # for each open bracket, what goes before its closing one

    def completed(bracket: re.Match[str]) -> str:
        if bracket[0] != ")":
            endings.append(later if bracket[1] else "")
            return bracket[0]
        return f"{endings.pop() if endings else ''})"

    return re.sub(r"(\bSurface\s*+)?\(|\)", completed, code)


def _fields(channels: tuple[str, ...]) -> list[Channel]:
    """Of Surface. A finish that the recipe does not set is none, so its name stays free."""
    names = dict.fromkeys((*_CONSTRUCTOR, *channels))
    return [CHANNELS[name] for name in names if not CHANNELS[name].is_derived]


def _names_in(recipe: Recipe) -> set[str]:
    code = glsl.without_comments(recipe.source)
    words = set(re.findall(r"\w+", code))
    words -= FINISHES.keys() - set(re.findall(r"\.\s*+(\w+)", code))
    if recipe.entry_point in web.ENTRY_POINTS:
        has_holes = recipe.entry_point == "main" or not words.isdisjoint(("alpha", "discard"))
        return {"alpha"} if has_holes else set()
    words |= {"alpha"} if "discard" in words else set()
    words |= set(_CONSTRUCTOR) if re.search(r"\bSurface\s*(\(|\w+\s*=\s*\{)", code) else set()
    return words.union(*map(_names_in, recipe.included))


def _written(name: str, target: Target) -> str:
    if name == FAULT:
        return FAULT
    return f"as_srgb ? gs_to_srgb(s.{name}) : s.{name}" if _is_srgb(name, target) else f"s.{name}"


def _is_srgb(name: str, target: Target) -> bool:
    return CHANNELS[name].is_color and not target.is_float


def _type(channel: Channel) -> str:
    return "vec3" if channel.shape else "float"


def _default(channel: Channel) -> str:
    return f"{_type(channel)}({', '.join(map(str, channel.default))})"
