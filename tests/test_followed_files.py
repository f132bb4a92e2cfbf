"""The path of a followed GLSL file, through saving and moving."""

import shutil

import bpy
import pytest
from scenes import add

import grainstone as gs
from grainstone.materials import sources, trust

KEY = "grainstone_file"


@pytest.fixture
def project(empty_file, tmp_path):
    """An unsaved file whose material follows the project's glsl/own.glsl."""
    folder = tmp_path / "authors_secret"
    (folder / "glsl").mkdir(parents=True)
    (folder / "scenes").mkdir()
    (folder / "glsl/own.glsl").write_text("vec3 color(vec3 p) { return vec3(1, 0, 0); }")
    gs.register()
    add("plane", size=0.01)
    bpy.ops.grainstone.use_file(filepath=str(folder / "glsl/own.glsl"))
    yield folder
    gs.unregister()


def material():
    return bpy.data.objects["Plane"].active_material


def save(path, **options):
    bpy.ops.wm.save_as_mainfile(filepath=str(path), compress=False, **options)


def stored_in(path):
    bpy.ops.wm.open_mainfile(filepath=str(path))
    return material()[KEY]


def is_followed_and_trusted(project):
    is_trusted = trust.allows(material(), gs.describe(material()).settings)
    return is_trusted and sources.followed(material()) == project / "glsl/own.glsl"


def test_a_moved_project_follows_its_own_file(project, tmp_path):
    save(project / "work.blend")
    assert is_followed_and_trusted(project)
    assert b"authors_secret/glsl" not in (project / "work.blend").read_bytes()
    moved = shutil.move(project, tmp_path / "moved")
    (moved / "glsl/own.glsl").write_text("vec3 color(vec3 p) { return vec3(0, 1, 0); }")
    assert stored_in(moved / "work.blend") == "//glsl/own.glsl"
    assert not is_followed_and_trusted(moved)
    assert gs.update(material()).diffuse_color[:3] == pytest.approx((0, 1, 0), abs=1e-3)


@pytest.mark.parametrize("copy", [False, True])
@pytest.mark.parametrize("was_saved", [False, True])
def test_saving_to_another_folder(was_saved, copy, project):
    if was_saved:
        save(project / "work.blend")
    save(project / "scenes/other.blend", copy=copy)
    assert is_followed_and_trusted(project)
    assert stored_in(project / "scenes/other.blend") == "//../glsl/own.glsl"


def test_a_save_that_fails_changes_nothing(project):
    save(project / "work.blend")
    with pytest.raises(RuntimeError):
        save(project / "glsl/own.glsl/inside/work.blend")
    assert material()[KEY] == "//glsl/own.glsl"


def test_a_path_that_undo_brings_back_means_what_it_meant(project):
    save(project / "work.blend")
    bpy.ops.ed.undo_push()
    save(project / "scenes/other.blend")
    add("cube")
    bpy.ops.ed.undo_push()
    bpy.ops.ed.undo()
    assert is_followed_and_trusted(project)


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("{}/glsl/own.glsl", "//glsl/own.glsl"),
        ("//glsl\\own.glsl", "//glsl/own.glsl"),
        ("Q:\\Users\\Ann\\own.glsl", "//own.glsl"),
    ],
)
def test_the_paths_of_earlier_releases_are_rewritten(old, new, project):
    gs.unregister()
    material()[KEY] = old.format(project)
    save(project / "work.blend")
    gs.register()
    assert stored_in(project / "work.blend") == old.format(project)
    bpy.ops.wm.save_mainfile()
    assert stored_in(project / "work.blend") == new
