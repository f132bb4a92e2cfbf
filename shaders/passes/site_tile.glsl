// A tile as a site: it lies flat, and an image spans it once. gs_spans has the metres to a unit of
// the recipe, and then the tile's size in those units.

void main() {
  vec4 place = texelFetch(gs_places, ivec2(gl_FragCoord.xy), 0);
  gs_spot = vec4(place.xyz * gs_spans.x, 0.0);
  gs_normal = vec4(0.0, 0.0, 1.0, 0.0);
  gs_datum_0 = (place.xy / gs_spans.yz).xyxy;
  gs_datum_1 = gs_datum_0;
}
