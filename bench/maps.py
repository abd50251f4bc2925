#!/usr/bin/python3
"""Labels three maps with isoglyph and with QGIS, and judges both by the same geometry.

    bench/maps.py NATURAL_EARTH_FOLDER STATES.geojson HELSINKI_FOLDER [--keep FOLDER]

Both get the same layers, fonts, sizes, halos and priorities. QGIS cannot space a name out to suit
its area, so isoglyph runs both without that and with it. It needs Debian's python3-qgis,
qgis-providers and python3-shapely.
"""
import argparse
import json
import math
import os
import re
import subprocess
import sys
import tempfile
from collections import Counter
from dataclasses import dataclass
from pathlib import Path
from typing import Any
from xml.etree import ElementTree

from shapely import geometry, ops, prepared  # type: ignore[import]

from common import ISOGLYPH, best_seconds, describe_machine, print_header, print_row

Json = dict[str, Any]
ROUNDS = 3
FAULTS = ["Lands in a neighbour", "Towns abroad", "Towns across a coast", "Names on a dot",
          "Cities of a million left out"]


@dataclass
class Name:
    """A name on the map. `letters` is what it covers, in pixels."""
    layer: str
    text: str
    at: tuple[float, float]  # Its feature's first coordinates.
    letters: Any
    has_leader: bool = False


def group(file: Path, kind: str, face: str, size: float, priority: int, **more: float) -> Json:
    family = "Noto Sans" if kind in ("town", "street") else "Noto Serif"
    return {"file": str(file), "layer": file.stem, "kind": kind, "family": family, "face": face,
            "size": size, "priority": priority, **more}


def make_jobs(earth: Path, states: Path, city: Path) -> dict[str, Json]:
    places = earth / "places.geojson"
    europe = [group(places, "town", "bold", 12, 80, radius=3, min=1e6, max=1e9),
              group(places, "town", "plain", 11, 50, radius=2, min=2e5, max=1e6 - 1),
              group(places, "town", "plain", 10, 30, radius=2, min=-99, max=2e5 - 1),
              group(earth / "rivers.geojson", "river", "italic", 11, 40),
              group(earth / "regions.geojson", "terrain", "italic", 11, 60),
              group(earth / "countries.geojson", "land", "bold", 12, 90),
              group(earth / "seas.geojson", "water", "italic", 12, 70)]
    helsinki = [group(city / "pois.geojson", "town", "plain", 10, 30, radius=2),
                group(city / "streets.geojson", "street", "plain", 10, 60),
                group(city / "parks.geojson", "park", "italic", 11, 50)]
    return {"Europe": {"groups": europe, "bounds": [-12, 34, 42, 65], "width": 2000},
            "The US states": {"groups": [group(states, "land", "bold", 12, 90)],
                              "bounds": [-126, 24, -63, 50], "width": 1600},
            "Helsinki": {"groups": helsinki, "bounds": [24.934, 60.1635, 24.955, 60.18],
                         "width": 1000}}


def to_pixels(job: Json, longitude: float, latitude: float) -> tuple[float, float]:
    def northing(degrees: float) -> float:
        return math.degrees(math.asinh(math.tan(math.radians(max(degrees, -89)))))
    west, _, east, north = job["bounds"]
    scale = job["width"] / (east - west)
    return (longitude - west) * scale, (northing(north) - northing(latitude)) * scale


def rule_for(one: Json, is_spaced: bool) -> Json:
    font = one["family"] + ("" if one["face"] == "plain" else ":" + one["face"])
    rule = {"layer": one["layer"], "kind": one["kind"], "size": one["size"],
            "priority": one["priority"], "style": {"font": font, "spacing": 0}}
    if not is_spaced:
        rule["maxSpacing"] = 0
    if "radius" in one:
        rule["symbolRadius"] = one["radius"]
    if "min" in one:
        rule["where"] = {"pop_max": {"min": one["min"], "max": one["max"]}}
    return rule


def letters_in(svg: Path) -> dict[int, Any]:
    """For each label, the convex hulls of its contours."""
    shapes = {}
    for path in ElementTree.parse(svg).iter("{http://www.w3.org/2000/svg}path"):
        if number := re.fullmatch(r"label-(\d+)", path.get("id", "")):
            contours = [list(map(float, re.findall(r"-?[\d.]+", contour)))
                        for contour in path.get("d", "").split("M")[1:]]
            shapes[int(number[1])] = ops.unary_union(
                [geometry.MultiPoint(list(zip(c[::2], c[1::2]))).convex_hull for c in contours])
    return shapes


def run_isoglyph(job: Json, stem: Path, is_spaced: bool) -> tuple[list[Name], float]:
    """The names, and the seconds from the data to a PNG."""
    rules, scene = stem.with_suffix(".rules.json"), stem.with_suffix(".json")
    rules.write_text(json.dumps({"rules": [rule_for(one, is_spaced) for one in job["groups"]]}))
    files = sorted({one["file"] for one in job["groups"]})
    bounds = ",".join(map(str, job["bounds"]))
    scene.unlink(missing_ok=True)
    seconds = sum(best_seconds(
        [[ISOGLYPH, "place", *files, "--rules", rules, "--bounds", bounds,
          "--width", str(job["width"]), "-o", scene],
         [ISOGLYPH, "render", scene, "-o", stem.with_suffix(".png")]], ROUNDS))
    placed = json.loads(scene.read_text())
    job["height"] = placed["height"]
    leaders = [label.pop("leader", None) for label in placed["labels"]]
    scene.write_text(json.dumps(placed))
    svg = stem.with_suffix(".svg")
    subprocess.run([ISOGLYPH, "render", scene, "-o", svg], check=True, capture_output=True)
    names = []
    for number, letters in letters_in(svg).items():
        layer, text, x, y = re.findall(r"(.*?)/(.*)@(.*),([^#]*)",
                                       placed["labels"][number]["feature"])[0]
        names.append(Name(layer, text, (float(x), float(y)), letters, bool(leaders[number])))
    return names, seconds


def run_qgis(job: Json, stem: Path) -> tuple[list[Name], float]:
    """The seconds leave out the start of Python and of QGIS."""
    runs = [json.loads(subprocess.run(
        [sys.executable, Path(__file__).with_name("qgis_labels.py")], check=True, text=True,
        input=json.dumps({**job, "picture": str(stem.with_suffix(".qgis.png"))}),
        stdout=subprocess.PIPE, stderr=subprocess.DEVNULL,
        env={**os.environ, "QT_QPA_PLATFORM": "offscreen"}).stdout) for _ in range(ROUNDS)]
    pieces: dict[tuple[str, str, tuple[float, float]], list[Any]] = {}
    for piece in runs[0]["pieces"]:
        key = (piece["layer"], piece["name"], (piece["at"][0], piece["at"][1]))
        # QGIS's box has the height of a line. This keeps about the height of the letters.
        pieces.setdefault(key, []).append(geometry.Polygon(piece["corners"]).buffer(-2))
    names = [Name(*key, ops.unary_union(boxes)) for key, boxes in pieces.items()]
    return names, min(run["seconds"] for run in runs)


def features_of(job: Json, kind: str) -> list[Json]:
    files = sorted({one["file"] for one in job["groups"] if one["kind"] == kind})
    return [feature for file in files for feature in json.loads(Path(file).read_text())["features"]]


def count_faults(job: Json, names: list[Name]) -> Counter[str]:
    frame = geometry.box(0, 0, job["width"], job["height"])
    lands = {}
    for feature in features_of(job, "land"):
        shape = ops.transform(lambda x, y: to_pixels(job, x, y),
                              geometry.shape(feature["geometry"]))
        if not (shape := shape.buffer(0).intersection(frame)).is_empty:
            lands[feature["properties"]["name"]] = (shape, prepared.prep(shape))
    kinds = {one["layer"]: one["kind"] for one in job["groups"]}
    # QGIS draws every dot, named or not, so only the dots of named towns count for either.
    all_dots = geometry.MultiPoint([to_pixels(job, *name.at) for name in names
                                    if kinds[name.layer] == "town"])
    faults: Counter[str] = Counter()
    for name in names:
        kind = kinds[name.layer]
        faults["Names on a dot"] += name.letters.intersects(all_dots)
        if not lands or kind not in ("land", "town"):
            continue
        shares = {key: shape.intersection(name.letters).area / name.letters.area
                  for key, (shape, quick) in lands.items() if quick.intersects(name.letters)}
        on_land = sum(shares.values())
        if kind == "land":
            abroad = on_land - shares.get(name.text, 0)
            faults["Lands in a neighbour"] += abroad > 0.5 and not name.has_leader
            continue
        town = geometry.Point(to_pixels(job, *name.at))
        near = [key for key in lands if lands[key][1].intersects(town.buffer(5))]
        home = min(near, key=lambda key: float(lands[key][0].distance(town)), default=None)
        faults["Towns abroad"] += on_land - shares.get(home, 0) > 0.5
        faults["Towns across a coast"] += 0.25 < on_land < 0.75
    named = {(name.text, round(name.at[0], 3)) for name in names}
    for feature in features_of(job, "town"):
        at, properties = feature["geometry"]["coordinates"], feature["properties"]
        faults["Cities of a million left out"] += (
            properties.get("pop_max", 0) >= 1e6 and (properties["name"], at[0]) not in named
            and frame.contains(geometry.Point(to_pixels(job, *at))))
    return faults


def count_names(job: Json, names: list[Name]) -> int:
    """A line's name counts once, however often it is repeated."""
    towns = {one["layer"] for one in job["groups"] if one["kind"] == "town"}
    return len({(n.layer, n.text, n.at if n.layer in towns else None) for n in names})


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    for argument in ("earth", "states", "helsinki", "--keep"):
        parser.add_argument(argument, type=Path)
    given = parser.parse_args()
    print(describe_machine())
    print_header("Map", "By", "Names", *FAULTS, "Time")
    with tempfile.TemporaryDirectory() as scratch:
        for title, job in make_jobs(given.earth, given.states, given.helsinki).items():
            stem = (given.keep or Path(scratch)) / title
            runs = {"isoglyph": run_isoglyph(job, stem, False),
                    "isoglyph, spacing areas' names": run_isoglyph(job, stem, True),
                    "QGIS": run_qgis(job, stem)}
            for tool, (names, seconds) in runs.items():
                faults = count_faults(job, names)
                print_row(title, tool, str(count_names(job, names)),
                          *(str(faults[fault]) for fault in FAULTS), f"{seconds:.2f} s")


if __name__ == "__main__":
    main()
