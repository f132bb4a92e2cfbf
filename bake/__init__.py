"""Draws settings into a material, an image or arrays."""
