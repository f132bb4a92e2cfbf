"""The names and tooltips of the settings. It imports nothing, so enabling stays quick."""

from typing import Any

SIDES = (256, 512, 1024, 2048, 4096, 8192, 16384)
TEXEL: dict[str, Any] = {"min": 0.01, "max": 1000.0, "soft_min": 0.25, "soft_max": 10.0}

LABELS = {
    "seed": ("Seed", "Each seed is another block or tile"),
    "mapping": ("Mapping", "How the recipe is laid on the meshes"),
    "resolution": ("Resolution", "The size of the images"),
    "texel": ("Texel (mm)", "The size of one image pixel on the surface, in millimetres"),
    "location": ("Location", "Where the block or the pattern starts"),
    "rotation": ("Rotation", "Turns the block or the pattern. A UV tile turns only about Z"),
    "scale": ("Scale", "1 is true size"),
    "displacement": (
        "True Displacement",
        "Move the surface by the height, in place of a normal map. The mesh needs fine faces",
    ),
    "time": ("Time", "The moment that the scene's first frame shows, in seconds"),
    "loop": ("Loop", "The seconds after which the motion repeats, or 0 for never"),
    "space": ("Space", "What the pattern is fixed to"),
    "sharpness": ("Blend Sharpness", "How abruptly one projection gives way to the next"),
    "hide_repeats": ("Hide Repeats", "Vary the tile across a large surface"),
    "uvs": ("UVs", "Where the bake is stored on the meshes"),
    "grain": ("Grain", "Which way the block lies in the meshes"),
    "unique": ("Unique Duplicates", "Give each linked duplicate its own mesh and its own cut"),
}

CHOICES = {
    "mapping": [
        ("auto", "Automatic", "Solid Block for a block recipe, and Triplanar for a flat one"),
        ("solid", "Solid Block", "Cut from one block. Only here do veins run across corners"),
        ("triplanar", "Triplanar", "Project a tile, with no UVs, on large or changing meshes"),
        ("uv", "UV Tile", "Repeat a tile on the meshes' own UVs. Veins break at UV seams"),
    ],
    "space": [
        ("world", "World", "The pattern runs on from one object to the next"),
        ("object", "Object", "The pattern moves and turns with each object"),
    ],
    "uvs": [
        ("auto", "Automatic", "The meshes' own UVs if they can take a bake, or else a new atlas"),
        ("atlas", "New Atlas", "Always add a UV map"),
        ("stacked", "Keep Stacked", "The meshes' own UVs, with overlapping faces sharing texels"),
    ],
    "grain": [
        ("auto", "Automatic", "Along each part for wood, unless the block is turned"),
        ("parts", "Along Each Part", "Cut each loose part on its own, along its longest side"),
        ("block", "One Block", "Cut everything from the block where it stands"),
    ],
}

TARGETS = [
    ("gltf", "glTF", "Occlusion, roughness and metallic in one image, and normals with +Y up"),
    ("godot", "Godot", "For ORMMaterial3D"),
    ("unreal", "Unreal", "An ORM image, and normals with +Y down"),
    ("unity_urp", "Unity URP", "Metallic, occlusion and smoothness in one image"),
    ("unity_hdrp", "Unity HDRP", "A mask map"),
    ("separate", "Separate Maps", "One file for each map"),
]
FILE_FORMATS = [
    ("png", "PNG, 8 Bits", "Height still has 16"),
    ("png16", "PNG, 16 Bits", "For further editing"),
    ("exr", "OpenEXR", "Linear values, with height in metres"),
]
MODELS = [
    ("glb", "GLB", "One file, with its textures inside"),
    ("fbx", "FBX", "It refers to the maps beside it"),
]
MAPS = ("color", "roughness", "metallic", "height", "normal", "occlusion", "emission", "alpha")


def resolutions(extra: int = 0) -> list[Any]:
    """Each item's number is its size, so it keeps its meaning in a saved file."""
    sizes = [(str(side), f"{side} px", "", side) for side in sorted({*SIDES, extra} - {0})]
    return [("0", "From Texel Size", "As many pixels as the texel size needs", 0), *sizes]
