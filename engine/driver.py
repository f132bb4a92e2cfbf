"""Says what draws."""

import gpu

from . import context


def facts() -> dict[str, str]:
    with context.drawing():
        return {
            "back_end": gpu.platform.backend_type_get(),
            "device": f"{gpu.platform.renderer_get()} ({gpu.platform.vendor_get()})",
            "driver": gpu.platform.version_get(),
        }
