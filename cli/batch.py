"""Make every variation that a TOML job describes."""

import argparse
import re

from ..batch import job_file, runner
from ..batch.job_file import Overrides
from ..blender import paths
from ..core import tasks
from ..store import manifest
from .progress import Progress


def declare(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("job", help="the TOML file")
    add("--out", "-o", metavar="FOLDER", help="in place of the job's own")
    add("--shard", type=shard, default=(1, 1), metavar="I/N", help="only part I of N, from 1")
    add("--check", action="store_true", help="check the job and count the work, and make nothing")
    editions = parser.add_mutually_exclusive_group().add_argument
    editions("--manifest", metavar="FILE", help="take the recipes that this batch was made with")
    editions("--upgrade", action="store_true", help="take the newest, and redo what they change")


def shard(text: str) -> tuple[int, int]:
    found = re.fullmatch(r"(\d{1,9})/(\d{1,9})", text)
    if not found or not 1 <= int(found[1]) <= int(found[2]):
        raise argparse.ArgumentTypeError(f"must be from 1/N to N/N, such as 2/8, not {text!r}")
    return int(found[1]), int(found[2])


def run(arguments: argparse.Namespace, progress: Progress) -> tuple[object, str]:
    overrides = Overrides(
        arguments.out and paths.absolute("--out", arguments.out),
        arguments.manifest and paths.absolute("--manifest", arguments.manifest),
        arguments.upgrade,
    )
    job = job_file.read(paths.absolute("The job", arguments.job), overrides)
    folder = job.folder
    done = tasks.run(runner.run(job, arguments.shard, arguments.check), progress)
    verb = "to make" if arguments.check else "made"
    facts = {"made": done.made, "up_to_date": done.kept, "manifest": folder / manifest.NAME}
    if arguments.check:
        facts = {"to_make": done.made, "up_to_date": done.kept}
    return facts, f"{done.made} {verb} and {done.kept} up to date in {folder}"
