"""The sRGB transfer curve of IEC 61966-2-1."""

import re

import numpy as np

from . import checks

LUMINANCE = np.array([0.2126, 0.7152, 0.0722], np.float32)  # of each linear primary


def from_linear(linear: np.ndarray) -> np.ndarray:
    return np.where(linear <= 0.0031308, linear * 12.92, 1.055 * linear ** (1 / 2.4) - 0.055)


def to_linear(encoded: np.ndarray) -> np.ndarray:
    return np.where(encoded <= 0.04045, encoded / 12.92, ((encoded + 0.055) / 1.055) ** 2.4)


def checked(name: str, value: object) -> tuple[float, ...]:
    """A user's color, as linear numbers."""
    if not isinstance(value, str):
        # Blender's colors often carry a fourth number, alpha.
        return tuple(checks.number(name, c, 0, 1) for c in checks.sequence(name, value, 3, 4)[:3])
    digits = re.fullmatch(r"#?([0-9a-fA-F]{6})", value.strip())
    if not digits:
        raise checks.refusal(name, "an sRGB color like '#c8b496', or 3 linear numbers", value)
    return tuple(to_linear(np.array(list(bytes.fromhex(digits[1]))) / 255).tolist())


def as_hex(linear: object) -> str:
    return "#" + np.rint(255 * from_linear(np.array(linear))).astype("u1").tobytes().hex()
