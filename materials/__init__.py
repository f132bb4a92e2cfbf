"""Blender materials: their images, their nodes, and what is stored with them."""
