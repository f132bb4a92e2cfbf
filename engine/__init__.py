"""The only user of Blender's gpu module: arrays go in, and arrays come out."""

import bpy  # noqa: F401, as the wheel has no gpu module until this is imported
