"""The programs of the passes that measure meshes and put layers on, compiled on first use."""

import gpu
from gpu.types import GPUShader

from ..core.caches import cached
from ..recipe import surface
from ..recipe.assembly import Source
from . import passes, programs
from .passes import PLACE_OUTPUTS

_SITE_OUTPUTS = ("gs_spot", "gs_normal", "gs_datum_0", "gs_datum_1")
_WHEREABOUTS = ["gs_spots", "gs_normals"]


@cached()
def site() -> GPUShader:
    info = passes.plain([], _SITE_OUTPUTS, gs_to_clip="MAT4")
    info.vertex_in(0, "VEC3", "gs_corner_position")
    varyings = gpu.types.GPUStageInterfaceInfo("gs_site_varyings")
    for slot, name in enumerate(("spot", "normal", "data_0", "data_1"), 1):
        info.vertex_in(slot, "VEC4", f"gs_corner_{name}")
        varyings.smooth("VEC4", f"gs_site_{name.removeprefix('data_')}")
    info.vertex_out(varyings)
    info.vertex_source(passes.files("site_vertex"))
    return passes.compiled(info, passes.files("site_fragment"))


@cached()
def site_of_tile() -> GPUShader:
    info = passes.filling(["gs_places"], _SITE_OUTPUTS, gs_spans="VEC4")
    return passes.compiled(info, passes.files("site_tile"))


@cached()
def site_measures() -> GPUShader:
    samplers = [*_WHEREABOUTS, "gs_coarse_0", "gs_coarse_1"]
    info = passes.filling(samplers, ["gs_fine_0", "gs_fine_1"], gs_per_uv="VEC2")
    return passes.compiled(info, passes.files("site_measures"))


@cached()
def measure(name: str) -> GPUShader:
    samplers = [*_WHEREABOUTS, "gs_data_0", "gs_data_1", "gs_tree"]
    info = passes.filling(samplers, ["gs_result"], gs_grid_at="VEC4", gs_lengths="VEC2")
    return passes.compiled(info, f"#define GS_{name.upper()}\n" + passes.files("trace", "measure"))


@cached()
def measure_mean() -> GPUShader:
    info = passes.filling([*_WHEREABOUTS, "gs_source"], ["gs_result"], gs_lengths="VEC2")
    return passes.compiled(info, passes.files("measure_mean"))


@cached()
def halve() -> GPUShader:
    samplers = ["gs_places", "gs_source"]
    info = passes.filling(samplers, ["gs_result"], gs_gain="VEC4", gs_bias="VEC4")
    return passes.compiled(info, passes.files("halve"))


@cached(64)
def mask(source: Source) -> GPUShader:
    samplers = [*_WHEREABOUTS, "gs_data_0", "gs_data_1", "gs_measured", "gs_distances"]
    samplers += ["gs_bare", "gs_images", "gs_places", "gs_smooth", "gs_under_reliefs"]
    return passes.with_uniforms(passes.filling(samplers, ["gs_score", "gs_need"]), source, "A mask")


@cached()
def reach() -> GPUShader:
    info = passes.filling(["gs_needs"], ["gs_result"], gs_pick="VEC4")
    return passes.compiled(info, passes.files("layer_reach"))


@cached()
def places() -> GPUShader:
    samplers = [*_WHEREABOUTS, "gs_places", "gs_tilts_x", "gs_tilts_y"]
    info = passes.filling(samplers, PLACE_OUTPUTS, gs_to_layer="MAT4", gs_how="VEC4")
    return passes.compiled(info, passes.files("layer_places"))


@cached()
def gather() -> GPUShader:
    info = passes.filling(["gs_needs", "gs_source"], ["gs_result"], gs_pick="VEC4")
    return passes.compiled(info, passes.files("layer_gather"))


@cached(64)
def blend(
    source: Source, under: tuple[str, ...], over: tuple[str, ...], channels: tuple[str, ...]
) -> list[GPUShader]:
    samplers = [*surface.samplers(under, "gs_under"), *surface.samplers(over, "gs_over")]
    return programs.writing(source, "A blend", [*samplers, "gs_scores", "gs_needs"], channels)
