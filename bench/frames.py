#!/usr/bin/env python3
"""Times a game's frames with a LabelBatch, beside the first release's Typesetter::prepare.

    bench/frames.py PLACES.geojson

It builds that release from the repository's history. The two programs take turns, and each plays
the same frames three times. A frame's time is its least of the three, which removes what the
machine adds and keeps what the code does.
"""

import json
import statistics
import subprocess
import sys
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parent.parent
RELEASE = "9bd44b5"
FOLDER = ROOT / "build" / f"release-{RELEASE}"
RUNS = 3
MODES = ["C++ 2D", "C++ 3D", "C 2D", "C 3D"]


def run(*command: str | Path, stdin: bytes | None = None, cwd: Path = ROOT) -> bytes:
    return subprocess.run(command, input=stdin, cwd=cwd, check=True, stdout=subprocess.PIPE).stdout


def build_release() -> Path:
    if not FOLDER.exists():
        FOLDER.mkdir(parents=True)
        run("tar", "-x", stdin=run("git", "archive", RELEASE), cwd=FOLDER)
    run("cmake", "--preset", "release", cwd=FOLDER)
    run("cmake", "--build", "build", "--target", "isoglyph_library", cwd=FOLDER)
    run("c++", "-std=c++20", "-O3", "-DRELEASE_ONE", "-Iinclude", ROOT / "bench/frames.cpp",
        "-Lbuild", "-lisoglyph", "-lfmt", f"-Wl,-rpath,{FOLDER}/build", "-o", "frames", cwd=FOLDER)
    return FOLDER / "frames"


def least_times(runs: list[dict[str, Any]], name: str) -> list[float]:
    return [min(frame) for frame in zip(*(one[name]["times"] for one in runs))]


def main() -> None:
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    old_program, new_program = build_release(), ROOT / "build/bench_frames"
    features = json.loads(Path(sys.argv[1]).read_bytes())["features"]
    names = FOLDER / "names.txt"
    names.write_text("".join(f"{one['properties']['name']}\n" for one in features[:2000]))
    old, new = [], []
    for _ in range(RUNS):
        old.append(json.loads(run(old_program, names)))
        new.append(json.loads(run(new_program, names)))

    print(f"| Frame | {RELEASE} | Now | Less by | Upload then | Now |\n|---|---|---|---|---|---|")
    for name in ["still", *(f"{kind}, {mode}" for kind in ["move", "some new"] for mode in MODES),
                 "move, up to 3 times the size", "all new", "weight by name", "weight by path"]:
        then, now = (statistics.median(least_times(runs, name)) for runs in (old, new))
        uploads = " | ".join(f"{runs[0][name]['upload'] / 1000:.0f} kB" for runs in (old, new))
        print(f"| {name} | {then:.2f} ms | {now:.4f} ms | {then / now:.1f}x | {uploads} |")

    print("\n| 100 new strings in each frame | Median | Worst | Worst of any one run |")
    print("|---|---|---|---|")
    for title, runs in [(RELEASE, old), ("Now", new)]:
        times = least_times(runs, "hitches")
        middle = statistics.median(times)
        worst = max(max(one["hitches"]["times"]) for one in runs)
        print(f"| {title} | {middle:.2f} ms | {max(times) / middle:.1f}x | {worst / middle:.1f}x |")

    print("\n| With a budget of 1 ms | Worst frame then | Now | Slowest glyph | Frames |")
    print("|---|---|---|---|---|")
    for name in ["zoom", "kanji"]:
        # These frames differ from run to run, since the budget is in real time.
        cases = [(old, name), (new, name), (new, f"{name}, one glyph")]
        then, now, glyph = (min(max(one[key]["times"]) for one in runs) for runs, key in cases)
        frames = len(new[0][name]["times"])
        print(f"| {name} | {then:.1f} ms | {now:.2f} ms | {glyph:.2f} ms | {frames} |")
    megabytes = json.loads(run(new_program, names, "churn"))["churn"]
    print("\nMB of heap after each 10,000 frames of churn:", *megabytes)


if __name__ == "__main__":
    main()
