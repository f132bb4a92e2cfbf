"""What the operators share: saying why they cannot run, reporting, and working in turns."""

import math
from typing import TYPE_CHECKING, Any

import bpy
from bpy.types import Context, Event, Material

from ..blender import current
from ..core.errors import GrainstoneError
from ..core.tasks import Steps, Task, notice
from ..session import status
from ..session.selection import active_material, selected_meshes

if TYPE_CHECKING:
    from bpy.stub_internal.rna_enums import OperatorReturnItems

Outcome = set["OperatorReturnItems"]
Work = Steps[str]  # its steps, and then what to tell the user

# Nothing is remembered from one call to the next, so a script's result depends on the call alone.
HIDDEN: Any = {"HIDDEN", "SKIP_SAVE"}

_TURN = 0.08  # seconds of work before the window gets its turn
_NAVIGATION = ("MIDDLEMOUSE", "WHEEL", "TRACKPAD", "MOUSE", "INBETWEEN", "NDOF")


def needs(operator: type[bpy.types.Operator], is_met: object, reason: str) -> bool:
    """For `poll`, so that a disabled button says why."""
    if not is_met:
        operator.poll_message_set(reason)
    return bool(is_met)


def needs_meshes(operator: type[bpy.types.Operator], context: Context) -> bool:
    return needs(operator, selected_meshes(context), "Select one or more mesh objects")


def needs_material(operator: type[bpy.types.Operator], context: Context) -> bool:
    if not (material := active_material(context)):
        return needs(operator, False, "The active material was not made by Grainstone")
    return needs(operator, not material.library, "The material is linked from a library")


def polled_material(context: Context) -> Material:
    material = active_material(context)
    assert material
    return material


def summary(material: Material) -> str:
    from .. import api

    return f"{material.name}: {api.describe(material).result.summary}"


class InstantOperator(bpy.types.Operator):
    """Acts on the active material at once."""

    bl_options = {"REGISTER", "UNDO"}

    def act(self, context: Context) -> None:
        raise NotImplementedError

    @classmethod
    def poll(cls, context: Context) -> bool:
        return needs_material(cls, context)

    def execute(self, context: Context) -> Outcome:
        try:
            self.act(context)
        except GrainstoneError as error:
            self.report({"ERROR"}, str(error))
            return {"CANCELLED"}
        status.redraw(viewports=True)
        return {"FINISHED"}


class PlacingOperator(InstantOperator):
    """Moves the active material's block or pattern."""

    @classmethod
    def poll(cls, context: Context) -> bool:
        if not needs_material(cls, context):
            return False
        from .. import api
        from ..mappings import registry

        try:
            mapping = registry.of_bake(api.describe(polled_material(context)).result)
        except GrainstoneError as error:
            return needs(cls, False, str(error))
        return needs(cls, mapping.has_origin, f"A {mapping.option.label} has no place in the scene")


class TaskOperator(bpy.types.Operator):
    """From a script it runs to its end. From a button it shows progress, and Esc cancels it."""

    bl_options = {"REGISTER", "UNDO"}
    is_interactive = False

    def work(self, context: Context) -> Work:
        """It must take what it needs from the context before it first yields."""
        raise NotImplementedError

    def ask(self, context: Context, event: Event) -> Outcome:
        """The place for a dialog."""
        return self.execute(context)

    def invoke(self, context: Context, event: Event) -> Outcome:
        self.is_interactive = True
        return self.ask(context, event)

    def execute(self, context: Context) -> Outcome:
        status.work.stop()
        self._task = Task(self._steps(context), self.bl_label)
        outcome = self._advance(_TURN if self.is_interactive else math.inf)
        if outcome == {"RUNNING_MODAL"}:
            self._timer = current.window_manager().event_timer_add(0.001, window=context.window)
            current.window_manager().modal_handler_add(self)
            status.work.start(self._task, is_modal=True)
        return outcome

    def modal(self, context: Context, event: Event) -> Outcome:
        # Anything but looking around could take away what is being worked on.
        outcome: Outcome = {
            "PASS_THROUGH" if event.type.startswith(_NAVIGATION) else "RUNNING_MODAL"
        }
        try:
            if event.type == "ESC" or status.work.task is not self._task:
                outcome = {"CANCELLED"}
            elif event.type == "TIMER":
                outcome = {"CANCELLED"}  # stands if the step raises
                outcome = self._advance(_TURN)
        finally:
            if outcome & {"CANCELLED", "FINISHED"}:
                self.cancel(context)
            elif event.type == "TIMER" and context.workspace:
                context.workspace.status_text_set(
                    notice() or f"{self.bl_label}: {self._task.done:.0%}. Esc cancels"
                )
                status.redraw()
        return outcome

    def cancel(self, context: Context) -> None:
        """Blender also calls it when a dialog is dismissed, before any work."""
        self.is_interactive = False
        if not hasattr(self, "_timer"):
            return
        if status.work.task is self._task:
            status.work.stop()
        current.window_manager().event_timer_remove(self._timer)
        if context.workspace:
            context.workspace.status_text_set(None)
        status.redraw(viewports=True)

    def _steps(self, context: Context) -> Work:
        """So that a refusal before the first step is reported like any other."""
        return (yield from self.work(context))

    def _advance(self, seconds: float) -> Outcome:
        try:
            if not self._task.advance(seconds):
                return {"RUNNING_MODAL"}
        except GrainstoneError as error:
            self.report({"ERROR"}, str(error))
            return {"CANCELLED"}
        self.is_interactive = False
        self.report({"INFO"}, self._task.result)
        return {"FINISHED"}


class RebakeOperator(TaskOperator):
    """Bakes the active material again, and first asks if that would replace hand-painted pixels."""

    def rebake(self, context: Context, material: Material) -> Steps[Material]:
        raise NotImplementedError

    @classmethod
    def poll(cls, context: Context) -> bool:
        return needs_material(cls, context)

    def ask(self, context: Context, event: Event) -> Outcome:
        from ..materials import nodes

        # A dialog's own context no longer knows a pinned material.
        self.material = polled_material(context)
        if not (painted := nodes.painted(self.material)):
            return self.execute(context)
        names = ", ".join(image.name for image in painted.values())
        return current.window_manager().invoke_confirm(
            self,
            event,
            title="Replace Painted Pixels?",
            message=f"{names} will be kept as a copy.",
            confirm_text="Replace",
            icon="WARNING",
        )

    def work(self, context: Context) -> Work:
        from .. import api
        from ..materials import trust

        material = self.material if self.is_interactive else polled_material(context)
        try:
            trust.grant(material, api.describe(material).settings)
            yield from self.rebake(context, material)
        except GrainstoneError as error:
            status.of(material).error = str(error)
            raise
        status.reset(material)
        return summary(material)
