// Integer hashing, so that a seed gives the same picture on every GPU.

// Scrambles 32 bits. The multipliers are those of Wellons's lowbias32.
uint gs_hash(uint bits) {
  bits = (bits ^ (bits >> 16u)) * 0x7feb352du;
  bits = (bits ^ (bits >> 15u)) * 0x846ca68bu;
  return bits ^ (bits >> 16u);
}

// A key that follows the seed. Each salt gives an unrelated one.
uint gs_key(int salt) {
  return gs_hash(gs_hash(gs_seed + 0x9e3779b9u) + uint(salt) * 0x85ebca6bu);
}

uint gs_hash(ivec3 cell, uint key) {
  uvec3 spread = uvec3(cell) * uvec3(0x8da6b343u, 0xd8163841u, 0xcb1ab31fu);
  return gs_hash(key + spread.x + spread.y + spread.z);
}

// [0, 1), from the top 24 bits: all 32 would round up to 1.
float gs_unit(uint bits) {
  return float(int(bits >> 8u)) / 16777216.0;
}

// Three independent numbers in [0, 1), of 10 bits each.
vec3 gs_unit3(uint bits) {
  return vec3(ivec3(uvec3(bits >> 22u, bits >> 12u, bits >> 2u) & 1023u)) / 1024.0;
}

// A number in [0, 1) for an id. Each salt gives an unrelated one.
float gs_random(uint id, int salt) {
  return gs_unit(gs_hash(id + uint(salt) * 0x9e3779b9u));
}

vec3 gs_random3(uint id, int salt) {
  return gs_unit3(gs_hash(id + uint(salt) * 0x9e3779b9u));
}
