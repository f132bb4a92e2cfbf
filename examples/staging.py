"""Props, lights and cameras for the demo's scenes."""

import math
from collections.abc import Sequence
from typing import Any

import bpy
from mathutils import Vector

import grainstone as gs

Point = tuple[float, float, float]


def cover(
    objects: bpy.types.Object | Sequence[bpy.types.Object], look: str, **keywords: Any
) -> None:
    """`look` is a recipe, or a recipe and its preset as in `fabric/linen`."""
    recipe, _, preset = look.partition("/")
    gs.apply(objects, recipe, preset=preset or None, **{"texel": 0.0018, **keywords})


def named(name: str) -> bpy.types.Object:
    """The object just added."""
    obj = bpy.context.object
    assert obj
    obj.name = name
    return obj


def add_aimed(
    data: bpy.types.Camera | bpy.types.Light, location: Point, target: Point
) -> bpy.types.Object:
    obj = bpy.data.objects.new(data.name, data)
    obj.location = location
    obj.rotation_euler = (Vector(target) - Vector(location)).to_track_quat("-Z", "Y").to_euler()
    collection = bpy.context.collection
    assert collection
    collection.objects.link(obj)
    return obj


def add_box(name: str, low: Point, high: Point, bevel: float = 0.0) -> bpy.types.Object:
    bpy.ops.mesh.primitive_cube_add(size=1, location=(Vector(low) + Vector(high)) / 2)
    box = named(name)
    box.scale = Vector(high) - Vector(low)
    bpy.ops.object.transform_apply(location=False)
    if bevel:
        modifier = box.modifiers.new("Bevel", "BEVEL")
        assert isinstance(modifier, bpy.types.BevelModifier)
        modifier.width, modifier.segments = bevel, 2
    return box


def add_quad(name: str, corner: Point, across: Point, up: Point) -> bpy.types.Object:
    start, right, top = Vector(corner), Vector(across), Vector(up)
    return add_mesh(name, [start, start + right, start + right + top, start + top], [(0, 1, 2, 3)])


def add_mesh(name: str, points: Sequence[Any], faces: Sequence[Sequence[int]]) -> bpy.types.Object:
    mesh = bpy.data.meshes.new(name)
    mesh.from_pydata(points, [], faces)
    obj = bpy.data.objects.new(name, mesh)
    collection = bpy.context.collection
    assert collection
    collection.objects.link(obj)
    return obj


def add_ball(name: str, radius: float, location: Point) -> bpy.types.Object:
    bpy.ops.mesh.primitive_uv_sphere_add(segments=64, radius=radius, location=location)
    bpy.ops.object.shade_smooth()
    return named(name)


def add_parent(name: str, parts: Sequence[bpy.types.Object], location: Point, turn: float) -> None:
    bpy.ops.object.empty_add(location=location, rotation=(0, 0, math.radians(turn)))
    for part in parts:
        part.parent = named(name)


def cut(solid: bpy.types.Object, low: Point, high: Point) -> None:
    cutter = add_box("Opening", low, high)
    cutter.hide_render, cutter.display_type = True, "WIRE"
    modifier = solid.modifiers.new("Opening", "BOOLEAN")
    assert isinstance(modifier, bpy.types.BooleanModifier)
    modifier.object = cutter


def add_sun(strength: float, angle: float, location: Point) -> None:
    sun = bpy.data.lights.new("Daylight", "SUN")
    assert isinstance(sun, bpy.types.SunLight)
    sun.energy, sun.angle, sun.color = strength, angle, (1.0, 0.97, 0.92)
    add_aimed(sun, location, (0.0, 0.0, 0.0))


def frame(
    sky: Point,
    eye: Point,
    target: Point,
    focal_length: float,
    samples: int,
    height: int = 720,
    shift: float = 0.0,
    view_transform: str = "Khronos PBR Neutral",
) -> None:
    scene: Any = bpy.context.scene  # the stubs lack Cycles
    scene.world = bpy.data.worlds.new("Sky")
    scene.world.color = sky
    if scene.world.node_tree:
        scene.world.node_tree.nodes["Background"].inputs["Color"].default_value[:3] = sky
    lens = bpy.data.cameras.new("Camera")
    lens.lens, lens.shift_y = focal_length, shift
    scene.camera = add_aimed(lens, eye, target)
    scene.render.engine = "CYCLES"
    scene.cycles.samples, scene.cycles.filter_width = samples, 1.1
    scene.cycles.max_bounces = 5
    scene.cycles.caustics_reflective = False
    scene.render.resolution_x, scene.render.resolution_y = 1280, height
    scene.view_settings.view_transform = view_transform
