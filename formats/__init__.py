"""Image files, written a few rows at a time. Nothing here needs bpy."""
