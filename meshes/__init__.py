"""Meshes as arrays: reading them, judging their UVs, and laying out an atlas."""
