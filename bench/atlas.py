#!/usr/bin/env python3
"""Times `isoglyph atlas` against msdf-atlas-gen, then on more threads and more glyphs."""
import argparse
import json
import tempfile
from dataclasses import dataclass
from pathlib import Path

from common import (ISOGLYPH, Command, best_seconds, describe_machine, find_font, measure,
                    print_header, print_row)


@dataclass
class GlyphSet:
    name: str
    font: Path
    flags: str

    def command(self, program: Command, output: Path, threads: int = 1) -> Command:
        return [*program, "-font", self.font, *self.flags.split(), "-type", "msdf", "-pxrange", "4",
                "-threads", str(threads), "-nokerning", "-imageout", output.with_suffix(".png"),
                "-json", output.with_suffix(".json")]


OURS: Command = [ISOGLYPH, "atlas"]
AVX2 = ISOGLYPH.with_name("isoglyph_avx2")  # It is built with the tests, on x86-64.


def filled_share(output: Path) -> float:
    layout = json.loads(output.with_suffix(".json").read_text())
    boxes = [glyph["atlasBounds"] for glyph in layout["glyphs"] if "atlasBounds" in glyph]
    area = sum((b["right"] - b["left"] + 1) * (b["top"] - b["bottom"] + 1) for b in boxes)
    return float(area / (layout["atlas"]["width"] * layout["atlas"]["height"]))


def compare(sets: list[GlyphSet], peer: Path, folder: Path, rounds: int) -> None:
    print_header("Set", "msdf-atlas-gen", "isoglyph", "Speed-up", "With AVX2", "With `-fit`",
                 "PNG size", "Atlas filled (theirs, ours)")
    for one in sets:
        name = one.font.stem.replace(".", "-")  # with_suffix would replace all after a dot.
        theirs, ours = folder / f"{name}-peer", folder / name
        commands = [one.command(OURS, ours),
                    one.command([AVX2 if AVX2.exists() else ISOGLYPH, "atlas"], folder / "avx2"),
                    one.command([*OURS, "-fit"], folder / f"{name}-fit")]
        slow, fast, avx2, fitted = best_seconds([one.command([peer], theirs), *commands], rounds)
        size = ours.with_suffix(".png").stat().st_size / theirs.with_suffix(".png").stat().st_size
        print_row(one.name, f"{slow:.2f} s", f"{fast:.3f} s", f"{slow / fast:.0f}x",
                  f"{slow / avx2:.0f}x" if AVX2.exists() else "", f"{slow / fitted:.0f}x",
                  f"{size:.2f}x", f"{filled_share(theirs):.1%}, {filled_share(ours):.1%}")


def scale_threads(sets: list[GlyphSet], folder: Path, rounds: int) -> None:
    print_header("Set", "1 thread", "2 threads", "Speed-up")
    for one in sets:
        commands = [one.command(OURS, folder / "threads", threads) for threads in (1, 2)]
        single, double = best_seconds(commands, rounds)
        print_row(one.name, f"{single:.3f} s", f"{double:.3f} s", f"{single / double:.2f}x")


def scale_glyphs(font: Path, folder: Path) -> None:
    print_header("Glyphs of Noto Sans CJK, 32 px/em", "Time", "For each glyph", "Peak memory")
    for step in (16, 4, 1):
        # Every nth glyph, so that each set is as hard as the whole.
        indices = range(0, 65535, step)
        (folder / "set.txt").write_text(" ".join(map(str, indices)))
        one = GlyphSet("", font, f"-glyphset {folder / 'set.txt'} -size 32")
        time, memory = min(measure(one.command(OURS, folder / "many")) for _ in range(2))
        print_row(f"{len(indices):,}", f"{time:.2f} s", f"{time / len(indices) * 1e6:.0f} µs",
                  f"{memory:.0f} MiB")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("peer", type=Path, help="the msdf-atlas-gen program")
    parser.add_argument("--fira", type=Path, help="FiraSans-Regular.ttf, which Debian 12 lacks")
    parser.add_argument("--rounds", type=int, default=3, help="the best of this many counts")
    parser.add_argument("--keep", type=Path, help="a folder in which to leave the atlases")
    args = parser.parse_args()

    cjk = find_font("NotoSansCJK-Regular.ttc")
    sets = []
    if args.fira:
        sets.append(GlyphSet("Fira Sans, all, 48 px/em", args.fira, "-allglyphs -size 48"))
    sets += [
        GlyphSet("EB Garamond 12, all, 48 px/em", find_font("EBGaramond12-Regular.otf"),
                 "-allglyphs -size 48"),
        GlyphSet("Inter, all, 32 px/em", find_font("Inter-roman.var.ttf"), "-allglyphs -size 32"),
        GlyphSet("Noto Sans CJK, 2,000, 48 px/em", cjk, "-chars [0x4e00,0x55cf] -size 48"),
    ]
    ascii_set = GlyphSet("Roboto, ASCII, 48 px/em", find_font("Roboto-Regular.ttf"), "-size 48")
    print(describe_machine())
    with tempfile.TemporaryDirectory() as scratch:
        compare([*sets, ascii_set], args.peer.resolve(), args.keep or Path(scratch), args.rounds)
        scale_threads(sets, Path(scratch), 5 * args.rounds)
        scale_glyphs(cjk, Path(scratch))


if __name__ == "__main__":
    main()
