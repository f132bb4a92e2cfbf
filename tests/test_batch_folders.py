"""A batch's names, its manifest, and sharing its folder."""

import json
from contextlib import closing
from pathlib import Path

import bpy
import pytest
import scenes
from test_command_line import GREY, contents

import grainstone as gs
from grainstone import cli
from grainstone.batch import job_file, runner
from grainstone.core import tasks
from grainstone.store import manifest

HEAD = 'format = 1\noutput = "out"\nresolution = 16\n'
SET = '[sets.grey]\nrecipe = "grey.glsl"\nseeds = [1, 2]\n'


@pytest.fixture(autouse=True)
def folder(empty_file, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("grey.glsl").write_text(GREY)


def job(text, name="job.toml"):
    Path(name).write_text(HEAD + text)
    return job_file.read(Path(name).absolute(), job_file.Overrides())


def run(text, name="job.toml", shard=(1, 1)):
    return tasks.run(runner.run(job(text, name), shard, only_check=False))


def names(text):
    return [variation.name for each in job(text).sets for variation in each.variations()]


def listed():
    results = json.loads(Path("out/manifest.json").read_bytes())["results"]
    return {Path(name) for result in results for name in result["files"].values()}


def written():
    return contents("out").keys() - {Path("manifest.json")}


def test_only_names_that_would_be_shared_change():
    first = '[sets.stone]\nrecipe = "marble"\npresets = ["carrara", "calacatta"]\n'
    second = '[sets.Stone-carrara]\nrecipe = "sand"\n'
    found = names(first + second)
    assert len({name.casefold() for name in found}) == 3
    assert found[1] == "stone-calacatta-s0"
    assert sorted(names(second + first)) == sorted(found)


def test_grid_values_with_one_short_digest_get_a_name_each(monkeypatch):
    from grainstone.batch import variations

    digest = variations.digest
    monkeypatch.setattr(variations, "digest", lambda value: "0" * 8 + digest(value))
    assert len(set(names(SET + "grid = { level = [0.1, 0.2, 0.3] }"))) == 6


def test_the_manifest_lists_every_udim_tile():
    for tile in (0, 1):
        plane = scenes.add("plane", location=(3 * tile, 0, 0))
        scenes.change_uvs(plane, lambda u, v, tile=tile: (tile + 0.1 + 0.8 * u, 0.1 + 0.8 * v))
    bpy.ops.wm.save_as_mainfile(filepath=str(Path("tiles.blend").absolute()))
    run(SET + 'meshes = ["tiles.blend"]\nuvs = "auto"')
    assert listed() == written()
    assert "maps_baseColor.1002.png" in {path.name for path in listed()}


def test_a_shard_lists_only_what_has_been_made():
    for index in (2, 1):
        run(SET, shard=(index, 2))
        assert listed() == written()


def test_shards_that_end_together_leave_the_whole_manifest(monkeypatch):
    write = manifest.write

    def overtaken(folder, owner, results, texts):
        monkeypatch.setattr(manifest, "write", write)
        results = list(results)
        run(SET, shard=(2, 2))
        write(folder, owner, results, texts)

    monkeypatch.setattr(manifest, "write", overtaken)
    run(SET, shard=(1, 2))
    assert len({path.parent for path in listed()}) == 2


@pytest.mark.parametrize("flag", [[], ["--check"], ["--upgrade"]])
def test_another_job_is_refused_the_folder(flag, capsys):
    run(SET)
    before = contents("out")
    job(SET.replace("[1, 2]", "[2, 3]"), "other.toml")
    assert cli.main(["batch", "other.toml", *flag]) == 1
    assert "holds another batch, made by job.toml" in capsys.readouterr().err
    assert contents("out") == before


def test_a_job_may_be_rewritten_or_renamed():
    run(SET)
    rewritten = SET.replace("sets.grey", "sets.gray")
    assert run(rewritten).made == 2
    assert run(rewritten, "renamed.toml").kept == 2
    assert run(SET, "renamed.toml").kept == 2


def test_only_other_shards_may_run_beside_a_batch():
    with closing(runner.run(job(SET), (1, 2), only_check=False)) as running:
        next(running)
        other = SET.replace("sets.grey", "sets.gray")
        for text, name, shard in (
            (SET, "job.toml", (1, 1)),
            (SET, "job.toml", (3, 4)),
            (other, "other.toml", (2, 2)),
        ):
            with pytest.raises(gs.GrainstoneError, match=r"Another batch \(job.toml, shard 1/2\)"):
                run(text, name, shard)
        assert run(SET, shard=(2, 2)).made == 1
        assert tasks.run(running).made == 1
    assert list(Path("out").rglob(".*")) == []
