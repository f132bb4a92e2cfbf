"""Keeps two batches out of one folder, where each would write over the other's work."""

import dataclasses
import json
import math
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from ..core import files, scratch_folders
from ..core.errors import GrainstoneError
from ..store import manifest, migrations
from ..store.manifest import JobId
from .job_file import Job

_CLAIM = "batch.json"


def check_owner(job: Job) -> None:
    path = job.folder / manifest.NAME
    owner = manifest.job_of(path) if path.is_file() else None
    if owner and not owner.is_same_job(job.id):
        raise GrainstoneError(
            f"{job.folder} holds another batch, made by {owner.file}, and two batches cannot share "
            f"a folder. Choose another with --out, or remove {manifest.NAME} to take this one over."
        )


@contextmanager
def claimed(job: Job, shard: tuple[int, int]) -> Iterator[None]:
    """Each run shows its claim before it reads the others', so two cannot miss each other."""
    with files.staging(job.folder) as own:
        claim = {"job": dataclasses.asdict(job.id), "shard": shard}
        (own / _CLAIM).write_bytes(json.dumps(claim).encode())
        for other, (index, count) in _claims(job.folder, own):
            overlaps = (index - shard[0]) % math.gcd(count, shard[1]) == 0
            if overlaps or not other.is_same_job(job.id):
                raise GrainstoneError(
                    f"Another batch ({other.file}, shard {index}/{count}) is running in "
                    f"{job.folder}. Two batches can share a folder only as different shards of one "
                    "job. Wait for it, or choose another folder with --out."
                )
        check_owner(job)
        yield


def _claims(folder: Path, own: Path) -> Iterator[tuple[JobId, tuple[int, int]]]:
    for scratch in set(scratch_folders.in_use(folder)) - {own}:
        try:
            stored = json.loads((scratch / _CLAIM).read_bytes())
            job, (index, count) = JobId(**stored["job"]), stored["shard"]
        except (OSError, *migrations.DAMAGE):
            continue  # an export's, or that of a batch which is yet to read the claims
        yield job, (index, count)
