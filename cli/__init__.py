"""The command line: `grainstone`, and `blender --command grainstone`. One subcommand a file."""

import argparse
import json
import sys
from collections.abc import Sequence
from types import ModuleType

from ..core import streams
from ..core.errors import GrainstoneError
from .progress import Progress

_REFUSED, _INTERRUPTED = 1, 130


def main(arguments: Sequence[str] | None = None) -> int:
    streams.make_printable()
    modules = _commands()
    parser = argparse.ArgumentParser(
        "grainstone",
        description="Procedural materials for Blender.",
        epilog="Exit codes: 0 done, 1 refused or failed, 2 wrong usage, 130 interrupted.",
    )
    commands = parser.add_subparsers(dest="command", required=True, metavar="COMMAND")
    for name, module in modules.items():
        own = commands.add_parser(name, help=module.__doc__, description=module.__doc__)
        own.add_argument("--json", action="store_true", help="print the result as JSON")
        module.declare(own)
    try:
        given = parser.parse_args(arguments)
    except SystemExit as stop:
        return int(stop.code or 0)
    try:
        # Blender's importers and exporters chatter, and would spoil the result.
        with streams.silenced(), Progress() as progress:
            result, text = modules[given.command].run(given, progress)
    except GrainstoneError as error:
        print(f"grainstone: {error}", file=sys.stderr)
        if given.json:
            print(json.dumps({"error": str(error)}), flush=True)
        return _REFUSED
    except KeyboardInterrupt:
        print("grainstone: Interrupted.", file=sys.stderr)
        return _INTERRUPTED
    print(json.dumps(result, indent=2, default=str) if given.json else text, flush=True)
    return _REFUSED if isinstance(result, dict) and result.get("passed") is False else 0


def _commands() -> dict[str, ModuleType]:
    # Blender may print as it is imported.
    with streams.sent_to(2, 1):
        from . import apply, batch, doctor, listing, match, render, show
    return {
        "list": listing,
        "show": show,
        "render": render,
        "apply": apply,
        "match": match,
        "batch": batch,
        "doctor": doctor,
    }
