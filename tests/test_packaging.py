"""The zip and the pip package, each installed and run outside the checkout."""

import re
import shutil
import subprocess
import sys
import tomllib
import zipfile

import pytest
from scenes import ROOT, run_python

CORNER = """
import bpy
bpy.data.objects["Cube"].select_set(False)
for rotation in ((0, 0, 0), (1.5708, 0, 0)):
    bpy.ops.mesh.primitive_plane_add(size=0.3, rotation=rotation)
planes = [bpy.data.objects["Plane"], bpy.data.objects["Plane.001"]]
planes[0].select_set(True)
"""
REPORT = """
nodes = planes[0].active_material.node_tree.nodes
print("packed:", sum(bool(node.image.packed_file) for node in nodes if node.type == "TEX_IMAGE"))
"""


def run(*command, cwd=None):
    subprocess.run(command, cwd=cwd, check=True)


def installing(archive):
    return f"""
import bpy, sys
sys.modules["grainstone"] = None
bpy.ops.extensions.package_install_files(
    filepath={str(archive)!r}, repo="user_default", enable_on_install=True
)
"""


@pytest.fixture(scope="module")
def archive(tmp_path_factory):
    folder = tmp_path_factory.mktemp("zip")
    run(sys.executable, ROOT / "tools/build_zip.py", "--out", folder)  # which also validates it
    return next(folder.glob("*.zip"))


@pytest.fixture(scope="module")
def repository(tmp_path_factory):
    """The working tree, committed to a repository of its own."""
    folder = tmp_path_factory.mktemp("git") / "any-name"
    shutil.copytree(
        ROOT, folder, ignore=shutil.ignore_patterns(".*", "out", "build", "dist", "*.egg-info")
    )
    run("git", "init", "--quiet", cwd=folder)
    run("git", "add", ".", cwd=folder)
    identity = ("-c", "user.name=Test", "-c", "user.email=test@example.org")
    run("git", *identity, "commit", "--quiet", "--no-gpg-sign", "-m", "Test", cwd=folder)
    return folder


def test_the_zip_holds_the_product_and_nothing_else(archive):
    files = [name for name in zipfile.ZipFile(archive).namelist() if not name.endswith("/")]
    folders = {name.split("/")[0] for name in files if "/" in name}
    assert not folders & {"tests", "docs", "benchmarks", "examples", "tools"}
    others = {name for name in files if not name.endswith((".py", ".glsl", ".jpg"))}
    assert "thumbnails/marble-carrara.jpg" in files
    data = {"store/editions.json", "store/known_tiles.json"}
    data |= {"settings/effects.toml", "store/stacks.toml", "store/tags.toml"}
    data |= {f"matching/looks/{path.name}" for path in ROOT.glob("matching/looks/*.npy")}
    assert others == {"blender_manifest.toml", "LICENSE", "thumbnails/LICENSE", *data}


@pytest.mark.smoke
def test_the_zip_installs_runs_the_operator_and_disables(archive, tmp_path):
    use = """
name = "bl_ext.user_default.grainstone"
bpy.context.preferences.addons[name].preferences.max_resolution = 256
bpy.ops.grainstone.apply(recipe="marble")
print("largest:", max(max(image.size) for image in bpy.data.images))
bpy.ops.preferences.addon_disable(module=name)
left = [n for n in dir(bpy.types) + dir(bpy.types.WindowManager) if "grainstone" in n.lower()]
print("left:", left + dir(bpy.ops.grainstone))
"""
    output = run_python(
        CORNER + installing(archive) + use + REPORT, tmp_path, BLENDER_USER_RESOURCES=tmp_path
    )
    for line in ("packed: 3", "largest: 256", "left: []"):
        assert line in output


def test_the_scripting_pages_examples_run_against_the_extension(archive, tmp_path):
    page = (ROOT / "docs/scripting.md").read_text("utf-8")
    examples = "".join(re.findall(r"```python\n(.*?)```", page, re.DOTALL))
    output = run_python(installing(archive) + examples, tmp_path, BLENDER_USER_RESOURCES=tmp_path)
    assert "stripes.glsl:1: " in output
    for made in ("room/Calacatta_Marble.glb", "wet_bricks/sprites/Lava_emissive.png"):
        assert (tmp_path / made).exists()


@pytest.mark.parametrize("source", ["wheel", "git"])
def test_pip_installs_a_working_package(source, repository, tmp_path):
    pip = (sys.executable, "-m", "pip", "--quiet")
    wanted = f"git+{repository.as_uri()}"
    if source == "wheel":
        run(*pip, "wheel", "--no-deps", "--wheel-dir", tmp_path, repository)
        wanted = next(tmp_path.glob("*.whl"))
    run(*pip, "install", "--no-deps", "--target", tmp_path / "site", wanted)
    job = "import grainstone as gs\ngs.apply(planes, 'marble')\nprint(gs.__file__)"
    output = run_python(CORNER + job + REPORT, tmp_path, PYTHONPATH=tmp_path / "site")
    assert str(tmp_path / "site") in output
    assert "packed: 3" in output


def test_the_manifest_and_the_package_have_one_version():
    manifest, project = (
        tomllib.loads((ROOT / name).read_text("utf-8"))
        for name in ("blender_manifest.toml", "pyproject.toml")
    )
    assert manifest["version"] == project["project"]["version"]
