"""A lit Cycles scene for each kind of preview object."""

import math
from typing import Any

import bpy
import numpy as np
from mathutils import Vector

import grainstone as gs


def stage(recipe: gs.Recipe, preset: str, pixels: int) -> None:
    """Replaces the open file with the preset on its object, for a picture `pixels` wide."""
    bpy.ops.wm.read_factory_settings(use_empty=True)
    size = recipe.tile_side(recipe.values(preset))
    obj, eye, target = _OBJECTS[recipe.preview](size)
    mapping = "solid" if recipe.dimensions == 3 else "uv"
    texel = size * recipe.tile_detail / (2.0 * pixels)
    material = gs.apply(obj, recipe, preset=preset, mapping=mapping, texel=texel)
    if recipe.preview == "landscape":
        _raise_land(obj, material, gs.render(recipe, preset=preset, resolution=512, size=size))
    shoot(Vector(target) + size * Vector(eye), Vector(target), 70, pixels)


def shoot(eye: Vector, target: Vector, millimetres: float, pixels: int) -> None:
    """Sets up the light, a camera with that lens, and the render."""
    _light()
    lens = bpy.data.cameras.new("Camera")
    lens.lens, lens.clip_start = millimetres, (eye - target).length / 100
    scene: Any = bpy.context.scene  # the stubs lack Cycles
    scene.camera = _aimed(lens, eye, target)
    scene.render.engine = "CYCLES"
    scene.cycles.samples, scene.cycles.max_bounces, scene.cycles.filter_width = 5, 5, 1.2
    scene.cycles.denoising_prefilter, scene.cycles.denoising_quality = "NONE", "FAST"
    scene.render.resolution_x, scene.render.resolution_y = pixels, pixels * 3 // 4
    scene.view_settings.view_transform = "Standard"


# Each gives the object, the camera's offset in tiles, and the point that it looks at.
Staged = tuple[bpy.types.Object, tuple[float, float, float], tuple[float, float, float]]


def added() -> bpy.types.Object:
    assert bpy.context.object
    return bpy.context.object


def _box(dimensions: Vector) -> bpy.types.Object:
    _backdrop(50 * dimensions.x, (0, 0, -dimensions.z / 2), 0.1)
    bpy.ops.mesh.primitive_cube_add(size=1, calc_uvs=False)
    box = added()
    box.scale = dimensions
    bpy.ops.object.transform_apply()
    bevel = box.modifiers.new("Bevel", "BEVEL")
    assert isinstance(bevel, bpy.types.BevelModifier)
    bevel.width, bevel.segments = dimensions.z / 60, 3
    return box


def _beam(size: float) -> Staged:
    return (
        _box(size * Vector((0.6, 0.17, 0.12))),
        (0.56, -0.5, 0.48),
        (0.14 * size, 0, -0.02 * size),
    )


def _block(size: float) -> Staged:
    return _box(size * Vector((0.4, 0.36, 0.26))), (0.66, -1.02, 0.66), (0, 0, -0.035 * size)


def _ground(size: float) -> Staged:
    bpy.ops.mesh.primitive_plane_add(size=size)
    return added(), (0, -0.68, 0.78), (0, -0.03 * size, 0)


def _floor(size: float) -> Staged:
    _backdrop(2 * size, (0, 0, -size / 50), 0.02)
    _window(size * Vector((-0.42, 1.2, 1.05)), 0.4 * size)
    return _ground(size)


def _wall(size: float) -> Staged:
    bpy.ops.mesh.primitive_plane_add(size=size, rotation=(math.pi / 2, 0, 0))
    wall = added()
    _window(size * Vector((-1.1, -1.15, 0.33)), 0.42 * size)
    return wall, (0.5, -0.72, -0.1), (0.06 * size, 0, 0)


def _corner(size: float) -> Staged:
    _backdrop(50 * size, (0, 0, 0), 0.1)
    bpy.ops.mesh.primitive_cube_add(size=1, location=(0, 0, 0.375 * size), calc_uvs=False)
    block = added()
    block.scale = size * Vector((1, 0.5, 0.75))
    return block, (1.25, -1.9, 0.25), (0.08 * size, 0, 0.36 * size)


def _landscape(size: float) -> Staged:
    bpy.ops.mesh.primitive_grid_add(x_subdivisions=511, y_subdivisions=511, size=size)
    return added(), (0, -0.95, 0.72), (0, -0.08 * size, 0.02 * size)


def _sea(size: float) -> Staged:
    bpy.ops.mesh.primitive_plane_add(size=6 * size)
    return added(), (-0.3, -0.9, 0.27), (0, 0, 0)


def _screen(size: float) -> Staged:
    _backdrop(2 * size, (0, 0, -size / 1000), 0.004)
    bpy.ops.mesh.primitive_plane_add(size=size)
    return added(), (0, -1e-4, 1.9), (0, -0.125 * size, 0)


def _ball(size: float) -> Staged:
    radius = 0.16 * size
    _backdrop(50 * size, (0, 0, -radius), 0.1)
    bpy.ops.mesh.primitive_uv_sphere_add(
        segments=96, ring_count=48, radius=radius, rotation=(-0.5, 0.3, 0)
    )
    ball = added()
    bpy.ops.object.shade_smooth()
    _window(size * Vector((-0.9, -0.7, 0.9)), 0.6 * size)
    return ball, (0, -0.86, 0.3), (0, 0, 0)


def _cloth(size: float) -> Staged:
    """Folds, which show how it shines from every side."""
    bpy.ops.mesh.primitive_grid_add(x_subdivisions=160, y_subdivisions=40, size=1.1 * size)
    cloth = added()
    assert isinstance(cloth.data, bpy.types.Mesh)
    for vertex in cloth.data.vertices:
        x, y = vertex.co.x / size, vertex.co.y / size
        phase = 26 * (x + 0.3 * y) + 1.6 * math.sin(9 * x - 4 * y)
        vertex.co.z = 0.022 * size * math.sin(phase) * (1 + 1.2 * y)
    cloth.data.shade_smooth()
    _window(size * Vector((-0.5, 0.9, 1.2)), 0.7 * size)
    return cloth, (0, -0.5, 0.7), (0, -0.03 * size, 0)


def _pane(size: float) -> Staged:
    """With something behind it to see."""
    for x, color in ((-0.13, (0.5, 0.07, 0.02)), (0.12, (0.03, 0.17, 0.2))):
        bpy.ops.mesh.primitive_uv_sphere_add(
            radius=0.09 * size, location=size * Vector((x, 0.13, -0.09))
        )
        bpy.ops.object.shade_smooth()
        added().active_material = plain(color)
    return _box(size * Vector((0.42, 0.006, 0.36))), (0.25, -1.1, 0.2), (0, 0, -0.02 * size)


def _trunk(size: float) -> Staged:
    _backdrop(50 * size, (0, 0, -size / 2), 0.1)
    bpy.ops.mesh.primitive_cylinder_add(vertices=96, radius=size / math.pi, depth=1.5 * size)
    bpy.ops.object.shade_smooth()
    return added(), (0.4, -1.45, 0.1), (0, 0, 0)


_OBJECTS = {
    "ball": _ball,
    "cloth": _cloth,
    "pane": _pane,
    "trunk": _trunk,
    "beam": _beam,
    "block": _block,
    "corner": _corner,
    "floor": _floor,
    "ground": _ground,
    "landscape": _landscape,
    "screen": _screen,
    "sea": _sea,
    "wall": _wall,
}


def _raise_land(grid: bpy.types.Object, material: bpy.types.Material, maps: gs.Maps) -> None:
    """Moves the grid's vertices by the height map, which then stands in for the normal map."""
    assert isinstance(grid.data, bpy.types.Mesh)
    height = maps["height"]
    positions = np.empty((height.size, 3), np.float32)
    grid.data.vertices.foreach_get("co", positions.ravel())
    positions[:, 2] = height.ravel()
    grid.data.vertices.foreach_set("co", positions.ravel())
    grid.data.shade_smooth()
    nodes = _nodes(material)
    nodes.remove(next(node for node in nodes if node.type == "NORMAL_MAP"))


def _backdrop(size: float, location: tuple[float, float, float], grey: float) -> None:
    bpy.ops.mesh.primitive_plane_add(size=size, location=location)
    added().active_material = plain((grey, grey, grey))


def plain(color: tuple[float, float, float]) -> bpy.types.Material:
    material = bpy.data.materials.new("Plain")
    inputs = _nodes(material)["Principled BSDF"].inputs
    inputs["Base Color"].default_value = (*color, 1)
    inputs["Specular IOR Level"].default_value = 0
    return material


def _window(location: Vector, side: float) -> None:
    """Something sharp for a glaze to reflect. It lights nothing."""
    pane = bpy.data.lights.new("Window", "AREA")
    assert isinstance(pane, bpy.types.AreaLight)
    pane.size, pane.energy = side, 14 * side**2
    _aimed(pane, location, Vector((0, 0, 0))).visible_diffuse = False


def _light() -> None:
    """A low sun to rake the relief, and a sky with bright patches for gloss to reflect."""
    sun = bpy.data.lights.new("Sun", "SUN")
    assert isinstance(sun, bpy.types.SunLight)
    sun.energy, sun.angle, sun.color = 4.0, math.radians(5), (1.0, 0.96, 0.9)
    _aimed(sun, Vector((0.8, -0.38, 0.47)), Vector((0, 0, 0)))
    scene = bpy.context.scene
    assert scene
    scene.world = bpy.data.worlds.new("Sky")
    nodes = _nodes(scene.world)
    assert scene.world.node_tree
    patches, ramp = nodes.new("ShaderNodeTexNoise"), nodes.new("ShaderNodeValToRGB")
    patches.inputs["Scale"].default_value = 2.2
    dim, bright = ramp.color_ramp.elements
    dim.position, dim.color = 0.48, (0.13, 0.17, 0.24, 1)
    bright.position, bright.color = 0.62, (0.8, 0.8, 0.8, 1)
    scene.world.node_tree.links.new(patches.outputs[0], ramp.inputs[0])
    scene.world.node_tree.links.new(ramp.outputs["Color"], nodes["Background"].inputs["Color"])


def _nodes(block: bpy.types.Material | bpy.types.World) -> Any:
    """Untyped, because the stubs refuse a tuple for a node's color."""
    if block.node_tree is None:
        block.use_nodes = True
    assert block.node_tree
    return block.node_tree.nodes


def _aimed(
    data: bpy.types.Camera | bpy.types.Light, location: Vector, target: Vector
) -> bpy.types.Object:
    obj = bpy.data.objects.new(data.name, data)
    obj.location = location
    obj.rotation_euler = (target - location).to_track_quat("-Z", "Y").to_euler()
    collection = bpy.context.collection
    assert collection
    collection.objects.link(obj)
    return obj
