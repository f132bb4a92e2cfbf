"""The shader program of each pass, compiled on first use and kept."""

import dataclasses
from collections import deque
from collections.abc import Iterable

import gpu
from gpu.types import GPUShader, GPUShaderCreateInfo

from ..core import caches
from ..core.caches import Until, cached
from ..core.channels import CHANNELS
from ..recipe import assembly, surface
from ..recipe.assembly import shader_file
from ..recipe.inputs import ShaderInputs
from . import passes
from .passes import PLACE_OUTPUTS

OCCLUSION_REACH = 32  # texels


_KEPT = 64
_MOST_TARGETS = 5  # Blender's frame buffers take six, and the relief has one

_compiled_lately: deque[assembly.Source] = deque(maxlen=_KEPT)


def compile_notice(inputs: ShaderInputs) -> str:
    """What to tell the user if drawing these will have to compile first."""
    waiting = (
        each for each in inputs.each_recipe if assembly.assemble(each) not in _compiled_lately
    )
    return next((f"Compiling {each.recipe.label}" for each in waiting), "")


@caches.kept(Until.DISABLED)
def _forget() -> None:
    _compiled_lately.clear()


@cached(_KEPT)
def shade(
    source: assembly.Source, file_name: str, channels: tuple[str, ...], reads: tuple[str, ...] = ()
) -> list[GPUShader]:
    """`reads` names its samplers besides the places."""
    samplers = ["gs_places", "gs_tilts_x", "gs_tilts_y", "gs_facings", *reads]
    shaders = writing(source, file_name, samplers, channels)
    _compiled_lately.append(source)
    return shaders


def writing(
    source: assembly.Source, file_name: str, samplers: list[str], channels: tuple[str, ...]
) -> list[GPUShader]:
    """For a pass that writes surfaces: one for each of the draws."""
    shaders = []
    for drawn in draws(channels):
        spare = "".join(f"vec4 {t.name};\n" for t in surface.targets(channels) if t not in drawn)
        info = passes.filling(samplers, ["gs_relief", *(target.name for target in drawn)])
        whole = dataclasses.replace(source, after=spare + source.after)
        shaders.append(passes.with_uniforms(info, whole, file_name))
    return shaders


def draws(channels: tuple[str, ...]) -> list[tuple[surface.Target, ...]]:
    """What each draw of the recipe writes. Only one with nearly every channel needs a second."""
    targets = surface.targets(channels)
    return [targets[n : n + _MOST_TARGETS] for n in range(0, len(targets), _MOST_TARGETS)]


@cached(64)
def question(source: assembly.Source, file_name: str, reads: tuple[str, ...] = ()) -> GPUShader:
    return passes.with_uniforms(passes.filling(reads, ["gs_result"]), source, file_name)


@cached()
def tile() -> GPUShader:
    info = passes.filling(
        [],
        PLACE_OUTPUTS,
        gs_tilts="VEC4",
        gs_origin="VEC4",
        gs_offset="VEC2",
        gs_step="VEC2",
        gs_size="VEC2",
    )
    return passes.compiled(info, shader_file("passes/tile"))


@cached()
def normal(encoded: bool, occludes: bool, keeps: bool) -> GPUShader:
    """`keeps` says that a model's own normal map lies under the relief."""
    samplers = ["gs_places", "gs_reliefs", "gs_tilts_x", "gs_tilts_y"]
    info = passes.filling(samplers + ["gs_data_0", "gs_data_1", "gs_images"] * keeps, ["gs_result"])
    numbers = {"ENCODED": encoded, "OCCLUDES": occludes, "KEEPS": keeps, "REACH": OCCLUSION_REACH}
    for name, number in numbers.items():
        info.define(f"GS_{name}", str(int(number)))
    reading = ""
    if keeps:
        info.push_constant("VEC4", "gs_kept")
        info.define("GS_SEAMLESS", "0")
        reading = colors() + passes.files("images", "site")
    return passes.compiled(info, reading + passes.files("occlusion", "normal"))


@cached()
def mesh() -> GPUShader:
    info = passes.plain(["gs_courses"], PLACE_OUTPUTS, gs_to_block="MAT4", gs_window="VEC4")
    info.vertex_in(0, "VEC3", "gs_corner_texel")
    info.vertex_in(1, "VEC3", "gs_corner_position")
    info.vertex_in(2, "VEC3", "gs_corner_normal")
    info.vertex_in(3, "VEC4", "gs_corner_tangent")
    info.vertex_in(4, "VEC2", "gs_corner_wall")
    info.vertex_in(5, "VEC3", "gs_corner_place")
    varyings = gpu.types.GPUStageInterfaceInfo("gs_varyings")
    varyings.smooth("VEC2", "gs_texel")
    varyings.smooth("VEC3", "gs_position")
    varyings.smooth("VEC3", "gs_normal")
    varyings.smooth("VEC4", "gs_tangent")
    varyings.smooth("VEC2", "gs_wall")
    varyings.smooth("VEC3", "gs_in_block")
    info.vertex_out(varyings)
    info.vertex_source(shader_file("passes/mesh_vertex"))
    return passes.compiled(info, passes.files("courses", "facing", "mesh_fragment"))


@cached()
def view_places() -> GPUShader:
    info = _view_pass(["gs_courses"], PLACE_OUTPUTS)
    return passes.compiled(info, passes.files("courses", "facing", "view_places"))


@cached()
def view_light(channels: tuple[str, ...], in_studio: bool) -> GPUShader:
    samplers = [*surface.samplers(channels, "gs_drawn"), *["gs_studio"] * in_studio]
    info = _view_pass(samplers, ["gs_result"])
    light = passes.files("view_studio" if in_studio else "view_lamp", "view_light")
    info.define("GS_SEAMLESS", "0")
    return passes.compiled(info, colors() + surface.reader(channels, "gs_drawn") + light)


@cached()
def view_show() -> GPUShader:
    info = _view_pass(["gs_draft", "gs_sharp"], ["gs_result"])
    return passes.compiled(info, shader_file("passes/view_show"))


def _view_pass(samplers: Iterable[str], outputs: Iterable[str]) -> GPUShaderCreateInfo:
    info = passes.plain(samplers, outputs, gs_to_view="MAT4")
    info.typedef_source(
        "struct GsView {\n  mat4 projection;\n  mat4 to_sky;\n  vec4 numbers;\n};\n"
    )
    info.uniform_buf(0, "GsView", "gs_view")
    varyings = gpu.types.GPUStageInterfaceInfo("gs_view_varyings")
    kinds: dict[str, passes.Type] = {
        "position": "VEC3",
        "normal": "VEC3",
        "place": "VEC3",
        "wall": "VEC2",
    }
    for slot, (name, kind) in enumerate(kinds.items()):
        info.vertex_in(slot, kind, f"gs_corner_{name}")
        varyings.smooth(kind, f"gs_seen_{name}")
    info.vertex_out(varyings)
    info.vertex_source(shader_file("passes/view_vertex"))
    return info


def colors() -> str:
    return assembly.library(tuple(CHANNELS), ("context", "filter", "color"))
