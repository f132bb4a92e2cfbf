"""Blender materials: their images, their nodes and their sliders."""
