"""Recipe files: headers, parameters, the catalogue and GLSL assembly. Nothing here needs bpy."""
