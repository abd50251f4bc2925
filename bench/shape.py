#!/usr/bin/env python3
"""Times `isoglyph shape` against msdfgen, on large fields with a wide range."""
import argparse
import tempfile
from pathlib import Path

from common import (ISOGLYPH, Command, best_seconds, describe_machine, find_font, print_header,
                    print_row)

GLYPHS = [("Roboto-Regular.ttf", "x"), ("Roboto-Regular.ttf", "g"),
          ("EBGaramond12-Regular.otf", "&"), ("NotoSansCJK-Regular.ttc", "鬱")]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("peer", type=Path, help="the msdfgen program")
    parser.add_argument("--rounds", type=int, default=3, help="the best of this many counts")
    args = parser.parse_args()

    print(describe_machine())
    print_header("Glyph", "Mode", "msdfgen", "isoglyph", "Speed-up")
    with tempfile.TemporaryDirectory() as scratch:
        for font, character in GLYPHS:
            for mode in ("sdf", "msdf", "mtsdf"):
                flags: Command = [mode, "-font", find_font(font), str(ord(character)), "-size",
                                  "1024", "1024", "-pxrange", "64", "-autoframe",
                                  "-o", Path(scratch) / "field.png"]
                slow, fast = best_seconds([[args.peer.resolve(), *flags],
                                           [ISOGLYPH, "shape", "-threads", "1", *flags]],
                                          args.rounds)
                print_row(f"{font} `{character}`", mode, f"{slow:.2f} s", f"{fast:.3f} s",
                          f"{slow / fast:.0f}x")


if __name__ == "__main__":
    main()
