"""Lists the built-in recipes' present texts as released. Run it after changing one.

A text that was stored by its id alone is taken from git, once the recipe no longer has it.
"""

import json
import subprocess
from pathlib import PurePath

from grainstone.recipe import catalogue, model
from grainstone.store import editions

from .run import ROOT

STORED_BY_ID = {"0.1.0": "e05c4a4", "0.2.0": "c413e4e"}


def git(*arguments: str) -> str:
    return subprocess.check_output(["git", *arguments], cwd=ROOT, encoding="utf-8")


def texts_at(commit: str) -> dict[str, str]:
    paths = git("ls-tree", "-r", "--name-only", commit, "shaders/recipes").split()
    return {PurePath(path).stem: git("show", f"{commit}:{path}") for path in paths}


def main() -> None:
    released = json.loads(editions.LIST.read_bytes())["released"]
    newest = {name: recipe.source for name, recipe in catalogue.built_in().items()}
    by_id = {release: texts_at(commit) for release, commit in STORED_BY_ID.items()}
    for texts in (*by_id.values(), newest):
        for name, text in texts.items():
            digest = model.digest_of(text)
            released[name] = list(dict.fromkeys([*released.get(name, []), digest]))
            if text != newest.get(name):
                editions.old_text_path(name, digest).write_text(text, "utf-8", newline="\n")
    digests = {
        release: {name: model.digest_of(text) for name, text in texts.items()}
        for release, texts in by_id.items()
    }
    listed = json.dumps({"released": released, "stored_by_id": digests}, indent=1, sort_keys=True)
    editions.LIST.write_text(listed + "\n", "utf-8", newline="\n")


if __name__ == "__main__":
    main()
