#!/usr/bin/env python3
"""Measures time and memory for each kind of input, at a usual size and at ten times that.

    scale.py [WORD]...    Only the inputs whose names have one of these words.
"""
import json
import math
import random
import subprocess
import sys
import tempfile
from collections.abc import Callable
from contextlib import chdir
from pathlib import Path

from common import ISOGLYPH, Command, describe_machine, find_font, print_header, print_row

WORDS = "north old river green port saint lake high new bridge".split()

LIBRARY = [Path(__file__).resolve().with_name("scale_library.py"),
           ISOGLYPH.with_name("libisoglyph.so")]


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


def towns(count: int) -> list[tuple[str, float, float]]:
    chance = random.Random(1)
    return [(" ".join(chance.sample(WORDS, 2)), chance.uniform(-20, 20), chance.uniform(-20, 20))
            for _ in range(count)]


def geojson(count: int) -> str:
    return write("towns.geojson", json.dumps({"type": "FeatureCollection", "features": [
        {"type": "Feature", "properties": {"name": name},
         "geometry": {"type": "Point", "coordinates": [x, y]}} for name, x, y in towns(count)]}))


def place(*inputs: str) -> Command:
    return ["place", *inputs, "--width", "2048", "-o", "placed.json"]


def features(count: int) -> Command:
    return place(geojson(count))


def words(count: int) -> list[str]:
    return random.Random(1).choices(WORDS, k=count)


def rich(text: object, **keys: object) -> Command:
    return render(width=2048, height=2048, labels=[
        {"text": text, "size": 14, "position": [9, 20], "wrapWidth": 2000, **keys}])


def markup(count: int) -> Command:
    tags = ["b", "u", "color=teal", "url=a", "wave", "size=18"]
    return rich(" ".join(f"[{tag}]{word}[/{tag.partition('=')[0]}]"
                         for tag, word in zip(tags * count, words(count))), markup=True)


def spans(count: int) -> Command:
    keys = [{"ruby": "ab"}, {"highlight": "gold"}, {"size": "12pt"}]
    return rich([{"text": word + " ", **own} for own, word in zip(keys * count, words(count))])


def icons(count: int) -> Command:
    icon = write("icon.svg", "<svg viewBox='0 0 9 9'><circle cx='4' cy='4' r='4'/></svg>")
    return rich([{"icon": icon}, " "] * count)


def emoji(count: int) -> Command:
    return rich(" ".join(chr(0x1F300 + i) for i in range(count)),
                font=str(find_font("NotoColorEmoji.ttf")))


def tags(count: int) -> Command:
    return render(width=2048, height=2048, tags={f"t{i}": {"scale": 1.1} for i in range(count)},
                  labels=[{"text": f"[t{i}]a[/t{i}]", "markup": True, "size": 14,
                           "position": [i % 2000, 20 + i // 100]} for i in range(count)])


def tab_stops(count: int) -> Command:
    return rich("a\t" * count, wrapWidth=0, tabs=[12 * (i + 1) for i in range(count)])


def shrunk(count: int) -> Command:
    return rich(" ".join(words(count))[:count], wrapWidth=0, balance=True,
                box={"width": 600, "height": 400, "overflow": "shrink", "minSize": 1})


def rows(count: int) -> Command:
    return place(write("towns.csv", "name,longitude,latitude\n" + "".join(
        f"{name},{x},{y}\n" for name, x, y in towns(count))))


def columns(count: int) -> Command:
    more = "".join(f",c{i}" for i in range(count))
    return place(write("towns.csv", f"name,longitude,latitude{more}\n" + "".join(
        f"{name},{x},{y}{more}\n" for name, x, y in towns(500))))


def topojson(count: int) -> Command:
    """Rivers that run side by side, with a thousand points each."""
    rivers = count // 1000
    return place(write("rivers.topojson", json.dumps({
        "type": "Topology", "transform": {"scale": [0.01, 0.01 / rivers], "translate": [0, 0]},
        "arcs": [[[0, 1000 * i]] + [[1, round(9 * math.sin(k / 30))] for k in range(999)]
                 for i in range(rivers)],
        "objects": {"rivers": {"type": "GeometryCollection", "geometries": [
            {"type": "LineString", "arcs": [i], "properties": {"name": f"River {i}"}}
            for i in range(rivers)]}}})))


def rules(count: int) -> Command:
    return place(geojson(1000), "--rules", write("rules.json", json.dumps({"rules": [
        {"where": {"name": name}, "size": [[0, 10], [9, 14]], "minZoom": 1}
        for name, _, _ in towns(count)]})))


def batch_labels(count: int) -> Command:
    return [*LIBRARY, "batch", write("labels.txt", "\n".join(
        json.dumps({"text": name, "position": [1024 + 50 * x, 1024 + 50 * y]})
        for name, x, y in towns(count)))]


def live_features(count: int) -> Command:
    return [*LIBRARY, "live", geojson(count)]


def live_line(count: int) -> Command:
    river = [[10 * i / count, math.sin(30 * i / count) + i % 5 / 1e4] for i in range(count)]
    return [*LIBRARY, "live", write("river.geojson", json.dumps(
        [{"properties": {"name": "Tejo"},
          "geometry": {"type": "LineString", "coordinates": river}}]))]


def baked_strings(count: int) -> Command:
    return [*LIBRARY, "bake", write("request.json", json.dumps({
        "fonts": "DejaVu Sans",
        "strings": [f"{name} {i}" for i, (name, _, _) in enumerate(towns(count))]}))]


CASES: list[tuple[str, int, Callable[[int], Command]]] = [
    ("Millions of pixels in a picture", 4, canvas),
    ("Labels in a scene", 2000, labels),
    ("Characters in a label", 10000, text),
    ("Glyphs in an atlas", 3000, glyphs),
    ("Millions of texels in an atlas", 4, texels),
    ("Points in an outline", 10000, points),
    ("Elements in an SVG", 1000, elements),
    ("Features to place", 5000, features),
    ("Tags in markup", 2000, markup),
    ("Spans in a label", 2000, spans),
    ("Icons in a label", 1000, icons),
    ("Different colour emoji in a label", 70, emoji),
    ("Tags of a scene, each with a label", 1000, tags),
    ("Tab stops in a label", 1000, tab_stops),
    ("Characters in a box that shrinks them", 10000, shrunk),
    ("Rows of CSV", 5000, rows),
    ("Columns of CSV, in 500 rows", 100, columns),
    ("Points in TopoJSON", 100000, topojson),
    ("Rules, for 1,000 features", 100, rules),
    ("Labels in a batch", 2000, batch_labels),
    ("Points on a live map", 20000, live_features),
    ("Points of one line on a live map", 20000, live_line),
    ("Strings in a request for an atlas", 1000, baked_strings),
]


def cost(command: Command) -> tuple[float, float]:
    """Seconds of the processor, which other programs hardly change, and peak MiB."""
    Path("placed.json").unlink(missing_ok=True)
    whole = command if command[0] == LIBRARY[0] else [ISOGLYPH, *command, "-threads", "1"]
    run = subprocess.run(["time", "-f", "%U %S %M", *whole], check=True, capture_output=True)
    user, system, kibibytes = map(float, run.stderr.split()[-3:])
    return user + system, kibibytes / 1024


def main() -> None:
    print(describe_machine())
    print_header("Input", "Usual", "Time", "Memory", "Ten times that: time", "Memory")
    with tempfile.TemporaryDirectory() as scratch, chdir(scratch):
        for name, usual, make in CASES:
            if sys.argv[1:] and not any(word in name for word in sys.argv[1:]):
                continue
            cells = []
            for count in (usual, 10 * usual):
                command = make(count)
                time, memory = min(cost(command) for _ in range(3))
                cells += [f"{time:.2f} s", f"{memory:.0f} MiB"]
            print_row(name, f"{usual:,}", *cells)


if __name__ == "__main__":
    main()
