"""Checks the graphics driver, and hands over a report."""

import textwrap

from bpy.types import Context, UIPopupMenu

from ..blender import current
from ..core.errors import GrainstoneError
from .base import TaskOperator, Work


class GRAINSTONE_OT_doctor(TaskOperator):
    bl_idname = "grainstone.doctor"
    bl_label = "Check This Computer"
    bl_description = (
        "Draw a few known tiles to test the graphics driver, and copy the result for a bug report"
    )
    bl_options = {"REGISTER"}

    def work(self, context: Context) -> Work:
        from ..api import doctor

        report = yield from doctor.examine()
        if self.is_interactive:
            current.window_manager().clipboard = report.text
            _show(report.text)
        else:
            print(report.text)
            if not report.passed:
                raise GrainstoneError("A check failed. The console has the report.")
        return "Every check passed" if report.passed else "A check failed"


def _show(text: str) -> None:
    def draw(menu: UIPopupMenu, context: Context) -> None:
        assert menu.layout
        for row in text.splitlines():
            for line in textwrap.wrap(row, 100, max_lines=4):
                menu.layout.label(text=line, translate=False)

    current.window_manager().popup_menu(draw, title="Copied to the Clipboard", icon="COPYDOWN")
