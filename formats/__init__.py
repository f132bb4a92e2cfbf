"""The files of images, materials and models. Nothing here needs bpy."""
