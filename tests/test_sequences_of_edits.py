"""Random runs of everyday edits, with undo, saving and reopening in between."""

import json
import tempfile
from pathlib import Path

import bpy
import numpy as np
import pytest
import scenes
from hypothesis import Phase, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, precondition, rule
from mathutils import Matrix
from scenes import add, image_node, node_of

import grainstone as gs

RECIPE = "vec3 color(vec3 p) { return 0.5 + 0.45 * sin(3.0 * p); }"
MAGENTA = (1.0, 0.0, 1.0, 1.0)

which = st.integers(0, 5)
amount = st.sampled_from([0.6, 1.3, 1.7])


def material():
    return bpy.data.materials["Waves"]


def edited():
    """The painted plate is never edited itself."""
    return [obj for obj in bpy.context.scene.objects if obj.name.startswith("Cube")]


def pick(index):
    obj = edited()[index % len(edited())]
    for other in bpy.context.scene.objects:
        other.select_set(other == obj)
    bpy.context.view_layer.objects.active = obj
    return obj


class Edits(RuleBasedStateMachine):
    def __init__(self):
        super().__init__()
        bpy.ops.wm.read_factory_settings(use_empty=True)
        gs.register()
        self.folder = tempfile.TemporaryDirectory()
        plate, cutter = (
            add("plane", size=0.3, location=(0, 0, 1)),
            add("ico_sphere", radius=0.12, subdivisions=1),
        )
        cutter.location, cutter.hide_render = (0.2, 0, 0.1), True
        cubes = [add("cube", size=0.4), add("cube", size=0.3, location=(0, 0.5, 0))]
        cubes[0].modifiers.new("Mine", "BOOLEAN").object = cutter
        (text := bpy.data.texts.new("waves.glsl")).write(RECIPE)
        gs.apply([plate, *cubes], gs.load_recipe(text), resolution=384, uvs="atlas")
        self.paint(plate)
        node_of(material(), "BSDF_PRINCIPLED").inputs["Metallic"].default_value = 0.25
        material().node_tree.nodes.new("ShaderNodeRGB").name = "Mine"
        self.own_uvs = {tuple(uv) for uv in scenes.uvs_of(cubes[0], "UVMap")} | {(0.0, 0.0)}
        gs.update(material())
        self.steps = 0
        bpy.ops.ed.undo_push()

    @staticmethod
    def paint(plate):
        image, uvs = image_node(material()).image, scenes.uvs_of(plate, "Grainstone")
        (left, bottom), (right, top) = (384 * np.array([uvs.min(axis=0), uvs.max(axis=0)])).astype(
            int
        )
        pixels = np.reshape(image.pixels[:], (384, 384, 4))
        pixels[bottom : top + 1, left : right + 1] = MAGENTA
        image.pixels = pixels.ravel()

    def teardown(self):
        gs.unregister()
        self.folder.cleanup()

    def done(self):
        """As in a window, the undo step is made before the bake."""
        bpy.ops.ed.undo_push()
        self.steps += 1

    @rule(index=which, by=amount)
    def move_and_turn(self, index, by):
        obj = pick(index)
        obj.location.x, obj.rotation_euler.z = by, by
        self.done()

    @rule(index=which, by=amount, axis=st.integers(0, 2))
    def scale(self, index, by, axis):
        pick(index).scale[axis] = by
        self.done()

    @rule(index=which, by=amount)
    def stretch_the_mesh(self, index, by):
        pick(index).data.transform(Matrix.Diagonal((1, by**0.3, 1, 1)))
        self.done()

    @rule(by=amount)
    def move_the_cutter(self, by):
        bpy.data.objects["Icosphere"].location.z = 0.1 * by
        self.done()

    @rule(index=which, kind=st.sampled_from(["ARRAY", "BEVEL", "TRIANGULATE"]))
    def toggle_a_modifier(self, index, kind):
        stack = pick(index).modifiers
        if kind in stack:
            stack.remove(stack[kind])
        else:
            stack.new(kind, kind)
        self.done()

    @precondition(lambda self: len(edited()) < 4)
    @rule(index=which)
    def copy(self, index):
        pick(index)
        bpy.ops.object.duplicate()
        bpy.context.object.location.y -= 1
        self.done()

    @precondition(lambda self: len(edited()) > 1)
    @rule(index=which)
    def join(self, index):
        other = pick(index + 1)
        pick(index)
        other.select_set(True)
        bpy.ops.object.join()
        self.done()

    @rule(index=which)
    def hide_and_show(self, index):
        pick(index).hide_set(True)
        gs.update_all()
        edited()[index % len(edited())].hide_set(False)
        self.done()

    @rule(index=which)
    def rename_the_atlas(self, index):
        layers = pick(index).data.uv_layers
        if len(layers) < 4 and (layer := layers.get(gs.describe(material()).result.uv_map)):
            layer.name = "Renamed"
        self.done()

    @rule(side=st.sampled_from([384, 512]))
    def change_the_resolution(self, side):
        material()["grainstone_resolution"] = side
        self.done()

    @precondition(lambda self: self.steps > 0)
    @rule()
    def undo(self):
        bpy.ops.ed.undo()
        self.steps -= 1

    @rule()
    def save_and_reopen(self):
        bpy.ops.wm.save_as_mainfile(filepath=str(Path(self.folder.name, "work.blend")))
        bpy.ops.wm.open_mainfile(filepath=bpy.data.filepath)
        assert not gs.is_outdated(material())
        bpy.ops.ed.undo_push()
        self.steps = 0

    @invariant()
    def each_object_shows_the_block_at_its_stored_place_and_true_size(self):
        gs.update_all()
        block = gs.describe(material()).block
        for obj in edited():
            place = np.array(json.loads(obj["grainstone_places"])["places"][block]["to_world"])
            positions, colors = scenes.surface_samples(obj, material())
            to_place = place @ np.linalg.inv(obj.matrix_world)
            assert np.linalg.svd(to_place[:3, :3])[1] == pytest.approx(1, abs=2e-3)
            fresh = scenes.waves(positions @ to_place[:3, :3].T + to_place[:3, 3])
            assert 255 * np.abs(colors - fresh)[6::7].max() < 4

    @invariant()
    def the_users_data_is_whole(self):
        gs.update_all()
        colors = scenes.surface_samples(bpy.data.objects["Plane"], material())[1][6::7]
        assert np.abs(colors - MAGENTA[:3]).max() < 0.01
        assert node_of(material(), "BSDF_PRINCIPLED").inputs["Metallic"].default_value == 0.25
        assert "Mine" in material().node_tree.nodes
        for obj in edited():
            assert {tuple(uv) for uv in scenes.uvs_of(obj, "UVMap")} <= self.own_uvs
            assert obj.data.uv_layers["UVMap"].active_render
        assert (len(bpy.data.scenes), len(bpy.data.images)) == (1, 1)


TestEdits = Edits.TestCase
# Shrinking would bake thousands of times.
TestEdits.settings = settings(max_examples=20, stateful_step_count=12, phases=[Phase.generate])
