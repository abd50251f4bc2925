#!/usr/bin/env python3
"""For scale.py: gives a file to a part of the C interface that the program has no command for.

    scale_library.py LIBRARY batch | live | bake FILE
"""
import ctypes as c
import json
import math
import sys
from pathlib import Path

SIDE = 2048
FONT = "DejaVu Sans"


class BatchFrame(c.Structure):
    _fields_ = [("struct_size", c.c_size_t), ("matrix", c.c_void_p), ("width", c.c_float),
                ("height", c.c_float), ("clip_y_is_down", c.c_int), ("order", c.c_int),
                ("time_seconds", c.c_double), ("budget_seconds", c.c_double)]


class MapFrame(c.Structure):
    _fields_ = [("struct_size", c.c_size_t), ("matrix", c.c_void_p),
                *((name, c.c_double) for name in ("x", "y", "zoom", "bearing", "pitch", "width",
                                                  "height", "field_of_view", "time_seconds",
                                                  "budget_seconds")),
                ("has_one_world", c.c_int)]


def main() -> None:
    library, job, data = c.CDLL(sys.argv[1]), sys.argv[2], Path(sys.argv[3]).read_bytes()
    library.isoglyph_batch_create.restype = library.isoglyph_create.restype = c.c_void_p
    library.isoglyph_batch_error.restype = library.isoglyph_error.restype = c.c_char_p
    if job == "bake":
        context = c.c_void_p(library.isoglyph_create(0, 1, None, None))
        if library.isoglyph_bake_atlas(context, data, c.create_string_buffer(1024)) < 0:
            sys.exit(library.isoglyph_error(context).decode())
        return

    batch = c.c_void_p(library.isoglyph_batch_create(None))

    def check(status: int) -> None:
        if status < 0:
            sys.exit(library.isoglyph_batch_error(batch).decode())

    if job == "live":
        live = c.c_void_p()
        check(library.isoglyph_map_labels_create(batch, None, c.byref(live)))
        check(library.isoglyph_map_labels_set_layer(live, b"data", data, c.c_size_t(len(data))))
        check(library.isoglyph_map_labels_update(live, c.byref(MapFrame(
            c.sizeof(MapFrame), zoom=5, width=SIDE, height=SIDE, budget_seconds=math.inf))))
    else:
        style, label = c.c_uint64(), c.c_uint64()
        source = json.dumps({"preset": "map", "font": FONT, "size": 14}).encode()
        check(library.isoglyph_batch_add_style(batch, source, c.byref(style)))
        for line in data.splitlines():
            check(library.isoglyph_batch_add(batch, b"", style, 0, c.byref(label)))
            check(library.isoglyph_batch_set_label(batch, label, line, style))
    check(library.isoglyph_batch_update(batch, c.byref(BatchFrame(
        c.sizeof(BatchFrame), width=SIDE, height=SIDE, budget_seconds=math.inf)), None))


if __name__ == "__main__":
    main()
