"""What a shader reports to have gone wrong, as an error."""

from ..core.errors import GrainstoneError
from ..recipe.loops import MOST_TURNS

# Where passes/shade.glsl has cut a loop short, a relief's x is below this. Its z is then the
# number of turns, and its w the line.
CUT_SHORT = -1e37


def of_values(file_name: str, fault: float) -> GrainstoneError:
    if fault > 0.75:
        return GrainstoneError(
            f"{file_name} asks for more than 32 octaves or levels, which is the limit. Use fewer."
        )
    return GrainstoneError(
        f"{file_name} returns NaN or infinity. Look for a division by zero, or a negative number "
        "in pow, sqrt or log."
    )


def of_loop(file_name: str, turns: float, line: float) -> GrainstoneError:
    limit = f"{MOST_TURNS:,} turns" if turns > MOST_TURNS else "this driver's 65,535 turns"
    return GrainstoneError(
        f"{file_name}:{line:.0f}: This loop does not end within {limit}, which is the limit for "
        "all loops in one pixel. Check its condition, or give it fewer turns."
    )
