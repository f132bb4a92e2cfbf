"""One operator a file. Each imports what it needs as it runs, so enabling stays quick."""

from .add_decal import GRAINSTONE_OT_add_decal
from .add_layer import GRAINSTONE_OT_add_layer
from .apply import GRAINSTONE_OT_apply
from .bake import GRAINSTONE_OT_bake
from .bake_assets import GRAINSTONE_OT_bake_assets
from .bake_frames import GRAINSTONE_OT_bake_frames
from .cancel import GRAINSTONE_OT_cancel
from .copy_settings import GRAINSTONE_OT_copy_settings
from .doctor import GRAINSTONE_OT_doctor
from .drag_pattern import GRAINSTONE_OT_drag_pattern
from .edit_glsl import GRAINSTONE_OT_edit_glsl
from .edit_layer import GRAINSTONE_OT_edit_layer
from .export import GRAINSTONE_OT_export
from .from_cursor import GRAINSTONE_OT_from_cursor
from .join import GRAINSTONE_OT_join
from .lay_out import GRAINSTONE_OT_lay_out
from .make_image import GRAINSTONE_OT_make_image
from .match import GRAINSTONE_OT_match
from .more_seeds import GRAINSTONE_OT_more_seeds
from .new_seed import GRAINSTONE_OT_new_seed
from .open_image import GRAINSTONE_OT_open_image
from .overall import GRAINSTONE_OT_overall
from .paint_mask import GRAINSTONE_OT_paint_mask
from .paste_settings import GRAINSTONE_OT_paste_settings
from .pause import GRAINSTONE_OT_pause
from .recut import GRAINSTONE_OT_recut
from .remove_frames import GRAINSTONE_OT_remove_frames
from .remove_preset import GRAINSTONE_OT_remove_preset
from .save_preset import GRAINSTONE_OT_save_preset
from .set_direction import GRAINSTONE_OT_set_direction
from .update import GRAINSTONE_OT_update
from .update_all import GRAINSTONE_OT_update_all
from .upgrade import GRAINSTONE_OT_upgrade
from .use_file import GRAINSTONE_OT_use_file
from .use_preset import GRAINSTONE_OT_use_preset
from .use_text import GRAINSTONE_OT_use_text

OPERATORS = (
    GRAINSTONE_OT_add_decal,
    GRAINSTONE_OT_add_layer,
    GRAINSTONE_OT_apply,
    GRAINSTONE_OT_bake,
    GRAINSTONE_OT_bake_assets,
    GRAINSTONE_OT_bake_frames,
    GRAINSTONE_OT_cancel,
    GRAINSTONE_OT_copy_settings,
    GRAINSTONE_OT_doctor,
    GRAINSTONE_OT_drag_pattern,
    GRAINSTONE_OT_edit_glsl,
    GRAINSTONE_OT_edit_layer,
    GRAINSTONE_OT_export,
    GRAINSTONE_OT_from_cursor,
    GRAINSTONE_OT_join,
    GRAINSTONE_OT_lay_out,
    GRAINSTONE_OT_make_image,
    GRAINSTONE_OT_match,
    GRAINSTONE_OT_more_seeds,
    GRAINSTONE_OT_new_seed,
    GRAINSTONE_OT_open_image,
    GRAINSTONE_OT_overall,
    GRAINSTONE_OT_paint_mask,
    GRAINSTONE_OT_paste_settings,
    GRAINSTONE_OT_pause,
    GRAINSTONE_OT_recut,
    GRAINSTONE_OT_remove_frames,
    GRAINSTONE_OT_remove_preset,
    GRAINSTONE_OT_save_preset,
    GRAINSTONE_OT_set_direction,
    GRAINSTONE_OT_update,
    GRAINSTONE_OT_update_all,
    GRAINSTONE_OT_upgrade,
    GRAINSTONE_OT_use_file,
    GRAINSTONE_OT_use_preset,
    GRAINSTONE_OT_use_text,
)
