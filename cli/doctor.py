"""Check the graphics driver against known tiles, and describe this machine for a bug report."""

import argparse
import dataclasses

from ..api import doctor
from ..core import tasks
from .progress import Progress


def declare(parser: argparse.ArgumentParser) -> None:
    """It takes no arguments of its own."""


def run(arguments: argparse.Namespace, progress: Progress) -> tuple[object, str]:
    report = tasks.run(doctor.examine(), progress)
    return dataclasses.asdict(report) | {"passed": report.passed}, report.text
