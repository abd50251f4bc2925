#!/usr/bin/env python3
"""Measures time and memory for each kind of input, at a usual size and at ten times that."""
import json
import math
import random
import tempfile
from collections.abc import Callable
from contextlib import chdir
from pathlib import Path

from common import ISOGLYPH, Command, describe_machine, find_font, measure, print_header, print_row

WORDS = "north old river green port saint lake high new bridge".split()


def write(name: str, text: str) -> str:
    Path(name).write_text(text)
    return name


def render(**scene: object) -> Command:
    return ["render", write("scene.json", json.dumps(scene)), "-o", "a.png"]


def canvas(megapixels: int) -> Command:
    side = round(1000 * math.sqrt(megapixels))
    return render(width=side, height=side, background="tan", labels=[
        {"text": "Lisboa", "style": "sticker", "size": side / 4, "position": [side / 9, side / 2]}])


def labels(count: int) -> Command:
    chance = random.Random(1)
    return render(width=2048, height=2048, labels=[
        {"text": " ".join(chance.sample(WORDS, 2)), "style": "map", "size": 14,
         "position": [chance.uniform(0, 1950), chance.uniform(20, 2040)]} for _ in range(count)])


def text(characters: int) -> Command:
    words = " ".join(random.Random(1).choices(WORDS, k=characters))[:characters]
    return render(labels=[{"text": words, "size": 14, "wrapWidth": 2000}])


def atlas(*flags: str | Path) -> Command:
    return ["atlas", *flags, "-imageout", "a.png", "-json", "a.json"]


def glyphs(count: int) -> Command:
    # From all over the font, so that each set is as hard as the whole.
    indices = " ".join(str(i * 65535 // count) for i in range(count))
    return atlas("-font", find_font("NotoSansCJK-Regular.ttc"), "-size", "32",
                 "-glyphset", write("set.txt", indices))


def texels(millions: int) -> Command:
    side = str(round(1000 * math.sqrt(millions)))
    return atlas("-font", find_font("Roboto-Regular.ttf"), "-dimensions", side, side)


def shape(*flags: str) -> Command:
    return ["shape", *flags, "-size", "512", "512", "-autoframe", "-o", "a.png"]


def points(count: int) -> Command:
    def point(angle: float) -> str:
        radius = 100 + 20 * math.sin(12 * angle)
        return f"{radius * math.cos(angle):.4f},{radius * math.sin(angle):.4f}"
    ring = ";".join(point(math.tau * i / count) for i in range(count))
    return shape("-shapedesc", write("a.txt", f"{{{ring};#}}"))


def elements(count: int) -> Command:
    chance = random.Random(1)
    radius = 300 / math.sqrt(count)
    discs = "".join(f"<circle cx='{chance.uniform(0, 999):.2f}' cy='{chance.uniform(0, 999):.2f}' "
                    f"r='{radius:.2f}'/>" for _ in range(count))
    return shape("-svg", write("a.svg", f"<svg>{discs}</svg>"))


def features(count: int) -> Command:
    chance = random.Random(1)
    towns = [{"type": "Feature", "properties": {"name": " ".join(chance.sample(WORDS, 2))},
              "geometry": {"type": "Point",
                           "coordinates": [chance.uniform(-20, 20), chance.uniform(-20, 20)]}}
             for _ in range(count)]
    Path("placed.json").unlink(missing_ok=True)
    data = json.dumps({"type": "FeatureCollection", "features": towns})
    return ["place", write("towns.geojson", data), "--width", "2048", "-o", "placed.json"]


CASES: list[tuple[str, int, Callable[[int], Command]]] = [
    ("Millions of pixels in a picture", 4, canvas),
    ("Labels in a scene", 2000, labels),
    ("Characters in a label", 10000, text),
    ("Glyphs in an atlas", 3000, glyphs),
    ("Millions of texels in an atlas", 4, texels),
    ("Points in an outline", 10000, points),
    ("Elements in an SVG", 1000, elements),
    ("Features to place", 5000, features),
]


def main() -> None:
    print(describe_machine())
    print_header("Input", "Usual", "Time", "Memory", "Ten times that: time", "Memory")
    with tempfile.TemporaryDirectory() as scratch, chdir(scratch):
        for name, usual, make in CASES:
            cells = []
            for count in (usual, 10 * usual):
                time, memory = min(measure([ISOGLYPH, *make(count), "-threads", "1"])
                                   for _ in range(3))
                cells += [f"{time:.2f} s", f"{memory:.0f} MiB"]
            print_row(name, f"{usual:,}", *cells)


if __name__ == "__main__":
    main()
