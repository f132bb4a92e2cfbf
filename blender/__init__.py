"""Blender's own data: evaluated meshes, UV maps, slots, units and paths."""
