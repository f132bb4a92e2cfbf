"""Builds test scenes, and reads their results back without Grainstone's help."""

import io
import math
import os
import subprocess
import sys
import tempfile
import textwrap
from pathlib import Path

import bpy
import numpy as np
from mathutils import Matrix, Vector
from PIL import Image

ROOT = Path(__file__).resolve().parent.parent
RISE = np.array([0.3, -0.2, 0.25])


def waves(positions):
    """The sRGB color that the painted_position recipe gives."""
    return 0.5 + 0.45 * np.sin(3 * np.asarray(positions))


def to_srgb(linear):
    linear = np.maximum(linear, 0)
    return np.where(linear <= 0.0031308, 12.92 * linear, 1.055 * linear ** (1 / 2.4) - 0.055)


def empty_file():
    """The preferences stay, as resetting them too takes five times as long."""
    bpy.ops.wm.read_homefile(use_empty=True, use_factory_startup=True)


def add(kind, scale=(1, 1, 1), **options):
    getattr(bpy.ops.mesh, f"primitive_{kind}_add")(**options)
    bpy.context.object.scale = scale
    return bpy.context.object


def from_faces(vertices, faces, name="Mesh"):
    mesh = bpy.data.meshes.new(name)
    mesh.from_pydata(vertices, [], faces)
    obj = bpy.data.objects.new(name, mesh)
    bpy.context.collection.objects.link(obj)
    return obj


def change_uvs(obj, change):
    for corner in obj.data.uv_layers[0].uv:
        corner.vector = change(*corner.vector)


def uvs_of(obj, name):
    return np.array([corner.vector[:] for corner in obj.data.uv_layers[name].uv])


def corner(side, to_world, depth=None):
    """A floor and a separate wall, which meet along the X axis of `to_world`."""
    depth = depth or side
    floor = add("plane", size=side, location=(0, depth / 2, 0))
    wall = add("plane", size=side, location=(0, 0, depth / 2), rotation=(-math.pi / 2, 0, 0))
    for obj in (floor, wall):
        obj.data.transform(Matrix.Diagonal((1, depth / side, 1, 1)))
        obj.matrix_world = to_world @ obj.matrix_basis
    return floor, wall


def node_of(material, kind):
    return next(node for node in material.node_tree.nodes if node.type == kind)


def image_node(material, socket="Base Color"):
    node = node_of(material, "BSDF_PRINCIPLED").inputs[socket].links[0].from_node
    return node.inputs["Color"].links[0].from_node if node.type == "NORMAL_MAP" else node


def packed_pixels(material, socket="Base Color"):
    """The packed file as Pillow reads it, from 0 to 1, with row 0 at the bottom."""
    data = image_node(material, socket).image.packed_file.data
    return np.atleast_3d(np.array(Image.open(io.BytesIO(data))))[::-1] / 255


def bilinear(pixels, uvs):
    height, width = pixels.shape[:2]
    at = uvs * (width, height) - 0.5
    low = np.floor(at).astype(int)
    (x, y), (tx, ty) = low.T, (at - low).T[..., None]

    def texel(dx, dy):
        return pixels[np.clip(y + dy, 0, height - 1), np.clip(x + dx, 0, width - 1)]

    below = texel(0, 0) * (1 - tx) + texel(1, 0) * tx
    return below * (1 - ty) + (texel(0, 1) * (1 - tx) + texel(1, 1) * tx) * ty


def looked_up(material, uvs, near):
    """The color image at the UVs, on the UDIM tiles of the UVs in `near`."""
    colors = np.full((len(uvs), 3), np.nan)
    files = image_node(material).image.packed_files
    for file in files:
        pixels = np.array(Image.open(io.BytesIO(file.packed_file.data)))[::-1] / 255
        corner = divmod(file.tile_number - 1001, 10)[::-1]
        here = (np.floor(uvs + 1e-4 * (near - uvs)) == corner).all(axis=1)
        colors[here] = bilinear(pixels, uvs[here] - corner)
    return colors


def surface_samples(obj, material):
    """World positions and the color image there: at each triangle's corners, edges and middle."""
    evaluated = obj.evaluated_get(bpy.context.evaluated_depsgraph_get())
    mesh = evaluated.data
    name = node_of(material, "UVMAP").uv_map or next(
        u.name for u in mesh.uv_layers if u.active_render
    )
    triangles = [
        t
        for t in mesh.loop_triangles
        if t.area > 1e-9
        and evaluated.material_slots[t.material_index].material.original == material
    ]
    points = np.array([evaluated.matrix_world @ vertex.co for vertex in mesh.vertices])
    weights = np.array([*np.eye(3), *(1 - np.eye(3)) / 2, np.ones(3) / 3])
    positions = (weights @ points[np.array([t.vertices[:] for t in triangles])]).reshape(-1, 3)
    uvs = (weights @ uvs_of(evaluated, name)[np.array([t.loops[:] for t in triangles])]).reshape(
        -1, 2
    )
    return positions, looked_up(material, uvs, np.repeat(uvs[6::7], 7, axis=0))


def position_error(obj, material):
    """The largest error of a painted_position bake, in 255ths."""
    positions, colors = surface_samples(obj, material)
    return 255 * np.abs(colors - waves(positions)).max()


def view_from_above(to_world=None, centre=(0, 0)):
    """A camera matrix that looks down the Z axis of `to_world`."""
    return (to_world or Matrix()) @ Matrix.Translation(Vector((*centre, 5)))


def render(view, width, resolution, engine="CYCLES", samples=1, row_step=1):
    """An orthographic Cycles render of `width` metres, as point samples of linear color.

    Its rows are `row_step` times as far apart as its columns.
    """
    scene = bpy.context.scene
    scene.camera = bpy.data.objects.new("Camera", bpy.data.cameras.new("Camera"))
    scene.collection.objects.link(scene.camera)
    scene.camera.matrix_world = view
    scene.camera.data.type, scene.camera.data.ortho_scale = "ORTHO", width
    scene.render.engine = engine
    scene.eevee.taa_render_samples, scene.render.filter_size = 1, 0
    scene.eevee.use_shadows = False  # it renders only what glows, and they take half its time
    scene.cycles.samples, scene.cycles.use_denoising, scene.cycles.filter_width = (
        samples,
        False,
        0.01,
    )
    scene.render.resolution_x, scene.render.resolution_y = resolution
    scene.render.pixel_aspect_y = row_step
    scene.render.image_settings.file_format = "OPEN_EXR"
    with tempfile.TemporaryDirectory() as folder:
        scene.render.filepath = f"{folder}/render.exr"
        bpy.ops.render.render(write_still=True)
        image = bpy.data.images.load(scene.render.filepath)
        pixels = np.array(image.pixels[:]).reshape(*resolution[::-1], 4)[..., :3]
    bpy.data.batch_remove([image, scene.camera])
    return pixels


def seen_color(material, view, width, side):
    """The sRGB color that Cycles finds on the surfaces in view."""
    glow_with(material, "Base Color")
    return to_srgb(render(view, width, (side, side)))


def glow_with(material, socket):
    """Makes the material emit what reaches a Principled input, so that a render reads it."""
    source = node_of(material, "BSDF_PRINCIPLED").inputs[socket].links[0].from_socket
    glow_with_output(material, source, signed=socket == "Normal")


def glow_with_output(material, source, signed):
    """A signed vector is emitted as 0.5 + 0.5 v."""
    tree = material.node_tree
    shift = tree.nodes.new("ShaderNodeVectorMath")
    shift.operation = "MULTIPLY_ADD"
    shift.inputs[1].default_value = [0.5 if signed else 1] * 3
    shift.inputs[2].default_value = [0.5 if signed else 0] * 3
    tree.links.new(source, shift.inputs[0])
    tree.links.new(shift.outputs[0], node_of(material, "OUTPUT_MATERIAL").inputs["Surface"])


def snapshot():
    """All of the file that Grainstone could have changed."""
    kinds = (
        "objects",
        "meshes",
        "materials",
        "images",
        "scenes",
        "cameras",
        "shape_keys",
        "node_groups",
        "collections",
    )
    return {
        "blocks": {
            kind: [(b.name, b.users, dict(b.items()).keys()) for b in getattr(bpy.data, kind)]
            for kind in kinds
        },
        "uvs": {
            (mesh.name, layer.name): (
                layer.active,
                layer.active_render,
                [c.vector[:] for c in layer.uv],
            )
            for mesh in bpy.data.meshes
            for layer in mesh.uv_layers
        },
        "slots": [[slot.material for slot in obj.material_slots] for obj in bpy.data.objects],
        "modifiers": [obj.modifiers.keys() for obj in bpy.data.objects],
        "records": [material.get("grainstone") for material in bpy.data.materials],
        "nodes": [
            nodes_of(material.node_tree) for material in bpy.data.materials if material.node_tree
        ],
        **workspace(),
    }


def nodes_of(tree):
    def value(socket):
        held = getattr(socket, "default_value", None)
        return held[:] if hasattr(held, "__len__") else held

    def shown(node):
        return [getattr(node, name, None) for name in ("image", "node_tree", "uv_map", "extension")]

    return (
        {
            n.name: (n.get("grainstone_role"), shown(n), list(map(value, n.inputs)))
            for n in tree.nodes
        },
        {
            (k.from_node.name, k.from_socket.name, k.to_node.name, k.to_socket.name)
            for k in tree.links
        },
    )


def workspace():
    render = bpy.context.scene.render
    return {
        "selection": (list(bpy.context.selected_objects), bpy.context.active_object),
        "mode": bpy.context.mode,
        "render": (render.engine, render.resolution_x, render.filepath, bpy.context.scene.camera),
    }


def run_python(code, cwd, python=sys.executable, **environment):
    """Runs a script in a process of its own, which must exit with code 0. Returns its output."""
    script = Path(cwd, "script.py")
    script.write_text(textwrap.dedent(code), "utf-8")
    done = subprocess.run(
        [python, script],
        cwd=cwd,
        env=os.environ
        | {"PWD": str(cwd)}
        | {key: str(value) for key, value in environment.items()},
        capture_output=True,
        encoding="utf-8",
        errors="replace",
        timeout=300,
    )
    assert done.returncode == 0, (done.stdout + done.stderr)[-2000:]
    assert "Traceback" not in done.stdout + done.stderr, done.stdout + done.stderr
    return done.stdout
