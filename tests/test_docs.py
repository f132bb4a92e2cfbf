"""The manual matches the product."""

import re

import pytest
from scenes import ROOT

import grainstone as gs
from grainstone.batch import job_file
from grainstone.recipe import assembly
from tools import gallery

PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]


def test_the_gallery_is_up_to_date():
    assert (ROOT / "docs/gallery.md").read_text("utf-8") == gallery.page()


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_and_pictures_exist(page):
    targets = re.findall(r"\]\(([^)#]+)", page.read_text("utf-8"))
    assert [target for target in targets if not (page.parent / target).exists()] == []


@pytest.mark.usefixtures("no_occlusion")
def test_the_example_recipes_draw_something(recipe_from):
    text = "".join(page.read_text("utf-8") for page in PAGES)
    examples = re.findall(r"```glsl\n(.*?)```", text, re.DOTALL)
    assert len(examples) >= 2
    for example in examples:
        assert gs.render(recipe_from(example), resolution=128, size=0.5)["color"].std() > 0.01


def test_the_example_job_has_its_variations(tmp_path):
    (job,) = re.findall(
        r"```toml\n(.*?)```", (ROOT / "docs/command-line.md").read_text("utf-8"), re.DOTALL
    )
    assert [each.count for each in job_file.parse(job, tmp_path / "a.toml").sets] == [300, 90]


def test_every_preset_has_a_thumbnail():
    wanted = {
        gallery.thumbnail(r, preset) for r in gs.recipes().values() for preset in gallery.shown(r)
    }
    assert set(ROOT.glob("thumbnails/*.jpg")) == wanted


def test_the_library_page_names_only_what_exists():
    library = assembly.library(())
    named = re.findall(r"\b(?:gs_|GS_|Gs)\w+", (ROOT / "docs/library.md").read_text("utf-8"))
    assert set(named) - set(re.findall(r"\w+", library)) == set()
