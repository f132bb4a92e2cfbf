"""Tries the likeliest presets on a photo, and refines the one that comes nearest."""

from dataclasses import dataclass
from pathlib import Path

import numpy as np

from ..core import srgb, tasks
from ..core.tasks import Steps
from ..engine import programs
from ..recipe.model import Recipe
from ..recipe.parameters import Value
from ..settings.material import Settings
from . import colors, index, pictures, pieces, sliders
from .fitting import Fit
from .index import Candidate

_TRIED, _ROUNDS = 3, 4
_RHYTHM = 0.5  # the share of its cost that a layout saves by agreeing with the photo


@dataclass(frozen=True)
class _Trial:
    fit: Fit
    candidate: Candidate
    laid: pieces.Laid

    @property
    def cost(self) -> float:
        return (self.fit.cost + self.candidate.distance) * (1 - _RHYTHM * self.laid.rhythm**2)


def match(path: Path, recipe: Recipe | None, width: float) -> Steps[Settings]:
    photo, parts = pictures.sample(path, width), 1 + _TRIED + _ROUNDS
    ranked = yield from tasks.part(
        index.nearest(photo, [recipe] if recipe else index.choices()), 0, parts
    )
    trials = []
    for count, candidate in enumerate(_varied(ranked), 1):
        trials.append((yield from tasks.part(_tried(candidate), count, parts)))
    best = min(trials, key=lambda trial: trial.cost)
    for count in range(_ROUNDS):
        if not (yield from tasks.part(best.fit.improve(), 1 + _TRIED + count, parts)):
            break
    return colors.with_mean_of(best.candidate.photo, best.laid.restored(best.fit.settings))


def changes(settings: Settings) -> dict[str, Value]:
    """The values that differ from its preset's, as a person would type them."""
    preset = settings.recipe.values(settings.preset)
    found: dict[str, Value] = {}
    for name, value in settings.params.items():
        parameter = settings.recipe.parameters[name]
        if isinstance(value, tuple) and (typed := srgb.as_hex(value)) != srgb.as_hex(preset[name]):
            found[name] = typed
        elif isinstance(value, float) and not np.isclose(value, preset[name], 0.005, 0):
            found[name] = float(np.clip(float(f"{value:.3g}"), parameter.min, parameter.max))
    return found


def _varied(ranked: list[Candidate]) -> list[Candidate]:
    """The best of each recipe, and then those with other choices, which no slider could reach."""
    by_recipe: dict[object, Candidate] = {}
    by_choices: dict[object, Candidate] = {}
    for each in ranked:
        fixed = [v for v in each.settings.params.values() if not isinstance(v, float | tuple)]
        by_recipe.setdefault(each.settings.recipe, each)
        by_choices.setdefault(tuple(fixed), each)
    return list((by_recipe if len(by_recipe) > 1 else by_choices).values())[:_TRIED]


def _tried(candidate: Candidate) -> Steps[_Trial]:
    settings, photo = candidate.settings, candidate.photo
    with tasks.about_to_block(programs.compile_notice(settings.inputs)):
        yield 0.0
    settings = sliders.zoomed(settings, candidate.zoom)
    laid = yield from tasks.part(pieces.laid_like(photo, settings), 0, 3)
    tinted = colors.with_mean_of(photo, laid.settings, share=0.5)
    start = yield from tasks.part(colors.with_extremes_of(photo, tinted), 1, 3)
    fit = Fit(start, photo, laid.measured)
    yield from tasks.part(fit.improve(), 2, 3)
    return _Trial(fit, candidate, laid)
