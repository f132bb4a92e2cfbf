"""Meshes as arrays: their UVs, atlases, grain and courses. Nothing here needs bpy."""
