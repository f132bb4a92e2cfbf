"""Small pieces that the panels share."""

import textwrap
from typing import Any

from bpy.types import Context, UILayout

from ..blender import current
from ..core import tasks
from ..session import status


def form(layout: UILayout, keyframes: bool = False) -> UILayout:
    column = layout.column()
    column.use_property_split, column.use_property_decorate = True, keyframes
    return column


def section(
    layout: UILayout, name: str, closed: bool = True, owner: int | None = None
) -> UILayout | None:
    """None while it is closed. `owner` tells apart those of one name in several layers."""
    heading, body = layout.panel(f"grainstone{owner or ''}_{name}", default_closed=closed)
    heading.label(text=name, translate=False)
    return body


def notice(layout: UILayout, context: Context, text: str, icon: Any) -> UILayout:
    """A box with wrapped text, which labels cannot do themselves."""
    box = layout.box()
    column = box.column(align=True)
    column.scale_y = 0.85
    assert context.region
    width = max(int((context.region.width / current.preferences().system.ui_scale - 85) / 6), 12)
    lines = [line for row in text.splitlines() for line in textwrap.wrap(row, width)]
    for index, line in enumerate(lines[:12]):
        column.label(text=line, icon="BLANK1" if index else icon, translate=False)
    return box


def progress(layout: UILayout) -> None:
    done = status.work.task.done if status.work.task else 0.0
    layout.progress(text=tasks.notice() or f"Baking {done:.0%}. Esc cancels", factor=done)


def button(
    layout: UILayout,
    operator: str,
    label: str | None = None,
    icon: Any = "NONE",
    **properties: object,
) -> None:
    """One of Grainstone's operators, with these of its properties set."""
    given = layout.operator(f"grainstone.{operator}", text=label, icon=icon, translate=False)
    for name, value in properties.items():
        setattr(given, name, value)
