"""Make every variation that a TOML job describes."""

import argparse
import re
from typing import Any

from .. import files, steps
from ..batches import job_file, runner
from .progress import Progress


def declare(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("job", help="the TOML file")
    add("--out", "-o", metavar="FOLDER", help="in place of the job's own")
    add("--shard", type=shard, default=(1, 1), metavar="I/N", help="only part I of N, from 1")
    add("--check", action="store_true", help="check the job and count the work, and make nothing")


def shard(text: str) -> tuple[int, int]:
    found = re.fullmatch(r"(\d{1,9})/(\d{1,9})", text)
    if not found or not 1 <= int(found[1]) <= int(found[2]):
        raise argparse.ArgumentTypeError(f"must be from 1/N to N/N, such as 2/8, not {text!r}")
    return int(found[1]), int(found[2])


def run(arguments: argparse.Namespace, progress: Progress) -> tuple[Any, str]:
    job = job_file.read(files.path_from("The job", arguments.job))
    folder = files.path_from("--out", arguments.out) if arguments.out else job.folder
    done = steps.run(runner.run(job, folder, arguments.shard, arguments.check), progress)
    verb = "to make" if arguments.check else "made"
    facts = {"made": done.made, "up_to_date": done.kept, "manifest": folder / runner.MANIFEST}
    if arguments.check:
        facts = {"to_make": done.made, "up_to_date": done.kept}
    return facts, f"{done.made} {verb} and {done.kept} up to date in {folder}"
