"""A scene for trying things in, which leaves no trace in the file and wakes no handler."""

from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager
from typing import Any, TypeVar, cast

import bpy
from bpy.types import ID, Depsgraph, Material, NodeTree, Object

from . import current, keyframes
from .properties import has_property

_NAME = ".Grainstone"  # the dot keeps it out of Blender's lists
_MARK = "grainstone_scratch"
_HANDLERS = (
    "depsgraph_update_pre",
    "depsgraph_update_post",
    "frame_change_pre",
    "frame_change_post",
)

_Block = TypeVar("_Block", bound=ID)


class ScratchScene:
    """It has a material that marks the faces to bake, wherever modifiers take them."""

    def __init__(self, material: Material | None, frame: int) -> None:
        self.made: list[ID] = []
        self.scene = self.own(bpy.data.scenes.new(_NAME))
        self.marker = material or self.own(bpy.data.materials.new(_NAME))
        self.groups: dict[tuple[str, str], NodeTree] = {}  # of the atlases' modifiers
        self.copies: list[Any] = []  # of evaluated_copies, which imports this
        self.cleanup = ExitStack()
        self.with_modifiers = True  # on the copies that are made in it
        self.scene.unit_settings.scale_length = current.scene().unit_settings.scale_length
        # Updating the view layer would also write that frame's values into the user's objects.
        with handlers_muted():
            self.scene.frame_set(frame)
        self._is_another_frame, self._evaluated = frame != current.scene().frame_current, 0

    def own(self, block: _Block) -> _Block:
        block[_MARK] = True
        self.made.append(block)
        return block

    def depsgraph(self) -> Depsgraph:
        depsgraph = self.scene.view_layers[0].depsgraph
        assert depsgraph
        with handlers_muted():
            # What has just been added has the values of the user's frame, until the frame is set.
            if self._is_another_frame and self._evaluated < len(self.made):
                self.scene.frame_set(self.scene.frame_current)
                for block in self.made[self._evaluated :]:
                    if isinstance(block, Object):
                        keyframes.hold(block, block.evaluated_get(depsgraph))
            self._evaluated = len(self.made)
            depsgraph.update()
        return depsgraph


@contextmanager
def opened(material: Material | None, frame: int | None = None) -> Iterator[ScratchScene]:
    made = ScratchScene(material, current.scene().frame_current if frame is None else frame)
    try:
        with made.cleanup:
            yield made
    finally:
        bpy.data.batch_remove(list(filter(current.exists, made.made)))


def owns(block: ID) -> bool:
    return has_property(block, _MARK)


def sweep() -> None:
    """An undo step that was made in the middle of a bake brings its scratch data back."""
    data = bpy.data
    if any(map(owns, data.scenes)):
        kinds = (
            data.scenes,
            data.objects,
            data.meshes,
            data.curves,
            data.materials,
            data.node_groups,
        )
        data.batch_remove(
            [block for kind in kinds for block in cast(Iterable[ID], kind) if owns(block)]
        )


@contextmanager
def handlers_muted() -> Iterator[None]:
    saved = [
        (handlers, handlers[:])
        for name in _HANDLERS
        if (handlers := getattr(bpy.app.handlers, name))
    ]
    for handlers, _ in saved:
        handlers.clear()
    try:
        yield
    finally:
        for handlers, functions in saved:
            handlers[:] = functions
