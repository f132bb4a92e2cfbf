"""The part of the Animation section that lists the frames which the file no longer shows."""

from bpy.types import UILayout

from ..materials import frame_folders
from . import widgets

_MOST_ROWS = 8


def draw(layout: UILayout) -> None:
    if not (old := [folder for folder in frame_folders.listed() if not folder.is_in_use]):
        return
    column = layout.box().column(align=True)
    column.label(text=f"Old frames: {_size(sum(each.size for each in old))}", icon="FILE_FOLDER")
    for folder in old[:_MOST_ROWS]:
        split = column.split(factor=0.6)
        split.label(text=folder.path.name, translate=False)
        row = split.row(align=True)
        row.label(text=_size(folder.size), translate=False)
        widgets.button(row, "remove_frames", "", "TRASH", folder=str(folder.path))
    if len(old) > _MOST_ROWS:
        column.label(text=f"and {len(old) - _MOST_ROWS} newer")
    if len(old) > 1:
        widgets.button(column, "remove_frames", "Remove All...")


def _size(count: int) -> str:
    for unit, name in ((1e9, "GB"), (1e6, "MB")):
        if count >= unit:
            return f"{count / unit:.{int(count < 10 * unit)}f} {name}"
    return f"{max(count // 1000, 1)} kB"
