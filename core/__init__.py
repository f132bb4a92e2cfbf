"""What every layer shares. Nothing here needs bpy."""
