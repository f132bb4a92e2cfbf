"""What every setting is, and tables of them."""

import dataclasses
from argparse import ArgumentParser
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, get_type_hints

if TYPE_CHECKING:
    from .material import Settings


@dataclass(frozen=True)
class Option:
    name: str
    label: str
    description: str = ""

    @property
    def item(self) -> tuple[str, str, str]:
        """Of a Blender enum."""
        return self.name, self.label, self.description


@dataclass(frozen=True)
class Slider:
    """A value as a custom property of the material holds it."""

    interface: dict[str, Any]  # for Blender's id_properties_ui
    shown: Callable[[Any], object]
    meant: Callable[[Any], object]
    is_pointer: bool = False  # to a data block, whose name is the value
    slack: float = 1e-9  # a difference that is none, beyond the rounding to float32

    def differ(self, held: Any, shown: Any) -> bool:
        held = held.to_list() if hasattr(held, "to_list") else held
        if isinstance(shown, float):
            held, shown = [held], [shown]
        if not (isinstance(shown, list) and isinstance(held, list) and len(held) == len(shown)):
            return bool(held != shown)
        return not all(
            isinstance(a, int | float) and abs(a - b) <= 1e-6 * abs(b) + self.slack
            for a, b in zip(held, shown, strict=True)
        )


@dataclass(frozen=True)
class Setting:
    label: str
    description: str
    _: dataclasses.KW_ONLY
    section: str = ""  # of the Material panel
    shown_if: Callable[["Settings"], object] = lambda settings: True
    in_jobs: bool = False  # a batch job can give it
    in_shader: bool = False  # GLSL reads it as the vec4 gs_setting_NAME
    # `table_of` takes these from its field. One whose default is None also takes None.
    name: str = ""
    default: Any = None

    def accepted(self, value: object) -> Any:
        return None if value is None and self.default is None else self.checked(value)

    def checked(self, value: object) -> object:
        """The value in its stored form. Raises if this setting cannot take it."""
        raise NotImplementedError

    def slider(self, unit: float, value: object) -> Slider | None:
        """`unit` is the scene's units to a metre."""
        return None

    def add_flag(self, parser: ArgumentParser) -> None:
        """For the command line."""

    def operator_property(self) -> object:
        return None

    def from_operator(self, held: Any) -> object:
        return held

    @property
    def _flag(self) -> str:
        return f"--{self.name.replace('_', '-')}"

    @property
    def _help(self) -> str:
        default = "" if self.default is None else f". Default: {self.default}"
        return f"{self.description[0].lower()}{self.description[1:]}{default}".replace("%", "%%")

    def _hidden(self, kind: Callable[..., object], default: object) -> object:
        # Nothing is remembered, so a script's result depends on its call alone.
        options = {"HIDDEN", "SKIP_SAVE"}
        return kind(name=self.label, description=self.description, default=default, options=options)


def table_of(fields: type) -> dict[str, Setting]:
    """The settings with which a dataclass's fields are annotated."""
    return {
        name: dataclasses.replace(hint.__metadata__[0], name=name, default=getattr(fields, name))
        for name, hint in get_type_hints(fields, include_extras=True).items()
    }


def accepted(table: Mapping[str, Setting], given: Mapping[str, object]) -> dict[str, Any]:
    """Those of the given values that are the table's, checked."""
    return {name: table[name].accepted(value) for name, value in given.items() if name in table}
