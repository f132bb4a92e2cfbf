"""The shader program of each pass, compiled on first use and kept."""

import dataclasses
from collections import deque
from collections.abc import Iterable
from typing import Literal

import gpu
from gpu.types import GPUShader, GPUShaderCreateInfo

from ..core import caches
from ..core.caches import Until, cached
from ..core.channels import CHANNELS
from ..recipe import assembly, surface
from ..recipe.assembly import shader_file
from . import compiler

OCCLUSION_REACH = 32  # texels


_Type = Literal["VEC2", "VEC3", "VEC4", "MAT4"]

_PLACE_OUTPUTS = ("gs_place", "gs_tilt_x", "gs_tilt_y")
_KEPT = 64
_MOST_TARGETS = 5  # Blender's frame buffers take six, and the relief has one

_compiled_lately: deque[assembly.Source] = deque(maxlen=_KEPT)


def compile_notice(inputs: assembly.ShaderInputs) -> str:
    """What to tell the user if drawing these will have to compile first."""
    is_compiled = assembly.assemble(inputs) in _compiled_lately
    return "" if is_compiled else f"Compiling {inputs.recipe.label}"


@caches.kept(Until.DISABLED)
def _forget() -> None:
    _compiled_lately.clear()


@cached(_KEPT)
def shade(source: assembly.Source, file_name: str, channels: tuple[str, ...]) -> list[GPUShader]:
    """One for each of the draws."""
    shaders = []
    for drawn in draws(channels):
        spare = "".join(f"vec4 {t.name};\n" for t in surface.targets(channels) if t not in drawn)
        outputs = ["gs_relief", *(target.name for target in drawn)]
        info = _filling_pass(["gs_places", "gs_tilts_x", "gs_tilts_y"], outputs)
        whole = dataclasses.replace(source, after=spare + source.after)
        shaders.append(_with_recipe(info, whole, file_name))
    _compiled_lately.append(source)
    return shaders


def draws(channels: tuple[str, ...]) -> list[tuple[surface.Target, ...]]:
    """What each draw of the recipe writes. Only one with nearly every channel needs a second."""
    targets = surface.targets(channels)
    return [targets[n : n + _MOST_TARGETS] for n in range(0, len(targets), _MOST_TARGETS)]


@cached(64)
def question(source: assembly.Source, file_name: str) -> GPUShader:
    return _with_recipe(_filling_pass([], ["gs_result"]), source, file_name)


@cached()
def tile() -> GPUShader:
    info = _filling_pass(
        [],
        _PLACE_OUTPUTS,
        gs_tilts="VEC4",
        gs_origin="VEC4",
        gs_offset="VEC2",
        gs_step="VEC2",
        gs_size="VEC2",
    )
    return _compiled(info, shader_file("passes/tile"))


@cached()
def normal(encoded: bool, occludes: bool) -> GPUShader:
    info = _filling_pass(["gs_places", "gs_reliefs", "gs_tilts_x", "gs_tilts_y"], ["gs_result"])
    info.define("GS_ENCODED", str(int(encoded)))
    info.define("GS_OCCLUDES", str(int(occludes)))
    info.define("GS_REACH", str(OCCLUSION_REACH))
    return _compiled(info, shader_file("passes/occlusion") + shader_file("passes/normal"))


@cached()
def mesh() -> GPUShader:
    info = _pass(["gs_courses"], _PLACE_OUTPUTS, gs_to_block="MAT4", gs_window="VEC4")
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
    return _compiled(info, shader_file("passes/courses") + shader_file("passes/mesh_fragment"))


@cached()
def view_places() -> GPUShader:
    info = _view_pass(["gs_courses"], _PLACE_OUTPUTS)
    return _compiled(info, shader_file("passes/courses") + shader_file("passes/view_places"))


@cached()
def view_light(channels: tuple[str, ...]) -> GPUShader:
    samplers = ["gs_reliefs", *(target.name for target in surface.targets(channels))]
    info = _view_pass(samplers, ["gs_result"])
    info.define("GS_SEAMLESS", "0")
    library = assembly.library(tuple(CHANNELS), ("context", "filter", "color"))
    return _compiled(info, library + surface.reader(channels) + shader_file("passes/view_light"))


@cached()
def view_show() -> GPUShader:
    info = _view_pass(["gs_draft", "gs_sharp"], ["gs_result"])
    return _compiled(info, shader_file("passes/view_show"))


# Push constants are all floats, which bind_textures cannot disturb on OpenGL.
def _pass(
    samplers: Iterable[str], outputs: Iterable[str], **constants: _Type
) -> GPUShaderCreateInfo:
    info = GPUShaderCreateInfo()
    for slot, name in enumerate(samplers):
        info.sampler(slot, "FLOAT_2D", name)
    for slot, name in enumerate(outputs):
        info.fragment_out(slot, "VEC4", name)
    for name, kind in constants.items():
        info.push_constant(kind, name)
    return info


def _filling_pass(
    samplers: Iterable[str], outputs: Iterable[str], **constants: _Type
) -> GPUShaderCreateInfo:
    info = _pass(samplers, outputs, **constants)
    info.vertex_in(0, "VEC2", "gs_clip")
    info.vertex_source(shader_file("passes/fill"))
    return info


def _view_pass(samplers: Iterable[str], outputs: Iterable[str]) -> GPUShaderCreateInfo:
    info = _pass(samplers, outputs, gs_to_view="MAT4")
    info.typedef_source("struct GsView {\n  mat4 projection;\n  vec4 numbers;\n};\n")
    info.uniform_buf(0, "GsView", "gs_view")
    varyings = gpu.types.GPUStageInterfaceInfo("gs_view_varyings")
    kinds: dict[str, _Type] = {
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


def _with_recipe(info: GPUShaderCreateInfo, source: assembly.Source, file_name: str) -> GPUShader:
    info.typedef_source(assembly.UNIFORMS_STRUCT)
    info.uniform_buf(0, "GsUniforms", "gs_uniforms")
    return compiler.compile_recipe(info, source, file_name)


def _compiled(info: GPUShaderCreateInfo, fragment: str) -> GPUShader:
    info.fragment_source(fragment)
    return gpu.shader.create_from_info(info)
