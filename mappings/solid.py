"""The solid mapping: every texel is the block's own surface at that texel's place."""

import dataclasses
import math
import zlib

import numpy as np
from mathutils import Euler

from ..engine import mesh as mesh_engine
from ..engine import repeats
from ..materials.record import Record, Result
from ..materials.textures import OnUvs
from ..meshes import arrays, fitness, grain, margins, tangents, udim, upright
from ..meshes.triangles import Triangles
from ..settings import Settings
from .plan import Plan, Survey
from .unwrap import Unwrapped

_WALL_LENGTH = 12.0  # metres of a flat pattern set aside for each plane
# Shaders count in float32, which at this many metres from its origin still has 15 microns.
_NEAR = 200.0

Anchor = tuple[float, ...]


def needs(settings: Settings) -> tuple[object, ...]:
    """All that a survey depends on, apart from the meshes."""
    placement = (settings.location, settings.rotation, settings.scale, settings.follows_parts)
    return (*placement, settings.resolution, settings.texel, settings.uvs, stride(settings))


def survey(
    unwrapped: Unwrapped, settings: Settings, before: Record | None, for_engines: bool = False
) -> Survey:
    """An engine lights a scaled object otherwise than Blender does, and needs other normals."""
    meshes, resolution = unwrapped.meshes, unwrapped.resolution
    anchors, step = list(before.result.anchors if before else []), stride(settings)
    layouts = [_layout(m, resolution, settings, anchors, step, for_engines) for m in meshes]
    tiles = udim.reached(meshes) or ()
    texel = float((fitness.extent(meshes) / resolution).max())
    plan = Plan(
        look=settings.look,
        draw=mesh_engine.Meshes(layouts, resolution, tiles).draw,
        result=Result(
            "solid", resolution, texel, unwrapped.uv_name, unwrapped.added, tiles, tuple(anchors)
        ),
        source=OnUvs(unwrapped.uv_name, repeats=settings.uvs == "stacked"),
        new_uvs=unwrapped.new_uvs,
        keeps_atlas=unwrapped.added and not unwrapped.new_uvs,
    )
    return lambda settings: dataclasses.replace(plan, look=settings.look)


def stride(settings: Settings) -> float | None:
    """Whole tiles, so that moving a flat pattern on by it changes only what is random."""
    if not settings.recipe.lies_flat:
        return None
    width = repeats.own_tile(settings.look)[0]
    return width * math.ceil(_WALL_LENGTH / width)


def placed(
    mesh: Triangles,
    positions: np.ndarray,
    sources: np.ndarray,
    settings: Settings,
    anchors: list[Anchor],
    step: float | None,
) -> tuple[np.ndarray, np.ndarray]:
    """Where points lie in the block and in a flat pattern. Each belongs to a corner in `sources`.

    A mesh far from every anchor adds one. `step` is the settings' stride.
    """
    to_block = _to_block(settings) @ mesh.to_world
    if settings.follows_parts:
        linear = mesh.to_world[:3, :3]
        scaled = np.linalg.cholesky(linear.T @ linear).T / settings.scale
        points, seed = (
            arrays.transformed(mesh.positions, scaled),
            zlib.crc32(mesh.to_world.tobytes()),
        )
        in_log = grain.cut(mesh, points, seed).at(arrays.transformed(positions, scaled), sources)
        to_block = _to_block(settings)
        to_block[:3, :3] *= settings.scale
        places = arrays.transformed(in_log, to_block)
    else:
        middle = to_block[:3] @ (*mesh.positions[mesh.corners[:, 0]].mean(axis=0, dtype=float), 1)
        to_block[:3, 3] -= _anchor(middle, anchors)
        places = arrays.transformed(positions, to_block)
    if step is None:
        return places, np.zeros((len(places), 2), np.float32)
    return places, upright.project(mesh, to_block, step).at(places, sources)


def _anchor(middle: np.ndarray, anchors: list[Anchor]) -> Anchor:
    """Where the block starts for a mesh: at its origin, or for a distant mesh somewhere nearby."""
    near = (anchor for anchor in anchors if math.dist(anchor, middle) < 2 * _NEAR)
    if (anchor := next(near, None)) is None:
        anchor = (
            (0.0, 0.0, 0.0) if math.hypot(*middle) < _NEAR else tuple(middle.round(-1).tolist())
        )
        anchors.append(anchor)
    return anchor


def _to_block(settings: Settings) -> np.ndarray:
    matrix = np.eye(4)
    matrix[:3, :3] = np.array(Euler(settings.rotation).to_matrix()).T / settings.scale
    matrix[:3, 3] = -matrix[:3, :3] @ settings.location
    return matrix


def _layout(
    mesh: Triangles,
    resolution: tuple[int, int],
    settings: Settings,
    anchors: list[Anchor],
    step: float | None,
    for_engines: bool,
) -> mesh_engine.Layout:
    margin = margins.grow(mesh, resolution)
    own = len(mesh.uvs)
    corners = np.zeros((own + len(margin.sources), 3), np.float32)
    corners[:own, :2], corners[own:, :2] = mesh.uvs * np.array(resolution, "f4"), margin.texels
    corners[own:, 2] = margin.depths
    positions = np.concatenate([mesh.positions, margin.positions])
    sources = np.concatenate([np.arange(own), margin.sources])
    places, uprights = placed(mesh, positions, sources, settings, anchors, step)
    if for_engines:
        positions *= np.linalg.norm(mesh.to_world[:3, :3], axis=0)
        mesh = mesh.scaled()
    positions -= mesh.positions[mesh.corners[0, 0]]
    to_block = _to_block(settings) @ mesh.to_world
    to_block[:3, 3] = 0
    return mesh_engine.Layout(
        corners=corners,
        positions=positions.astype(np.float32),
        normals=mesh.normals.take(sources, axis=0),
        tangents=tangents.corner_tangents(mesh).take(sources, axis=0),
        places=places.astype(np.float32),
        uprights=uprights.astype(np.float32, copy=False),
        triangles=np.concatenate([mesh.corners, margin.triangles + own], dtype=np.int32),
        to_block=to_block,
    )
