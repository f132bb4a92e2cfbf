"""Changes the paths in a binary FBX 7.4 file. Blender's exporter always writes full ones."""

import struct
from collections.abc import Callable

_HEADER, _FOOTER_HEAD, _FOOTER_TAIL = 27, 20, 140
_RECORD = struct.Struct("<3IB")  # its end, the count and the bytes of its values, its name's bytes
_PATH_RECORDS = (b"FileName", b"Filename", b"RelativeFilename")
_PATH_PROPERTIES = (b"Path", b"RelPath", b"Original|ApplicationNativeFile")
_USERS_OWN = b"U"  # the last of a custom property's flags


def with_paths(data: bytes, change: Callable[[str], str]) -> bytes:
    made = bytearray(data[:_HEADER])

    def copy_records(at: int, limit: int) -> int:
        while at < limit:
            end, count, size, length = _RECORD.unpack_from(data, at)
            at += _RECORD.size
            if not end:  # closes a list
                made.extend(bytes(_RECORD.size))
                break
            name, start = data[at : at + length], len(made)
            values = _changed(name, data[at + length : at + length + size], change)
            made.extend(bytes(_RECORD.size) + name + values)
            copy_records(at + length + size, end)
            _RECORD.pack_into(made, start, len(made), count, len(values), length)
            at = end
        return at

    footer = copy_records(_HEADER, len(data))
    made.extend(data[footer : footer + _FOOTER_HEAD])
    return bytes(made + bytes(16 - len(made) % 16) + data[-_FOOTER_TAIL:])


def _changed(name: bytes, values: bytes, change: Callable[[str], str]) -> bytes:
    is_property = name == b"P" and values.startswith(tuple(map(_text, _PATH_PROPERTIES)))
    if not is_property and name not in _PATH_RECORDS:
        return values
    at = 0
    for _ in range(4 if is_property else 0):  # its name, type, label and flags come first
        at += 5 + struct.unpack_from("<I", values, at + 1)[0]
    if values[at : at + 1] != b"S" or values[:at].endswith(_USERS_OWN):
        return values
    return values[:at] + _text(change(values[at + 5 :].decode()).encode())


def _text(value: bytes) -> bytes:
    return b"S" + struct.pack("<I", len(value)) + value
