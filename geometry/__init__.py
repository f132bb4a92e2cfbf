"""Meshes as arrays: judging their UVs, and laying out an atlas. Nothing here needs bpy."""
