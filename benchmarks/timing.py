"""What the benchmarks share."""

import statistics
import time
from collections.abc import Callable, Sequence

import bpy
import gpu


def seconds(job: Callable[[], object]) -> float:
    start = time.perf_counter()
    job()
    return time.perf_counter() - start


def medians(jobs: Sequence[Callable[[], object]], rounds: int) -> list[float]:
    """The jobs take turns, so that a busy spell of the machine slows them alike."""
    turns = ([seconds(job) for job in jobs] for _ in range(rounds))
    return [statistics.median(times) for times in zip(*turns, strict=True)]


def machine() -> str:
    platform = gpu.platform
    driver = f"{platform.backend_type_get()}, {platform.renderer_get()}"
    return f"Blender {bpy.app.version_string}, {driver}"
