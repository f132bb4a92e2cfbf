// Each texel's spot and normal in the scene, with its UV in their fourth numbers, and its columns.

void main() {
  gs_spot = gs_site_spot;
  gs_normal = vec4(gs_site_normal.xyz / max(length(gs_site_normal.xyz), 1e-20), gs_site_normal.w);
  gs_datum_0 = gs_site_0;
  gs_datum_1 = gs_site_1;
}
