"""Shows how far the work is, where a person is watching."""

import sys


class Progress:
    def __init__(self) -> None:
        self._shown = ""

    def __enter__(self) -> "Progress":
        return self

    def __exit__(self, *error: object) -> None:
        self._show("")

    def __call__(self, done: float) -> None:
        self._show(f"[{'#' * int(30 * done):30}] {done:4.0%}")

    def _show(self, line: str) -> None:
        if line != self._shown and sys.stderr.isatty():
            print(f"\r{line:{len(self._shown)}}\r", end="", file=sys.stderr, flush=True)
            self._shown = line
