#!/usr/bin/env python3
"""Times `isoglyph glyphs` against fontnik on Noto Sans CJK, each on one thread."""
import argparse
import os
import tempfile
from pathlib import Path

from common import ISOGLYPH, best_seconds, describe_machine, find_font, print_header, print_row


def first_face(collection: bytes) -> bytes:
    """fontnik would draw all ten faces, so the header is made to count only one."""
    return collection[:8] + (1).to_bytes(4, "big") + collection[12:]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("peer", type=Path, help="fontnik's build-glyphs program")
    parser.add_argument("--rounds", type=int, default=2, help="the best of this many counts")
    args = parser.parse_args()

    print(describe_machine())
    print_header("Font", "fontnik", "isoglyph", "Speed-up")
    os.environ["UV_THREADPOOL_SIZE"] = "1"
    with tempfile.TemporaryDirectory() as scratch:
        font = Path(scratch) / "font.ttc"
        font.write_bytes(first_face(find_font("NotoSansCJK-Regular.ttc").read_bytes()))
        slow, fast = best_seconds([[args.peer.resolve(), font, scratch],
                                   [ISOGLYPH, "glyphs", font, "-o", scratch, "-threads", "1"]],
                                  args.rounds)
        print_row("Noto Sans CJK JP", f"{slow:.1f} s", f"{fast:.2f} s", f"{slow / fast:.0f}x")


if __name__ == "__main__":
    main()
