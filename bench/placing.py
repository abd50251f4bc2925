#!/usr/bin/env python3
"""Places Natural Earth's names in many regions, and times inputs on which everything overlaps.

    bench/placing.py NATURAL_EARTH_FOLDER OTHER_BUILD_OF_ISOGLYPH
"""
import argparse
import json
import math
import random
import subprocess
import tempfile
from pathlib import Path
from typing import Any, Callable

from common import ISOGLYPH, Command, best_seconds, describe_machine, print_header, print_row

Features = list[dict[str, Any]]
REGIONS = [("Europe", "-12,34,42,65", 1200), ("Europe", "-12,34,42,65", 2000),
           ("Europe", "-12,34,42,65", 3000), ("The Alps", "4,43,18,50", 1600),
           ("Africa", "-18,-35,52,38", 1123), ("The Middle East", "25,12,63,42", 1600),
           ("South Asia", "60,5,100,38", 2000), ("East Asia", "95,18,146,50", 2400),
           ("South-East Asia", "92,-12,145,25", 2000), ("North America", "-128,22,-62,55", 2000),
           ("The Caribbean", "-95,6,-58,28", 2000), ("South America", "-85,-56,-33,14", 1600),
           ("The western Pacific", "110,-50,180,30", 1000), ("The world", "-180,-60,180,75", 4096),
           ("The world", "-180,-60,180,75", 1600)]


def feature(name: str, kind: str, coordinates: object) -> dict[str, Any]:
    return {"type": "Feature", "properties": {"name": name},
            "geometry": {"type": kind, "coordinates": coordinates}}


def overlapping_areas(count: int, chance: random.Random) -> Features:
    def ring(x: float, y: float) -> list[list[float]]:
        return [[x + 300 * math.cos(i / 10) * (1 + 0.1 * math.sin(i)), y + 300 * math.sin(i / 10)]
                for i in range(63)]
    return [feature(f"Region {i}", "Polygon",
                    [ring(chance.uniform(400, 1200), chance.uniform(350, 850))])
            for i in range(count)]


def routes(count: int, _: random.Random) -> Features:
    road = [[50 + 5 * i, 600 + 150 * math.sin(i / 30)] for i in range(300)]
    return [feature(f"Route {i}", "LineString", road) for i in range(count)]


def parcels(count: int, _: random.Random) -> Features:
    columns = round(math.sqrt(count * 4 / 3))
    side = 1600 / columns
    return [feature(f"Lot {i}", "Polygon",
                    [[[(i % columns + x) * side, (i // columns + y) * side]
                      for x, y in ((0, 0), (1, 0), (1, 1), (0, 1))]]) for i in range(count)]


def laps(count: int, chance: random.Random) -> Features:
    return [feature("Morning run", "LineString",
                    [[800 + chance.uniform(497, 503) * math.cos(i / 48),
                      600 + chance.uniform(347, 353) * math.sin(i / 48)] for i in range(count)])]


SLOW: list[tuple[str, int, Callable[[int, random.Random], Features]]] = [
    ("overlapping areas", 50, overlapping_areas), ("routes on one road", 60, routes),
    ("parcels", 2000, parcels), ("points of a track in laps", 30_000, laps)]


def names_in(scene: Path) -> list[str]:
    """A line's name counts once, however often it is repeated."""
    labels = json.loads(scene.read_text())["labels"]
    return list({label["feature"].split("#")[0] for label in labels})


def print_regions(earth: Path, other: Path, folder: Path) -> None:
    places = json.loads((earth / "places.geojson").read_text())["features"]
    cities = [one["geometry"]["coordinates"] for one in places
              if one["properties"]["pop_max"] >= 1e6]
    print_header("Region", "Width", "Names", "Against the other build", "Lands in a neighbour",
                 "Towns abroad", "Cities of a million named", "Time", "Against the other build")
    for number, (title, bounds, width) in enumerate(REGIONS):
        flags: Command = [*sorted(earth.glob("*.geojson")), "--bounds", bounds,
                          "--width", str(width), "-o"]
        ours, theirs = folder / f"ours-{number}.json", folder / f"theirs-{number}.json"
        command: Command = [ISOGLYPH, "place", *flags, ours]
        seconds, their_seconds = best_seconds([command, [other, "place", *flags, theirs]], 2)
        report = subprocess.run([*command, "--report"], check=True, capture_output=True, text=True)
        lands, abroad, _, _, lost = (int(line.split("\t")[2]) for line in report.stdout.splitlines()
                                     if line.startswith("total\t"))
        west, south, east, north = map(float, bounds.split(","))
        on_map = sum(west <= x <= east and south <= y <= north for x, y in cities)
        names = names_in(ours)
        towns = sum(name.startswith("places/") for name in names)
        print_row(title, f"{width:,}", f"{len(names):,}",
                  f"{len(names) / len(names_in(theirs)):.0%}", str(lands), f"{abroad / towns:.1%}",
                  f"{on_map - lost} of {on_map}", f"{seconds:.2f} s",
                  f"{seconds / their_seconds:.2f}x")


def print_slow_inputs(other: Path, folder: Path) -> None:
    def command(program: Path, features: Features, name: str) -> Command:
        data = folder / f"{name}.geojson"
        data.write_text(json.dumps({"type": "FeatureCollection", "features": features}))
        return [program, "place", data, "--projection", "pixels", "--width", "1600",
                "--height", "1200", "-o", folder / f"{name}.json"]
    print_header("Input", "Time", "The other build", "Ten times the input")
    for title, count, make in SLOW:
        usual, large = make(count, random.Random(1)), make(10 * count, random.Random(1))
        ours, theirs, tenfold = best_seconds(
            [command(ISOGLYPH, usual, f"ours-{count}"), command(other, usual, f"theirs-{count}"),
             command(ISOGLYPH, large, f"large-{count}")], 2)
        print_row(f"{count:,} {title}", f"{ours:.2f} s", f"{theirs:.1f} s",
                  f"{tenfold / ours:.1f}x")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("earth", type=Path)
    parser.add_argument("other", type=Path)
    given = parser.parse_args()
    print(describe_machine())
    with tempfile.TemporaryDirectory() as scratch:
        print_regions(given.earth, given.other, Path(scratch))
        print_slow_inputs(given.other, Path(scratch))


if __name__ == "__main__":
    main()
