"""Lets one recipe call another, whose parameters and functions then carry a prefix."""

import dataclasses
import re
from collections.abc import Mapping

from ..core.labels import title
from . import glsl
from .model import Include, Recipe
from .parameters import Parameter, Value

# A piece's place is in the piece's own frame, which repeats with the tile already.
_CUT = """Surface {name}_cut(vec3 p, uint id) {{
  uint seed = gs_seed;
  bool tiling = gs_tiling;
  vec3 facing = gs_facing;
  gs_seed = id;
  gs_tiling = false;
  gs_facing = vec3(0.0, 0.0, 1.0);
  Surface s = {name}_surface({place});
  gs_seed = seed;
  gs_tiling = tiling;
  gs_facing = facing;
  return s;
}}
"""


def parameters(
    name: str, recipe: Recipe, values: Mapping[str, Value], when: Mapping[str, tuple[str, ...]]
) -> dict[str, Parameter]:
    """The recipe's parameters as its user has them, with `values` as their defaults."""
    return {
        f"{name}_{key}": dataclasses.replace(
            parameter,
            name=f"{name}_{key}",
            default=values[key],
            group=f"{title(name)} {parameter.group}".strip(),
            when={**when, **{f"{name}_{k}": choices for k, choices in parameter.when.items()}},
        )
        for key, parameter in recipe.parameters.items()
    }


def code(name: str, include: Include) -> str:
    source = glsl.without_comments(include.recipe.source)
    types = set(re.findall(r"\bstruct\s+(\w+)", source))
    own = glsl.declared_names(source) | include.recipe.parameters.keys()
    constants = {c for p in include.recipe.parameters.values() for c in p.choice_constants}

    def renamed(text: str, names: set[str]) -> str:
        def prefixed(word: re.Match[str]) -> str:
            if word[0] in constants:
                return f"{name.upper()}_{word[0]}"
            return f"{name}_{word[0]}" if word[0] in names else word[0]

        return re.sub(r"(?<![\w.])[A-Za-z_]\w*", prefixed, text)

    # A struct's fields keep their names, as they do after a dot.
    pieces = re.split(r"(\bstruct\b[^}]*\})", source)
    body = "".join(renamed(text, types if i % 2 else own) for i, text in enumerate(pieces))
    return body + _CUT.format(name=name, place="p" if include.recipe.dimensions == 3 else "p.xy")
