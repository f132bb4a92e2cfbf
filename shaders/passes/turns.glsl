// Counts the turns of a user's loops, so that an endless one is ended and named.

int gs_turns = 0;
int gs_longest_loop = 0;  // its line

// Returns whether the loop may go on. The one to blame is the innermost that has been running for
// half of all turns.
bool gs_turn(int turns_before, int line) {
  bool goes_on = gs_turns < GS_MOST_TURNS;
  gs_longest_loop = goes_on && 2 * turns_before <= gs_turns ? line : gs_longest_loop;
  gs_turns = min(gs_turns + 1, GS_MOST_TURNS + 1);
  return goes_on;
}

// Mesa's software drivers silently give every loop a single turn once a pixel has had 65,535.
bool gs_is_cut_short() {
  int turns = 0;
  while (turns < 2 + gs_uniforms.integers.w) {
    turns++;
  }
  return gs_turns > GS_MOST_TURNS || (gs_turns > 0 && turns < 2);
}
