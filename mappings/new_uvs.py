"""Tries new UVs on the evaluated copies: on the mesh itself, or through a modifier."""

from collections.abc import Callable, Sequence
from contextlib import ExitStack

import numpy as np

from ..blender import uv_modifier
from ..blender.uv_modifier import Carrier
from ..core.tasks import Steps
from ..geometry.triangles import Triangles, UvPatch
from .parts import Part
from .plan import NewUvs

LayOut = Callable[[list[Triangles]], Steps[list[UvPatch]]]


def tried(
    parts: Sequence[Part],
    afters: Sequence[str | None],
    name: str,
    block: str,
    lay_out: LayOut,
    read: Callable[[Part], Triangles] = Part.rendered,
) -> Steps[list[NewUvs]]:
    """Each part is laid out as it is after that modifier, or with None before them all."""
    # Each step is taken for all the parts at once, as every change has the scene evaluated again.
    sources, shapes = [], []
    with ExitStack() as stack:
        for part, after in zip(parts, afters, strict=True):
            stack.enter_context(part.copy.up_to(after))
        for part, after in zip(parts, afters, strict=True):
            sources.append(read(part))
            shapes.append(None if after is None else uv_modifier.topology(part.copy.mesh()))
            yield 0.0
    patches = yield from lay_out(sources)
    carriers: list[Carrier | None] = []
    for shape, source, patch, after in zip(shapes, sources, patches, afters, strict=True):
        carriers.append(uv_modifier.carrier(shape, source, patch, after or "") if shape else None)
        yield 0.0
    with ExitStack() as stack:
        for part, carrier in zip(parts, carriers, strict=True):
            if carrier:
                stack.enter_context(part.copy.carry(name, carrier, block))
                yield 0.0
        # The mesh itself gets the nearest UVs that it can have.
        for index in (index for index, carrier in enumerate(carriers) if carrier):
            bare = parts[index].copy.rendered(name, np.eye(4))
            patches[index] = UvPatch(bare.used_corners, bare.uvs[bare.used_corners])
    for part, patch in zip(parts, patches, strict=True):
        part.copy.write(name, patch)
        yield 0.0
    return list(map(NewUvs, patches, carriers))
