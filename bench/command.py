#!/usr/bin/env python3
"""Times the npm package's command against native msdf-atlas-gen. Each time is a whole process's."""
import argparse
import os
import subprocess
import tempfile
from pathlib import Path

from common import (ISOGLYPH, ROOT, Command, best_seconds, describe_machine, find_font,
                    print_header, print_row)

DIRECT: Command = ["node_modules/.bin/isoglyph"]
NPX: Command = ["npx", "--no", "--", "isoglyph"]


def install(tarball: Path | None) -> None:
    """Makes the current folder a project that has the package."""
    Path("package.json").write_text("{}")
    if not tarball:
        subprocess.run(["npm", "pack", ROOT / "integrations/web"], check=True, capture_output=True)
        tarball = next(Path.cwd().glob("*.tgz"))
    subprocess.run(["npm", "install", "--offline", "--no-audit", "--no-fund", tarball],
                   check=True, capture_output=True)


def compare(name: str, flags: Command, peer: Path, rounds: int) -> None:
    programs: list[Command] = [[peer], [*NPX, "atlas"], [*DIRECT, "atlas"], [ISOGLYPH, "atlas"]]
    shared: Command = [*flags, *"-type msdf -size 48 -pxrange 4 -nokerning".split(),
                       "-imageout", "atlas.png", "-json", "atlas.json"]
    limits: dict[str, Command] = {"1": ["-threads", "1"], "All": []}
    for threads, limit in limits.items():
        slow, *ours = best_seconds([[*program, *shared, *limit] for program in programs], rounds)
        print_row(name, threads, f"{slow:.2f} s",
                  *(f"{time:.3f} s, {slow / time:.1f}x" for time in ours))


def time_start(rounds: int) -> None:
    commands: dict[str, Command] = {
        "Node.js, with nothing to run": ["node", "-e", ""],
        "`isoglyph --version`": [*DIRECT, "--version"],
        "`npx isoglyph --version`": [*NPX, "--version"],
        "`isoglyph inspect`, of an installed family": [*DIRECT, "inspect", "DejaVu Sans"],
    }
    print_header("Start", "Time")
    for name, time in zip(commands, best_seconds(list(commands.values()), rounds)):
        print_row(name, f"{time * 1000:.0f} ms")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("peer", type=Path, help="the msdf-atlas-gen program")
    parser.add_argument("fira", type=Path, help="FiraSans-Regular.ttf, which Debian 12 lacks")
    parser.add_argument("--tarball", type=Path, help="the packed package; by default, it is packed")
    parser.add_argument("--rounds", type=int, default=3, help="the best of this many counts")
    args = parser.parse_args()
    peer, fira = args.peer.resolve(), args.fira.resolve()
    tarball = args.tarball and args.tarball.resolve()

    # With this set, every Node.js process spends some 50 ms on certificates that it never uses.
    os.environ.pop("NODE_EXTRA_CA_CERTS", None)
    node = subprocess.check_output(["node", "--version"], text=True).strip()
    print(f"{describe_machine()}, Node.js {node}")
    with tempfile.TemporaryDirectory() as project:
        os.chdir(project)
        install(tarball)
        print_header("Set", "Threads", "msdf-atlas-gen", "`npx isoglyph`", "Without npx", "Native")
        compare("Fira Sans, all", ["-font", fira, "-allglyphs"], peer, args.rounds)
        compare("Roboto, ASCII", ["-font", find_font("Roboto-Regular.ttf")], peer, args.rounds)
        time_start(3 * args.rounds)


if __name__ == "__main__":
    main()
