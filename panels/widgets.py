"""Small pieces that the panels share."""

import textwrap
from typing import Any

from ..live import status


def form(layout: Any, keyframes: bool = False) -> Any:
    column = layout.column()
    column.use_property_split, column.use_property_decorate = True, keyframes
    return column


def section(layout: Any, name: str, closed: bool = True) -> Any:
    """None while it is closed."""
    heading, body = layout.panel(f"grainstone_{name}", default_closed=closed)
    heading.label(text=name, translate=False)
    return body


def notice(layout: Any, context: Any, text: str, icon: str) -> Any:
    """A box with wrapped text, which labels cannot do themselves."""
    box = layout.box()
    column = box.column(align=True)
    column.scale_y = 0.85
    width = max(int((context.region.width / context.preferences.system.ui_scale - 85) / 6), 12)
    lines = [line for row in text.splitlines() for line in textwrap.wrap(row, width)]
    for index, line in enumerate(lines[:12]):
        column.label(text=line, icon="BLANK1" if index else icon, translate=False)
    return box


def progress(layout: Any) -> None:
    work = status.work
    layout.progress(text=f"Baking {work.done:.0%}. Esc cancels", factor=work.done)
