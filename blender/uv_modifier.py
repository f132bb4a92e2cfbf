"""The modifier that gives a mesh its atlas, where the user's modifiers copy or add faces.

It reads the UVs from a carrier: a hidden copy of the mesh as it renders at that point.
"""

import dataclasses
from collections.abc import Callable, Collection, Iterable, Iterator
from contextlib import ExitStack
from dataclasses import dataclass
from typing import Any, cast

import bpy
import numpy as np
from bpy.types import ID, Mesh, Modifier, NodesModifier, NodeTree, Object

from ..geometry import arrays
from ..geometry.triangles import Triangles, UvPatch
from . import mesh_arrays
from .node_graph import Graph, Wire

NAME = "Grainstone UVs"

Made = Callable[[ID], object]  # is told of each new data block

_BLOCK = "grainstone_block"  # on the node group: the block whose UVs it writes


@dataclass(frozen=True)
class Carrier:
    after: str  # the user's modifier that it follows, or empty to come first
    positions: np.ndarray
    vertices: np.ndarray  # by corner, as is the next
    uvs: np.ndarray
    starts: np.ndarray  # by face, as is the next
    # The affine maps from a position to U and to V. All zero where the face is another material's.
    planes: np.ndarray


def topology(mesh: Mesh) -> tuple[np.ndarray, np.ndarray]:
    """What a carrier needs beyond the triangles: every vertex, and each face's first corner."""
    return mesh_arrays.vertex_positions(mesh), mesh_arrays.column(
        mesh.polygons, "loop_start", np.int32
    )


def carrier(
    shape: tuple[np.ndarray, np.ndarray], faces: Triangles, patch: UvPatch, after: str
) -> Carrier:
    positions, starts = shape
    uvs = np.zeros_like(faces.uvs)
    uvs[patch.corners] = patch.uvs
    by_size = np.argsort(faces.areas)
    corners = faces.corners[by_size]
    start, flat = faces.positions[corners[:, 0]], uvs[corners].astype(np.float64)
    first, second = faces.sides[by_size].swapaxes(0, 1)
    normal = np.cross(first, second)
    normal /= np.maximum(arrays.dot(normal, normal), 1e-40)[:, None]
    duals = np.stack([np.cross(second, normal), np.cross(normal, first)], axis=1)
    slopes = np.einsum("nku,nki->nui", flat[:, 1:] - flat[:, :1], duals)
    planes = np.zeros((len(starts), 3, 3), np.float32)
    # A face's largest triangle is written last, and stands for it.
    planes[faces.faces[by_size], :2] = slopes
    planes[faces.faces[by_size], 2, :2] = flat[:, 0] - arrays.dot(slopes, start[:, None])
    planes[faces.faces, 2, 2] = 1
    return Carrier(after, positions, faces.vertices, uvs, starts, planes)


def node_group(uv_name: str, block: str, made: Made) -> NodeTree:
    """One serves all of a material's objects, whose modifiers each name their carrier."""
    graph = Graph(NAME, "GeometryNodeTree", {"Geometry": "Geometry", "Carrier": "Object"})
    made(graph.tree)
    cast(bpy.types.GeometryNodeTree, graph.tree).is_modifier = True
    graph.tree[_BLOCK] = block
    carried = graph.add("GeometryNodeObjectInfo", graph.inputs["Carrier"])["Geometry"]
    # Instances are left alone, as they may have atlases of their own.
    components = graph.add("GeometryNodeSeparateComponents", graph.inputs["Geometry"])
    mesh = components.pop("Mesh")

    def sampled(name: str, domain: str, index: Wire) -> Wire:
        value = graph.one("GeometryNodeInputNamedAttribute", name, data_type="FLOAT_VECTOR")
        kinds = {"data_type": "FLOAT_VECTOR", "domain": domain}
        return graph.one("GeometryNodeSampleIndex", carried, value, index, **kinds)

    def switch(kind: str, *inputs: Wire) -> Wire:
        return graph.one("GeometryNodeSwitch", *inputs, input_type=kind)

    # The viewport may show another topology than the render, whose faces take the nearest plane.
    counts = [graph.add("GeometryNodeAttributeDomainSize", shape) for shape in (mesh, carried)]
    ours, theirs = (
        graph.vector(*(c[f"{k} Count"] for k in ("Point", "Face", "Face Corner"))) for c in counts
    )
    differs = ours.then("DISTANCE", theirs)
    index, position = graph.one("GeometryNodeInputIndex"), graph.one("GeometryNodeInputPosition")
    nearest = graph.one("GeometryNodeSampleNearest", carried, position, domain="FACE")
    face = graph.one(
        "GeometryNodeFieldOnDomain",
        switch("INT", differs, index, nearest),
        data_type="INT",
        domain="FACE",
    )
    along_u, along_v, rest = (sampled(f"plane {row}", "FACE", face) for row in range(3))
    projected = graph.vector(position.dot(along_u), position.dot(along_v)) + rest
    uvs = switch("VECTOR", differs, sampled("uv", "CORNER", index), projected)
    stored = graph.one(
        "GeometryNodeStoreNamedAttribute",
        mesh,
        rest.xyz()[2],
        uv_name,
        uvs,
        data_type="FLOAT2",
        domain="CORNER",
    )
    joined = graph.one("GeometryNodeJoinGeometry", [stored, *components.values()])
    return graph.finish({"Geometry": ("Geometry", joined)})


def add(obj: Object, group: NodeTree, data: Carrier, made: Made, undo: ExitStack) -> Modifier:
    stack, active = obj.modifiers, obj.modifiers.active
    made(holder := bpy.data.objects.new(f".{NAME}", _carrier_mesh(data, made)))
    # Appending the object to another file puts its carrier in the scene, and may unhide it.
    holder.hide_viewport, holder.hide_render, holder.scale = True, True, (0, 0, 0)
    modifier = cast(NodesModifier, stack.new(NAME, "NODES"))
    undo.callback(take_off, obj, modifier)
    modifier.node_group, modifier.show_expanded = group, False
    _set_carrier(modifier, holder)
    modifier.use_pin_to_last = bool(data.after) and stack[data.after].use_pin_to_last
    here, there = stack.find(modifier.name), stack.find(data.after) if data.after else -1
    # An earlier atlas may still cover faces that have since gone to this material.
    while there + 1 < len(stack) and there + 1 != here and block_of(stack[there + 1]):
        there += 1
    stack.move(here, there + 1 if here > there else there)
    stack.active = active
    return modifier


def block_of(modifier: Modifier) -> str | None:
    """None for a modifier of the user's."""
    group = getattr(modifier, "node_group", None)
    return group.get(_BLOCK) if group else None


def is_carrier(obj: Object) -> bool:
    """Appending an object puts its carrier in the scene, where Select All finds it."""
    return isinstance(obj.data, Mesh) and obj.name.startswith(f".{NAME}")


def other_than(obj: Object, blocks: Collection[str]) -> Iterator[Modifier]:
    """Grainstone's modifiers on the object that write UVs for none of these blocks."""
    return (m for m in list(obj.modifiers) if block_of(m) and block_of(m) not in blocks)


def take_off(obj: Object, modifier: Modifier) -> None:
    # Blender 5.2 would go on counting it as a user of its carrier.
    if block_of(modifier) and carrier_of(modifier):
        _set_carrier(modifier, None)
    obj.modifiers.remove(modifier)


def remove(used: Iterable[tuple[Object, Modifier]], others: Collection[ID] = ()) -> None:
    """Takes each modifier off its object, and removes what only they used, with the others."""
    left: set[ID | None] = set()
    for obj, modifier in used:
        left |= {cast(NodesModifier, modifier).node_group, carrier_of(modifier)}
        take_off(obj, modifier)
    unused = [
        b
        for b in left
        if b and b.users == len(getattr(b, "users_collection", ()) if b.users else ())
    ]
    meshes = [block.data for block in unused if isinstance(block, Object)]
    if unused or others:
        bpy.data.batch_remove([*unused, *meshes, *others])


def read_carrier(mesh: Mesh) -> tuple[Triangles, np.ndarray]:
    """The faces that it has UVs for, and every face's planes."""
    rows = [mesh_arrays.read_vectors(mesh, f"plane {row}", len(mesh.polygons)) for row in range(3)]
    faces, planes = mesh_arrays.read(mesh, [0], "uv", np.eye(4)), np.stack(rows, axis=1)
    used = planes[faces.faces, 2, 2] > 0
    return dataclasses.replace(faces, corners=faces.corners[used], faces=faces.faces[used]), planes


def carrier_of(modifier: Any) -> Object | None:
    socket = modifier.node_group.interface.items_tree.get("Carrier")
    if socket and hasattr(modifier, "properties"):
        return getattr(modifier.properties.inputs, socket.identifier).value
    return socket and modifier.get(socket.identifier)


def _set_carrier(modifier: Any, holder: Object | None) -> None:
    """Blender 5.2 moved a modifier's inputs."""
    key = modifier.node_group.interface.items_tree["Carrier"].identifier
    if hasattr(modifier, "properties"):
        getattr(modifier.properties.inputs, key).value = holder
    else:
        modifier[key] = holder


def _carrier_mesh(data: Carrier, made: Made) -> Mesh:
    mesh: Any = bpy.data.meshes.new(f".{NAME}")
    made(mesh)
    for items, name, values in (
        (mesh.vertices, "co", data.positions),
        (mesh.loops, "vertex_index", data.vertices),
        (mesh.polygons, "loop_start", data.starts),
    ):
        items.add(len(values))
        items.foreach_set(name, values.ravel())
    mesh.update(calc_edges=True)
    mesh_arrays.add_vectors(mesh, "uv", "CORNER", data.uvs)
    for row in range(3):
        mesh_arrays.add_vectors(mesh, f"plane {row}", "FACE", data.planes[:, row])
    return mesh
