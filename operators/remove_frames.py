"""Removes folders of frames that the open file no longer shows."""

from bpy.props import StringProperty
from bpy.types import Context, Event

from ..blender import current
from .base import HIDDEN, InstantOperator, Outcome


class GRAINSTONE_OT_remove_frames(InstantOperator):
    bl_idname = "grainstone.remove_frames"
    bl_label = "Remove Old Frames"
    bl_description = "Delete frames that this file no longer shows. Another saved file may use them"
    bl_options = {"INTERNAL"}

    folder: StringProperty(description="Its path, or nothing for every old one", options=HIDDEN)

    @classmethod
    def poll(cls, context: Context) -> bool:
        return True

    def invoke(self, context: Context, event: Event) -> Outcome:
        return current.window_manager().invoke_confirm(
            self,
            event,
            title="Delete these frames?" if self.folder else "Delete all old frames?",
            message="A saved file or an undo step may still show them.",
            confirm_text="Delete",
            icon="WARNING",
        )

    def act(self, context: Context) -> None:
        from ..materials import frame_folders

        old = [folder for folder in frame_folders.listed() if not folder.is_in_use]
        frame_folders.remove(self.folder or old)
