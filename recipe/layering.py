"""Assembles the two passes that put a layer on a surface: its mask, and its blend."""

from ..core import pictures
from ..core.channels import CHANNELS, Kind
from . import assembly, surface
from .assembly import Source, shader_file
from .inputs import LayerInputs, Numbers, ShaderInputs

MOST_MASKS = 4  # of one layer
_COMBINATIONS = ("multiply", "add", "subtract")
_PLAIN = tuple(name for name, channel in CHANNELS.items() if not channel.is_optional)


def mask(inputs: ShaderInputs, layer: LayerInputs, numbers: Numbers, on_mesh: bool) -> Source:
    """A software driver pays for every branch, so only the layer's own masks are compiled in."""
    terms = "".join(
        f"  if (gs_matters(share, gs_term({n}))) {{\n"
        f"    share = gs_combined(share, gs_{each.kind}_mask(site, gs_term({n})), gs_term({n}));\n"
        "  }\n"
        for n, each in enumerate(layer.masks)
    )
    before = (
        assembly.preamble(numbers, _PLAIN, inputs.period is not None)
        + f"#define GS_ON_MESH {int(on_mesh)}\n#define GS_OUTLINE_{layer.outline.upper()}\n"
        + "".join(shader_file(f"passes/{name}") for name in ("images", "site", "masks"))
    )
    share = f"float gs_masked(GsSite site) {{\n  float share = 1.0;\n{terms}  return share;\n}}\n"
    return Source(before, share, shader_file("passes/layer_mask"))


def mask_values(inputs: ShaderInputs, layer: LayerInputs) -> list[tuple[float, ...]]:
    """Three vectors for each mask, as gs_term() reads them."""
    places = pictures.rectangles([each.picture for each in layer.masks])
    return [
        vector
        for each, place in zip(layer.masks, places, strict=True)
        for vector in (
            (each.reach, each.amount, each.invert, _COMBINATIONS.index(each.combine)),
            place,
            (inputs.start_of(each.column) if each.column else 0,),
        )
    ]


def blend(
    under: tuple[str, ...], layer: LayerInputs, channels: tuple[str, ...], numbers: Numbers
) -> Source:
    over = layer.inputs.channels
    # Such a number holds for the whole material, and a default must not be mixed into it.
    kept = "".join(
        f"  s.{name} = {'under' if name in under else 'over'}.{name};\n"
        for name in channels
        if CHANNELS[name].kind is Kind.NUMBER and (name in under) != (name in over)
    )
    before = (
        assembly.preamble(numbers, channels, seamless=False)
        + f"#define GS_BLEND_{layer.blend.upper()}\n"
        + surface.reader(under, "gs_under")
        + surface.reader(over, "gs_over")
    )
    keeping = f"Surface gs_kept(Surface s, Surface under, Surface over) {{\n{kept}  return s;\n}}\n"
    return Source(before, keeping, surface.writer(channels) + shader_file("passes/layer_blend"))
