"""Declares and compiles the programs of passes."""

from collections.abc import Iterable
from typing import Literal

import gpu
from gpu.types import GPUShader, GPUShaderCreateInfo

from ..recipe import assembly
from ..recipe.assembly import shader_file
from . import compiler

Type = Literal["VEC2", "VEC3", "VEC4", "MAT4"]
PLACE_OUTPUTS = ("gs_place", "gs_tilt_x", "gs_tilt_y", "gs_faces")


# Push constants are all floats, which bind_textures cannot disturb on OpenGL.
def plain(
    samplers: Iterable[str], outputs: Iterable[str], **constants: Type
) -> GPUShaderCreateInfo:
    info = GPUShaderCreateInfo()
    for slot, name in enumerate(sorted(samplers)):
        info.sampler(slot, "FLOAT_2D", name)
    for slot, name in enumerate(outputs):
        info.fragment_out(slot, "VEC4", name)
    for name, kind in constants.items():
        info.push_constant(kind, name)
    return info


def filling(
    samplers: Iterable[str], outputs: Iterable[str], **constants: Type
) -> GPUShaderCreateInfo:
    info = plain(samplers, outputs, **constants)
    info.vertex_in(0, "VEC2", "gs_clip")
    info.vertex_source(shader_file("passes/fill"))
    return info


def with_uniforms(info: GPUShaderCreateInfo, source: assembly.Source, file_name: str) -> GPUShader:
    info.typedef_source(assembly.UNIFORMS_STRUCT)
    info.uniform_buf(0, "GsUniforms", "gs_uniforms")
    return compiler.compile_recipe(info, source, file_name)


def compiled(info: GPUShaderCreateInfo, fragment: str) -> GPUShader:
    info.fragment_source(fragment)
    return gpu.shader.create_from_info(info)


def files(*names: str) -> str:
    return "".join(shader_file(f"passes/{name}") for name in names)
