// Laying patterns. Sizes are those of the pieces themselves, and the joints come on top. A tile
// holds whole repeats of its recipe's layout, so no piece is ever stretched to fit.

const int GS_COURSES = 0;
const int GS_ENGLISH_BOND = 1;
const int GS_FLEMISH_BOND = 2;
const int GS_BOARDS = 3;
const int GS_HEXAGONS = 4;
const int GS_HERRINGBONE = 5;
const int GS_BASKET = 6;
const int GS_CHEVRON = 7;

struct GsLayout {
  int kind;
  vec2 pitch;  // a piece and one joint
  float joint;
  float count;   // courses in a repeat, or a stave's length in widths
  vec2 heading;  // the surface's x axis in the layout's own frame
  vec2 start;    // and the surface's origin
  vec2 repeat;   // the smallest rectangle that repeats, in metres
  mat2 sides;    // that rectangle's width and height, in cells
};

GsLayout gs_layout(int kind, vec2 pitch, float joint, float count, vec2 repeat, vec2 cells) {
  GsLayout pattern;
  pattern.kind = kind;
  pattern.pitch = pitch;
  pattern.joint = joint;
  pattern.count = count;
  pattern.heading = vec2(1.0, 0.0);
  pattern.start = vec2(0.0);
  pattern.repeat = repeat;
  pattern.sides = mat2(vec2(cells.x, 0.0), vec2(0.0, cells.y));
  return pattern;
}

// Turns a layout of square cells by 45 degrees. It repeats every so many cell diagonals.
GsLayout gs_turned_layout(GsLayout pattern, bool is_diagonal, float cell, vec2 diagonals) {
  if (is_diagonal) {
    pattern.heading = vec2(0.70710678, -0.70710678);
    pattern.repeat = 1.41421356 * cell * diagonals;
    pattern.sides = mat2(diagonals.x * vec2(1.0, -1.0), diagonals.y * vec2(1.0, 1.0));
  }
  return pattern;
}

// Rows, each shifted by 1/steps of a piece: 1 is a grid, 2 a running bond, 4 a quarter bond.
GsLayout gs_courses(vec2 size, float joint, int steps) {
  vec2 cells = vec2(1.0, float(steps));
  return gs_layout(GS_COURSES, size + joint, joint, cells.y, (size + joint) * cells, cells);
}

// A grid that repeats two by two, for pieces that alternate.
GsLayout gs_pairs(vec2 size, float joint) {
  return gs_layout(GS_COURSES, size + joint, joint, 1.0, 2.0 * (size + joint), vec2(2.0));
}

// The same with squares, which may stand on their corners.
GsLayout gs_squares(float side, float joint, bool is_diagonal) {
  return gs_turned_layout(gs_pairs(vec2(side), joint), is_diagonal, side + joint, vec2(1.0));
}

// Courses of stretchers and of headers in turn. Two headers and a joint make one stretcher.
GsLayout gs_english_bond(vec2 size, float joint) {
  GsLayout pattern = gs_courses(size, joint, 2);
  pattern.kind = GS_ENGLISH_BOND;
  return pattern;
}

// Stretchers and headers in turn along every course.
GsLayout gs_flemish_bond(vec2 size, float joint) {
  vec2 pitch = size + joint;
  return gs_layout(GS_FLEMISH_BOND, pitch, joint, 2.0, pitch * vec2(1.5, 2.0), vec2(1.0, 2.0));
}

// Rows whose ends are staggered at random, by at least an eighth of a board.
GsLayout gs_boards(vec2 size, float joint) {
  GsLayout pattern = gs_courses(size, joint, 2);
  pattern.kind = GS_BOARDS;
  return pattern;
}

// The width is across the flats, which stand upright.
GsLayout gs_hexagons(float width, float joint) {
  vec2 repeat = (width + joint) * vec2(1.0, 1.73205081);
  return gs_layout(GS_HEXAGONS, vec2(width + joint), joint, 2.0, repeat, vec2(1.0, 2.0));
}

// A stave is as long as `ratio` staves side by side, with their joints.
GsLayout gs_herringbone(float width, int ratio, float joint, bool is_diagonal) {
  float n = float(ratio);
  vec2 pitch = (width + joint) * vec2(n, 1.0);
  GsLayout pattern = gs_layout(GS_HERRINGBONE, pitch, joint, n, vec2(2.0 * pitch.x), vec2(2.0 * n));
  return gs_turned_layout(pattern, is_diagonal, pitch.y, vec2(n, 1.0));
}

// Squares of `ratio` staves, each a quarter turn from its neighbours.
GsLayout gs_basket(float width, int ratio, float joint, bool is_diagonal) {
  vec2 pitch = (width + joint) * vec2(float(ratio), 1.0);
  GsLayout pattern =
      gs_layout(GS_BASKET, pitch, joint, float(ratio), vec2(2.0 * pitch.x), vec2(2.0));
  return gs_turned_layout(pattern, is_diagonal, pitch.x, vec2(1.0));
}

// Staves mitred at 45 degrees, in columns along y.
GsLayout gs_chevron(float width, int ratio, float joint) {
  vec2 pitch = (width + joint) * vec2(float(ratio), 1.0);
  return gs_layout(GS_CHEVRON, pitch, joint, float(ratio), 1.41421356 * pitch, vec2(2.0, 1.0));
}

// Puts the middle of a piece at the origin, where a corner would be.
GsLayout gs_centred(GsLayout pattern) {
  pattern.start = 0.5 * pattern.pitch;
  return pattern;
}

// Where one piece lies, in the layout's own frame.
struct GsBed {
  vec2 cell;
  float part;  // which of the cell's pieces
  vec2 middle;
  vec2 pitch;
  vec2 heading;  // of its length
};

GsBed gs_bed(vec2 cell, float part, vec2 middle, vec2 pitch, vec2 heading) {
  GsBed bed;
  bed.cell = cell;
  bed.part = part;
  bed.middle = middle;
  bed.pitch = pitch;
  bed.heading = heading;
  return bed;
}

// For whole numbers. The half keeps a GPU's inexact division from landing just under one.
float gs_remainder(float number, float divisor) {
  return number - divisor * floor((number + 0.5) / divisor);
}

// Random bits for a cell, equal for the cells that a seamless tile makes one.
uint gs_layout_hash(GsLayout pattern, vec2 cell, float part) {
  if (gs_tiling) {
    vec2 counts = max(gs_whole(gs_period / pattern.repeat), 1.0);
    cell = gs_wrapped(cell, mat2(pattern.sides[0] * counts.x, pattern.sides[1] * counts.y));
  }
  return gs_hash(ivec3(vec3(cell, part)), gs_key(-7));
}

// Every other row starts anywhere. Those between start about as far from both as they can.
float gs_stagger(GsLayout pattern, float row) {
  float odd = gs_remainder(row, 2.0);
  uint below = gs_layout_hash(pattern, vec2(0.0, row - odd), -1.0);
  float first = gs_unit(below);
  float gap = gs_unit(gs_layout_hash(pattern, vec2(0.0, row + odd), -1.0)) - first;
  gap -= floor(gap + 0.5);
  float leeway = 0.75 - abs(gap);
  return first + odd * (0.5 * gap + 0.5 + leeway * (gs_random(below, 1) - 0.5));
}

GsBed gs_bed_in_course(GsLayout pattern, vec2 q) {
  float row = floor(q.y / pattern.pitch.y);
  float turn = gs_remainder(row, pattern.count);
  // In pieces' lengths: where the row starts, a cell's width, and its first part's.
  float start = turn / pattern.count;
  float width = 1.0;
  float first = 1.0;
  if (pattern.kind == GS_ENGLISH_BOND) {
    start = 0.25 * turn;
    first = 1.0 - 0.5 * turn;
  } else if (pattern.kind == GS_FLEMISH_BOND) {
    start = 0.75 * turn;
    width = 1.5;
  } else if (pattern.kind == GS_BOARDS) {
    start = gs_stagger(pattern, row);
  }
  float along = q.x / pattern.pitch.x - start;
  float column = floor(along / width);
  float part = first < width ? step(first, along - column * width) : 0.0;
  float span = mix(first, width - first, part);
  vec2 middle = vec2(start + column * width + part * first + 0.5 * span, row + 0.5);
  return gs_bed(vec2(column, row), part, middle * pattern.pitch, pattern.pitch * vec2(span, 1.0),
                vec2(1.0, 0.0));
}

// The nearer middle of two rectangular grids, which hold the even and the odd rows.
GsBed gs_bed_in_honeycomb(GsLayout pattern, vec2 q) {
  vec2 even = floor(q / pattern.repeat + 0.5);
  vec2 odd = floor(q / pattern.repeat) + 0.5;
  vec2 nearer = distance(q, even * pattern.repeat) < distance(q, odd * pattern.repeat) ? even : odd;
  return gs_bed(vec2(floor(nearer.x), 2.0 * nearer.y), 0.0, nearer * pattern.repeat, pattern.pitch,
                vec2(1.0, 0.0));
}

// In squares one stave wide, each row is a lying stave and then as many squares of standing ones.
GsBed gs_bed_in_herringbone(GsLayout pattern, vec2 q) {
  vec2 square = floor(q / pattern.pitch.y);
  float n = pattern.count;
  float phase = gs_remainder(square.x - square.y, 2.0 * n);
  vec2 heading = phase < n ? vec2(1.0, 0.0) : vec2(0.0, 1.0);
  vec2 first = square - heading * (phase < n ? phase : 2.0 * n - 1.0 - phase);
  vec2 middle = first + 0.5 + 0.5 * (n - 1.0) * heading;
  return gs_bed(first, 0.0, middle * pattern.pitch.y, pattern.pitch, heading);
}

GsBed gs_bed_in_basket(GsLayout pattern, vec2 q) {
  vec2 square = floor(q / pattern.pitch.x);
  vec2 heading = gs_remainder(square.x + square.y, 2.0) < 0.5 ? vec2(1.0, 0.0) : vec2(0.0, 1.0);
  float across = dot(q / pattern.pitch.x - square, heading.yx);
  float stave = min(floor(across * pattern.count), pattern.count - 1.0);
  vec2 middle = square + 0.5 * heading + heading.yx * (stave + 0.5) / pattern.count;
  return gs_bed(square, stave, middle * pattern.pitch.x, pattern.pitch, heading);
}

GsBed gs_bed_in_chevron(GsLayout pattern, vec2 q) {
  vec2 spacing = pattern.repeat * vec2(0.5, 1.0);
  float column = floor(q.x / spacing.x);
  float slope = 1.0 - 2.0 * gs_remainder(column, 2.0);
  float row = floor((q.y - slope * (q.x - (column + 0.5) * spacing.x)) / spacing.y);
  vec2 cell = vec2(column, row);
  return gs_bed(cell, 0.0, (cell + 0.5) * spacing, pattern.pitch, 0.70710678 * vec2(1.0, slope));
}

GsBed gs_bed_at(GsLayout pattern, vec2 q) {
  if (pattern.kind == GS_HEXAGONS) {
    return gs_bed_in_honeycomb(pattern, q);
  }
  if (pattern.kind == GS_HERRINGBONE) {
    return gs_bed_in_herringbone(pattern, q);
  }
  if (pattern.kind == GS_BASKET) {
    return gs_bed_in_basket(pattern, q);
  }
  if (pattern.kind == GS_CHEVRON) {
    return gs_bed_in_chevron(pattern, q);
  }
  return gs_bed_in_course(pattern, q);
}
