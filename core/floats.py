"""Numbers that have passed through float32, as those of sliders and shaders do."""


def tidy(number: float) -> float:
    """Sheds the noise, so that 0.001 on a slider and in a script are one value."""
    return float(f"{number:.7g}")
