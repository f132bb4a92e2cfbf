// What a recipe may read of the mesh. A tile has these values.

float gs_occlusion = 1.0;
float gs_thickness = 0.0;
float gs_curvature = 0.0;
