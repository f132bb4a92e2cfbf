"""The only user of Blender's gpu module: arrays go in, and arrays come out."""
