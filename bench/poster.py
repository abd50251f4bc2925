#!/usr/bin/env python3
"""Measures a poster of 16,000 x 12,000 with 5,000 labels in every placement and halo mode.

It needs jpegtran, which Debian has in libjpeg-turbo-progs.
"""
import json
import random
import subprocess
import tempfile
from pathlib import Path

from common import ISOGLYPH, ROOT, describe_machine, measure, print_header, print_row

WIDTH, HEIGHT = 16_000, 12_000
MODES = ["paint", "lighten", "darken", "screen", "multiply", "blur", "contrast", "knockout"]
SYLLABLES = "ash bar cold dun el fen glen holt ing mere nor ock ster ton vale wick".split()


def make_label(number: int, chance: random.Random) -> dict[str, object]:
    x, y = chance.uniform(0, WIDTH - 500), chance.uniform(100, HEIGHT - 100)
    halo: dict[str, object] = {"mode": MODES[number % len(MODES)], "width": 0.2, "softness": 0.1}
    if halo["mode"] == "knockout":
        halo["layers"] = chance.choice([["contours"], ["contours", "roads"], ["woods"]])
    places: list[dict[str, object]] = [
        {"position": [x, y]},
        {"position": [x, y], "rotation": chance.uniform(-40, 40)},
        {"position": [x, y], "curvature": chance.uniform(-0.1, 0.1)},
        {"path": [[x, y], [x + 250, y + chance.uniform(-80, 80)], [x + 900, y]]},
        {"position": [x, y], "warp": {"arc": chance.uniform(-60, 60)}}]
    return {"text": "".join(chance.sample(SYLLABLES, 3)).title(), "font": "EB Garamond 08",
            "size": chance.uniform(30, 70), "halo": halo, **places[number % len(places)]}


def main() -> None:
    print(describe_machine())
    chance = random.Random(1)
    labels = [make_label(number, chance) for number in range(5000)]
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        scene = folder / "scene.json"

        def render(background: list[str], output: str, *flags: str) -> tuple[float, float]:
            scene.write_text(json.dumps({"width": WIDTH, "height": HEIGHT, "background": background,
                                         "labels": labels if len(background) > 1 else []}))
            return measure([ISOGLYPH, "render", scene, "-o", folder / output, *flags])

        subprocess.run([ROOT / "build" / "make_map", folder / "small"], check=True)
        lines = ["contours.png", "woods.png", "roads.png"]
        for name in ["ground.png", "ground.jpg", *lines]:
            render([f"small/{Path(name).stem}.png"], name)
        subprocess.run(["jpegtran", "-progressive", "-maxmemory", "4000M", "-outfile",
                        folder / "progressive.jpg", folder / "ground.jpg"], check=True)

        print_header("Four layers", "Output", "Time", "Peak memory")
        for title, background, output in [
                ("Small PNGs, stretched", [f"small/{name}" for name in ["ground.png", *lines]],
                 "out.png"),
                ("Full-size PNGs", ["ground.png", *lines], "out.png"),
                ("The lowest a JPEG", ["ground.jpg", *lines], "out.jpg --report"),
                ("The lowest a progressive JPEG", ["progressive.jpg", *lines], "out.png")]:
            seconds, mebibytes = render(background, *output.split())
            print_row(title, output, f"{seconds:.0f} s", f"{mebibytes / 1024:.2f} GiB")


if __name__ == "__main__":
    main()
