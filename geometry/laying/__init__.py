"""Lays a flat pattern on meshes as a tradesperson would: unfold, find the walls, fit the bond."""
