"""What the operators share: finding their subject, reporting, and working in slices."""

import time
from collections.abc import Generator
from typing import Any

import bpy

from .. import later
from ..errors import GrainstoneError

Work = Generator[float, None, str]  # its steps, and then what to tell the user

_TURN = 0.08  # seconds of work before the window gets its turn
_NAVIGATION = ("MIDDLEMOUSE", "WHEEL", "TRACKPAD", "MOUSE", "INBETWEEN", "NDOF")


def active_material(context: Any) -> Any:
    """The one that the panels show, if Grainstone made it."""
    obj = context.view_layer and context.view_layer.objects.active
    material = getattr(context, "material", None) or (obj and obj.active_material)
    return material if material and "grainstone" in material else None


def selected_meshes(context: Any) -> list[bpy.types.Object]:
    """The active one comes first, so that its linked duplicates take its place in the block."""
    meshes = [obj for obj in context.selected_objects or [] if obj.type == "MESH"]
    return sorted(meshes, key=lambda obj: obj != context.active_object)


def needs(operator: Any, is_met: object, reason: str) -> bool:
    """For `poll`, so that a disabled button says why."""
    if not is_met:
        operator.poll_message_set(reason)
    return bool(is_met)


def needs_meshes(operator: Any, context: Any) -> bool:
    return needs(operator, selected_meshes(context), "Select one or more mesh objects")


def needs_material(operator: Any, context: Any) -> bool:
    material = active_material(context)
    return needs(operator, material, "The active material was not made by Grainstone") and needs(
        operator, not material.library, "The material is linked from a library"
    )


class Quick(bpy.types.Operator):
    """Acts on the active material at once."""

    bl_options = {"REGISTER", "UNDO"}

    def act(self, context: Any) -> None:
        raise NotImplementedError

    @classmethod
    def poll(cls, context: Any) -> bool:
        return needs_material(cls, context)

    def execute(self, context: Any) -> Any:
        try:
            self.act(context)
        except GrainstoneError as error:
            self.report({"ERROR"}, str(error))
            return {"CANCELLED"}
        later.status.redraw(viewports=True)
        return {"FINISHED"}


class Worker(bpy.types.Operator):
    """From a script it runs to its end. From a button it shows progress, and Esc cancels it."""

    bl_options = {"REGISTER", "UNDO"}
    is_watched = False

    def work(self, context: Any) -> Work:
        """It must take what it needs from the context before it first yields."""
        raise NotImplementedError

    def ask(self, context: Any, event: Any) -> Any:
        """The place for a dialog."""
        return self.execute(context)

    def invoke(self, context: Any, event: Any) -> Any:
        self.is_watched = True
        return self.ask(context, event)

    def execute(self, context: Any) -> Any:
        if watcher := later.loaded("watcher"):
            watcher.drop_work()
        self._work = self.work(context)
        if not self.is_watched:
            return self._advance(float("inf"))
        if (outcome := self._advance(_TURN)) == {"RUNNING_MODAL"}:
            self._timer = context.window_manager.event_timer_add(0.001, window=context.window)
            context.window_manager.modal_handler_add(self)
            later.status.work.label, later.status.work.is_modal = self.bl_label, True
        return outcome

    def modal(self, context: Any, event: Any) -> Any:
        # Anything but looking around could take away what is being worked on.
        outcome = {"PASS_THROUGH" if event.type.startswith(_NAVIGATION) else "RUNNING_MODAL"}
        try:
            if event.type == "TIMER":
                outcome = {"CANCELLED"}  # stands if the step raises
                outcome = self._advance(_TURN)
            elif event.type == "ESC":
                outcome = {"CANCELLED"}
        finally:
            if outcome & {"CANCELLED", "FINISHED"}:
                self.cancel(context)
            elif event.type == "TIMER":
                done = later.status.work.done
                context.workspace.status_text_set(f"{self.bl_label}: {done:.0%}. Esc cancels")
                later.status.redraw()
        return outcome

    def cancel(self, context: Any) -> None:
        """Blender also calls it when a dialog is dismissed, before any work."""
        self.is_watched = False
        if not hasattr(self, "_timer"):
            return
        self._work.close()
        context.window_manager.event_timer_remove(self._timer)
        later.status.work.label, later.status.work.is_modal = "", False
        if context.workspace:
            context.workspace.status_text_set(None)
        later.status.redraw(viewports=True)

    def _advance(self, seconds: float) -> Any:
        deadline = time.monotonic() + seconds
        try:
            while time.monotonic() < deadline:
                later.status.work.done = next(self._work)
        except StopIteration as stop:
            self.is_watched = False
            self.report({"INFO"}, stop.value)
            return {"FINISHED"}
        except GrainstoneError as error:
            self.report({"ERROR"}, str(error))
            return {"CANCELLED"}
        return {"RUNNING_MODAL"}


class Redrawing(Worker):
    """Bakes the active material again, and first asks if that would replace hand-painted pixels."""

    @classmethod
    def poll(cls, context: Any) -> bool:
        return needs_material(cls, context)

    def ask(self, context: Any, event: Any) -> Any:
        # A dialog's own context no longer knows a pinned material.
        self.material = active_material(context)
        if not (painted := later.nodes.painted(self.material)):
            return self.execute(context)
        names = ", ".join(image.name for image in painted.values())
        return context.window_manager.invoke_confirm(
            self,
            event,
            title="Replace Painted Pixels?",
            message=f"{names} will be kept as a copy.",
            confirm_text="Replace",
            icon="WARNING",
        )

    def subject(self, context: Any) -> Any:
        return self.material if self.is_watched else active_material(context)

    def redraw(self, material: Any, changes: dict[str, Any], **how: Any) -> Work:
        try:
            later.trust.grant(material)
            yield from later.api.redraw(material, changes, brief=self.is_watched, **how)
        except GrainstoneError as error:
            later.status.of(material).error = str(error)
            raise
        later.status.reset(material)
        return summary(material)


def summary(material: Any) -> str:
    return f"{material.name}: {later.api.describe(material).result.summary}"
