"""A call of every function in shaders/lib. Add to these; never edit a released one.

A case is the result's type and the call. Each argument is an input, a number or a constructor, so
that its type, and with it the overload, can be told. A group shares one shader.
"""

# GLSL, one declaration a line. `spot` is the sample's column and row, each from 0 to 15, and
# chance(n) is a random number for it. gs_pixel runs from far below the cells' size to above it.
INPUTS = """
int index = spot.x + 16 * spot.y;
uint id = scrambled(index, 0);
bool flag = chance(1) < 0.5;
float t = chance(2);
float number = 3.1 * chance(3) - 1.05;
float other = 1.7 * chance(4) - 0.8;
float away = (0.04 + gs_pixel) * (2.2 * chance(5) - 1.1);
vec3 shares = vec3(chance(6), chance(7), chance(8));
vec3 rgb = 1.3 * shares * shares * shares - 0.01;
vec3 tint = vec3(0.83, 0.41, 0.07) * (0.6 + 0.4 * t);
vec2 q = (vec2(spot) + shares.xy) * vec2(0.1931, 0.1713) - vec2(1.37, 1.21);
vec3 p = vec3(q, 0.23 + 0.31 * q.x - 0.17 * q.y);
vec2 heading = normalize(vec2(number, other));
vec3 axis = vec3(0.48, -0.6, 0.64);
ivec3 steps = ivec3(index % 3, (index / 3) % 3, (index / 9) % 3) - 1;
vec3 whole = vec3(ivec3(spot, index % 7) * 3 - 19);
float slope = dot(vec2(texel), GS_SEAMLESS == 1 ? vec2(-0.75, 0.25) : vec2(0.125, -0.5));
int basis = index % 3 == 0 ? GS_VALUE : index % 3 == 1 ? GS_PERLIN : GS_SIMPLEX;
int fold = index % 9 < 3 ? GS_PLAIN : index % 9 < 6 ? GS_BILLOW : GS_RIDGE;
float rate = 1.9 * number;
float width = spot.y < 12 ? 0.31 : 0.08 * exp2(7.5 * chance(9));
mat3 askew = mat3(vec3(0.7, 0.5, -0.6), vec3(-0.4, 0.9, 0.2), vec3(0.8, 0.3, 1.1));
mat3 grain = askew * (1.0 / width);
mat3 skew = mat3(vec3(1.2, 0.0, 0.0), vec3(0.4, 0.9, 0.0), vec3(0.3, -0.2, 1.1));
GsLattice lattice = gs_lattice(p, flag, grain, skew, 3);
GsPoint point = gs_point(lattice, steps, 0.8);
GsSearch begun = gs_try_point(gs_start_search(), gs_point(lattice, ivec3(0), 0.8));
GsSearch search = gs_try_point(begun, gs_point(lattice, ivec3(1, 2, 0), 0.8));
GsSearch walled = gs_try_wall(gs_try_wall(search, begun.nearest, lattice), point, lattice);
GsCell cell = gs_cell(q, grain, 0.8, 3);
GsPlate plate = gs_plate(cell, flag);
vec2 brick = vec2(0.43, 0.13);
GsLayout boards = gs_boards(brick, 0.021);
GsLayout bond = bond_of(index % 4, brick);
GsLayout honeycomb = gs_hexagons(0.27, 0.021);
GsLayout herringbone = gs_herringbone(0.11, 3, 0.021, flag);
GsLayout basket = gs_basket(0.11, 3, 0.021, flag);
GsLayout chevron = gs_chevron(0.11, 3, 0.021);
GsLayout laying = one_of(index % 5, bond, honeycomb, herringbone, basket, chevron);
GsBed bed = gs_bed_at(laying, q);
GsPiece piece = gs_piece_at(laying, q);
Surface face = made_of(tint, 0.2 + 0.3 * t, 0.001 * other);
Surface backing = made_of(0.3 * shares, 0.9 - 0.1 * shares.x, -0.001 - 0.03 * shares.y);
"""

HELPERS = """
GsLayout bond_of(int which, vec2 brick) {
  if (which == 0) return gs_centred(gs_courses(brick, 0.021, 3));
  if (which == 1) return gs_english_bond(brick, 0.021);
  if (which == 2) return gs_flemish_bond(brick, 0.021);
  return gs_boards(brick, 0.021);
}

GsLayout one_of(int which, GsLayout a, GsLayout b, GsLayout c, GsLayout d, GsLayout e) {
  if (which == 0) return a;
  if (which == 1) return b;
  if (which == 2) return c;
  if (which == 3) return d;
  return e;
}

Surface made_of(vec3 paint, float matt, float rise) {
  Surface s;
  s.color = paint;
  s.roughness = matt;
  s.metallic = 0.8 * matt;
  s.height = rise;
  s.emission = 2.0 * paint.zxy;
  s.alpha = 1.0 - 0.5 * matt;
  return s;
}
"""

# The fields that are drawn. They are listed here so that a new one leaves the pictures as they are.
STRUCTS = {
    "GsChip": "uint id, float away, float radius, float room, vec3 offset, float cover",
    "GsScatter": "float cover, vec4 traits, float height, float contact",
    "GsTwig": "float cover, float shade, float height, float lift, vec3 color",
    "GsPlate": "uint id, vec3 offset, mat3 extent, float size, float edge, float crack, "
    "uint crack_id",
    "GsCracks": "GsPlate plate, float cover",
    "GsFracture": "GsPlate plate, float height",
    "Surface": "vec3 color, float roughness, float metallic, float height, vec3 emission, "
    "float alpha",
    "GsLattice": "mat3 grain, vec3 at, mat2 repeat, float fit, float finest, float unskew, "
    "vec3 cut, uint key, bool is_2d",
    "GsPoint": "vec3 towards, uint id",
    "GsSearch": "GsPoint nearest, vec2 squares, vec2 wall, uint neighbour, float crowding",
    "GsCell": "float f1, float f2, float edge, float dome, float size, float walls, vec3 offset, "
    "uint id, uint neighbour",
    "GsSheet": "float away, float room, uint id",
    "GsRow": "float within, float width, uint id",
    "GsLayout": "int kind, vec2 pitch, float joint, float count, vec2 heading, vec2 start, "
    "vec2 repeat, mat2 sides",
    "GsBed": "vec2 cell, float part, vec2 middle, vec2 pitch, vec2 heading",
    "GsPiece": "uint id, vec2 cell, vec2 place, vec2 size, vec2 heading, float edge, float joint, "
    "float clarity, vec3 across, vec3 strips, float reach",
}

# gs_sheet has one spacing for all samples: Mesa's OpenGL and Vulkan disagree when it varies.
GROUPS = {
    "basics": """
        Surface gs_surface()
        Surface gs_mix(face, backing, t)
        float gs_saturate(number)
        uint gs_hash(id)
        uint gs_hash(ivec3(whole), id)
        uint gs_key(int(index - 99))
        float gs_unit(id)
        vec3 gs_unit3(id)
        float gs_random(id, -5)
        vec3 gs_random3(id, 7)
        vec3 gs_to_linear(rgb)
        vec3 gs_to_srgb(rgb)
        Surface gs_painted(rgb)
        vec3 gs_ramp(tint, shares, vec3(0.1, 0.9, 0.6), number, float(0.4 * t))
        vec3 gs_mix_srgb(tint, shares, t)
        vec3 gs_glow(rgb, float(0.6 * number + 0.3))
        float gs_phase(rate)
        vec3 gs_drift(vec3(number, other, t))
        vec2 gs_drift(vec2(number, other))
    """,
    "filters and shapes": """
        float gs_inside(away)
        float gs_line(away, 0.033)
        float gs_soft_line(away, 0.033)
        float gs_spot(float(abs(away)), 0.033)
        float gs_visible(0.033)
        float gs_footprint(slope)
        float gs_stripes(number, 0.37, float(3.0 * gs_pixel))
        float gs_threshold(-0.2, 0.45, other, gs_pixel)
        float gs_blur(0.17, 4, 2.3, 0.6)
        float gs_blur(0.033)
        float gs_soft_abs(other, t)
        float gs_circle(q, 0.7)
        float gs_sphere(p, 0.7)
        float gs_box(p, vec3(1.9, 1.3, 0.9))
        float gs_box(q, vec2(1.9, 1.3))
        float gs_segment(q, vec2(-0.6, -0.3), vec2(0.7, 0.5))
        float gs_triangle(q, vec2(2.1, 1.7))
        float gs_arrow(q, vec2(2.1, 1.9), 0.9, 0.8)
        float gs_union(number, other)
        float gs_intersection(number, other)
        float gs_difference(number, other)
    """,
    "lattices and sheets": """
        mat3 gs_grain(width)
        mat3 gs_grid(width)
        mat3 gs_stretch(grain, axis, 2.7)
        float gs_whole(number)
        vec2 gs_whole(q)
        vec2 gs_quarter_turn(q)
        mat3 gs_levelled(grain)
        mat2 gs_whole_sides(vec2(3.0 * q), vec2(4.0 * other, 2.0 * number))
        GsLattice gs_lattice(p, flag, grain, skew, 5)
        GsLattice gs_lattice(p, grain, 5)
        GsLattice gs_lattice(q, grain, 5)
        vec2 gs_wrapped(vec2(whole), mat2(vec2(5.0, 2.0), vec2(-1.0, 4.0)))
        uint gs_cell_hash(lattice, whole)
        vec3 gs_in_metres(lattice, shares)
        vec3 gs_frequency(vec3(p / width))
        GsSheet gs_sheet(p, vec3(0.6, -0.48, 0.64), 0.104, 5)
        float gs_wave(p, axis, width, rate)
        GsRow gs_row(number, int(index % 2), width, 5)
    """,
    "noise": """
        vec3 gs_quintic(shares)
        vec3 gs_cube_corner(int(index % 8))
        float gs_corner_weight(vec3(greaterThan(steps, ivec3(0))), shares)
        vec3 gs_direction(id, flag)
        float gs_value_on(lattice)
        float gs_perlin_on(lattice)
        mat3 gs_simplex_skew(flag)
        vec3 gs_simplex_corner(shares, int(index % 4))
        float gs_simplex_on(lattice)
        GsLattice gs_basis_lattice(p, flag, grain, basis, 5)
        float gs_basis_on(lattice, basis)
        float gs_feature_size(lattice, basis)
        float gs_noise(p, flag, grain, basis, 5)
        float gs_noise(p, grain, basis, 5)
        float gs_noise(q, grain, basis, 5)
        float gs_wiggle(float(3.0 * number), 12345u)
    """,
    "four noises": """
        vec4 gs_corner4(lattice, vec3(1.0, 0.0, 1.0), bool(t < 0.5), rate)
        vec4 gs_square4(lattice, 1.0, vec2(shares), bool(t < 0.5), rate)
        vec4 gs_noise4_on(lattice, bool(t < 0.5), rate)
        vec4 gs_noise4(p, grain, 5)
        vec4 gs_noise4(q, grain, 5)
        vec4 gs_evolving4(p, grain, rate, 5)
        vec4 gs_evolving4(q, grain, rate, 5)
    """,
    "fractals": """
        int gs_checked_octaves(int(index % 33))
        mat3 gs_next_octave(grain, 2.3)
        int gs_octave_salt(int(spot.x % 3 - 1), int(spot.y))
        float gs_mean_fold(basis, flag)
        float gs_fractal(p, flag, grain, basis, fold, 3, 2.3, 0.6, 5)
        float gs_fractal(p, grain, basis, fold, 3, 2.3, 0.6, 5)
        float gs_fractal(q, grain, basis, fold, 3, 2.3, 0.6, 5)
        float gs_fbm(p, grain, 3, 5)
        float gs_fbm(q, grain, 3, 5)
        float gs_turbulence(p, grain, 3, 5)
        float gs_turbulence(q, grain, 3, 5)
    """,
    "sums of four noises": """
        vec4 gs_octaves4(p, flag, grain, 3, 2.3, 0.6, bool(t < 0.5), rate, 5)
        vec4 gs_fbm4(p, grain, 3, 2.3, 0.6, 5)
        vec4 gs_fbm4(q, grain, 3, 2.3, 0.6, 5)
        vec4 gs_evolving_fbm4(p, grain, 3, 0.6, rate, 5)
        vec4 gs_evolving_fbm4(q, grain, 3, 0.6, rate, 5)
    """,
    "warps": """
        vec3 gs_warp(vec3(0.2 * p), flag, grain, 2, 0.4, int(1 + index % 2), 5)
        vec3 gs_warp(vec3(0.2 * p), grain, 2, 0.4, int(1 + index % 2), 5)
        vec2 gs_warp(vec2(0.2 * q), grain, 2, 0.4, int(1 + index % 2), 5)
        vec3 gs_additive_warp(vec3(0.2 * p), grain, 2, 0.4, 5)
        vec2 gs_additive_warp(vec2(0.2 * q), grain, 2, 0.4, 5)
    """,
    "cells": """
        vec3 gs_unskewed(p, 0.21)
        GsPoint gs_point(lattice, steps, t)
        GsSearch gs_start_search()
        GsSearch gs_try_point(search, point)
        GsSearch gs_try_wall(search, point, lattice)
        GsCell gs_found(walled, lattice)
        GsCell gs_cell_on(lattice, t)
        GsCell gs_cell(p, grain, t, 5)
        GsCell gs_cell(q, grain, t, 5)
        GsCell gs_hex_cell(q, grain, t, 5)
        float gs_share(cell)
        float gs_settle(cell, t, 0.4)
        float gs_joint(cell, 0.033)
        float gs_soft_joint(cell, 0.033)
        uint gs_wall_id(cell)
    """,
    "quick cells": """
        GsCell gs_quick_cell_on(lattice)
        GsCell gs_quick_cell(p, grain, 5)
        GsCell gs_cut_cell(p, grain, 5)
    """,
    "layouts": """
        GsLayout gs_layout(3, brick, 0.021, 4.0, vec2(0.9, 0.7), vec2(2.0, 5.0))
        GsLayout gs_turned_layout(boards, flag, 0.17, vec2(3.0, 2.0))
        GsLayout gs_courses(brick, 0.021, int(1 + index % 4))
        GsLayout gs_pairs(brick, 0.021)
        GsLayout gs_squares(0.27, 0.021, flag)
        GsLayout gs_english_bond(brick, 0.021)
        GsLayout gs_flemish_bond(brick, 0.021)
        GsLayout gs_boards(brick, 0.021)
        GsLayout gs_hexagons(0.27, 0.021)
        GsLayout gs_herringbone(0.11, 3, 0.021, flag)
        GsLayout gs_basket(0.11, 3, 0.021, flag)
        GsLayout gs_chevron(0.11, 3, 0.021)
        GsLayout gs_centred(boards)
        GsBed gs_bed(vec2(3.0, -2.0), 1.0, vec2(0.7, -0.4), brick, vec2(0.6, 0.8))
        float gs_remainder(float(index - 99), 6.0)
        uint gs_layout_hash(laying, vec2(whole), float(flag))
        float gs_stagger(boards, float(index - 99))
        GsBed gs_bed_in_course(bond, q)
        GsBed gs_bed_in_honeycomb(honeycomb, q)
        GsBed gs_bed_in_herringbone(herringbone, q)
        GsBed gs_bed_in_basket(basket, q)
        GsBed gs_bed_in_chevron(chevron, q)
        GsBed gs_bed_at(laying, q)
    """,
    "pieces": """
        vec2 gs_rotated(q, heading)
        vec2 gs_unrotated(q, heading)
        float gs_narrowest(laying)
        GsPiece gs_piece_in(laying, bed, q)
        GsPiece gs_piece_at(laying, q)
        float gs_overlap(piece, 0.033)
        float gs_cover(piece, 0.007)
        float gs_rounding(piece, 0.09)
        float gs_rim(piece, 0.007, 0.033)
        vec3 gs_vary(piece, 5)
        float gs_chance(piece, 0.37, 5)
        float gs_alternate(piece)
        vec2 gs_face_place(piece)
        vec2 gs_own_place(piece)
        float gs_tilt(piece, 0.3)
    """,
    "faces": """
        vec3 gs_place_in_log(piece)
        vec3 gs_place_in_block(piece)
        vec3 gs_tone(piece, 0.7)
        Surface gs_set(face, backing, piece, 0.007, 0.019)
        Surface gs_grout(vec2(0.2 * q), piece, vec3(0.6, 0.5, 0.4), float(0.001 + 0.003 * t), 0.7)
        Surface gs_board(face, piece, 0.8, 0.019, 6.0)
        Surface gs_worn(face, vec2(0.2 * q), 0.9)
    """,
    "cascade": """
        vec4 gs_cascade(p, flag, grain, 3, 0.6, 3)
        vec4 gs_cascade(p, grain, 3, 0.6, 3)
        vec4 gs_cascade(q, grain, 3, 0.6, 3)
        float gs_ragged(vec4(number, 3.0 * t, other, t), 0.3, 0.7)
        float gs_ragged(p, grain, 0.3, 0.7, 3)
        float gs_ragged(q, grain, 0.3, 0.7, 3)
        float gs_above(number, 0.3, 0.07)
    """,
    "scatter": """
        vec4 gs_signed4(id, 3)
        float gs_seldom(other)
        vec2 gs_turned(q, number)
        GsChip gs_chip_on(lattice, 0.8, t)
        GsChip gs_chip(p, grain, 0.8, t, 3)
        GsChip gs_chip(q, grain, 0.8, t, 3)
        GsScatter gs_scatter(p, flag, grain, 3, 0.7, 0.8, t, 3)
        GsScatter gs_scatter(p, grain, 3, 0.7, 0.8, t, 3)
        GsScatter gs_scatter(q, grain, 3, 0.7, 0.8, t, 3)
    """,
    "timber": """
        vec4 gs_filament(number, 0.4, 7u)
        vec4 gs_fibres(p, 0.4, 0.1, 7u)
        vec3 gs_sawn_place(piece)
        vec4 gs_edge_traits(piece)
        Surface gs_floorboard(face, piece, 0.8, 0.019, 6.0)
        Surface gs_trodden(face, vec2(0.2 * q), 0.9)
    """,
    "cracks": """
        GsPlate gs_plate(cell, flag)
        GsPlate gs_split(plate, axis, 0.01)
        vec3 gs_weakest(plate)
        GsCracks gs_cracks(cell, flag, 2, 0.03, 0.7)
        GsCracks gs_cracks(p, grain, 2, 0.03, 0.7, 3)
        GsCracks gs_cracks(q, grain, 2, 0.03, 0.7, 3)
        GsFracture gs_fracture(cell, flag, askew, 2)
        GsFracture gs_fracture(p, grain, askew, 2, 3)
        GsFracture gs_fracture(q, grain, askew, 2, 3)
    """,
    "litter": """
        GsTwig gs_twig(q, 0.3, 0.02, 0.8, 3)
    """,
    "stains": """
        float gs_runs(p, flag, axis, 0.09, 0.6, 3)
        float gs_runs(p, axis, 0.09, 0.6, 3)
        float gs_runs(q, 0.09, 0.6, 3)
        vec2 gs_pools(p, flag, grain, 0.4, 3)
        vec2 gs_pools(p, grain, 0.4, 3)
        vec2 gs_pools(q, grain, 0.4, 3)
        vec3 gs_shift_hue(tint, heading)
        vec3 gs_drift_hue(tint, p, grain, heading, 3)
        vec3 gs_drift_hue(tint, q, grain, heading, 3)
    """,
}
