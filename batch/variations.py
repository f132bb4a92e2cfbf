"""The variations of one set, each with a name and values that stay as the job grows."""

import dataclasses
import hashlib
import itertools
import json
import math
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from ..core import files
from ..exporting.options import ExportOptions
from ..recipe.model import Recipe
from ..recipe.parameters import Value
from ..settings.layers import Layer

# A mesh, a preset, a seed, a sample's number, and the grid's values.
_Point = tuple[Path | None, str | None, int, int, dict[str, object]]


@dataclass(frozen=True)
class Span:
    """Anything between two numbers or two colors."""

    low: Any
    high: Any

    def at(self, share: float) -> Value:
        if isinstance(self.low, tuple):
            return tuple(a + share * (b - a) for a, b in zip(self.low, self.high, strict=True))
        if isinstance(self.low, int):
            return min(self.low + int(share * (self.high - self.low + 1)), self.high)
        return float(f"{self.low + share * (self.high - self.low):.12g}")


@dataclass(frozen=True)
class Variation:
    name: str
    preset: str | None
    seed: int
    mesh: Path | None
    varied: dict[str, object]  # the values from the grid and the random ranges
    params: dict[str, Value]  # every parameter's


@dataclass(frozen=True)
class VariationSet:
    name: str
    recipe: Recipe
    presets: Mapping[str | None, Mapping[str, Value]]
    layers: Mapping[str | None, tuple[Layer, ...]]  # by preset
    params: Mapping[str, object]
    seeds: Sequence[int]
    meshes: Sequence[Path | None]
    grid: Mapping[str, Sequence[object]]
    random: Mapping[str, Span | Sequence[object]]
    samples: int
    keywords: Mapping[str, object]  # for render, or with meshes for apply
    export: ExportOptions
    ambiguous: frozenset[str] = frozenset()  # the names that several would have, in lower case

    @property
    def count(self) -> int:
        axes = (self.meshes, self.presets, self.seeds, *self.grid.values())
        return math.prod(map(len, axes)) * self.samples

    def variations(self) -> Iterator[Variation]:
        for plain, (mesh, preset, seed, sample, point) in self.points():
            name = plain
            if plain.casefold() in self.ambiguous:
                own = [self.name, mesh and mesh.stem, preset, seed, sample, point]
                name += f"-x{digest(own)[:16]}"
            varied = point | {key: _drawn(plain, key, among) for key, among in self.random.items()}
            params = {**self.presets[preset], **self.recipe.given({**self.params, **varied})}
            yield Variation(name, preset, seed, mesh, varied, params)

    def points(self) -> Iterator[tuple[str, _Point]]:
        """Each combination, with the name that it has unless another has that too."""
        axes: tuple[Iterable[Any], ...] = (
            self.meshes,
            self.presets,
            self.seeds,
            range(self.samples),
            *self.grid.values(),
        )
        for mesh, preset, seed, sample, *values in itertools.product(*axes):
            point = dict(zip(self.grid, values, strict=True))
            words = [self.name, mesh and mesh.stem, preset]
            name = "-".join(files.safe_name(word) for word in words if word)
            name += f"-s{seed}" + (f"-g{digest(point)[:8]}" if point else "")
            name += f"-r{sample}" if self.random else ""
            yield name, (mesh, preset, seed, sample, point)


def told_apart(sets: Sequence[VariationSet]) -> list[VariationSet]:
    """All that would share a name get a longer one, so the job's order decides nothing."""
    seen: set[str] = set()
    shared: set[str] = set()
    for name in (name.casefold() for each in sets for name, _ in each.points()):
        (shared if name in seen else seen).add(name)
    return [dataclasses.replace(each, ambiguous=frozenset(shared)) for each in sets]


def digest(value: object) -> str:
    return hashlib.sha256(json.dumps(value, sort_keys=True).encode()).hexdigest()


def _drawn(name: str, key: str, among: Span | Sequence[object]) -> object:
    share = int(digest([name, key])[:12], 16) / 16**12
    return among.at(share) if isinstance(among, Span) else among[int(share * len(among))]
