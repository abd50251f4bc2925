"""Timing of whole processes, side by side."""
import platform
import subprocess
import sys
import time
from pathlib import Path
from typing import Sequence

ROOT = Path(__file__).resolve().parent.parent
ISOGLYPH = ROOT / "build" / "isoglyph"

Command = Sequence[str | Path]


def find_font(file_name: str) -> Path:
    for path in Path("/usr/share/fonts").rglob(file_name):
        return path
    sys.exit(f"{file_name} is not installed; scripts/setup test installs it")


def seconds(command: Command) -> float:
    start = time.perf_counter()
    subprocess.run(command, check=True, capture_output=True)
    return time.perf_counter() - start


def measure(command: Command) -> tuple[float, float]:
    """Seconds and peak MiB. GNU time gives the latter, since a child's own count starts at ours."""
    start = time.perf_counter()
    run = subprocess.run(["time", "-f", "%M", *command], check=True, capture_output=True)
    return time.perf_counter() - start, int(run.stderr.split()[-1]) / 1024


def best_seconds(commands: Sequence[Command], rounds: int) -> list[float]:
    """Runs the commands in turn, so that a noisy spell falls on all of them."""
    times = [[seconds(command) for command in commands] for _ in range(rounds)]
    return [min(column) for column in zip(*times)]


def describe_machine() -> str:
    info = Path("/proc/cpuinfo").read_text().splitlines()
    names = [line.partition(": ")[2] for line in info if line.startswith("model name")]
    version = subprocess.check_output([ISOGLYPH, "--version"], text=True).strip()
    return f"{version} on {names[0] if names else platform.machine()}, {len(names)} cores"


def print_row(*cells: str) -> None:
    print("| " + " | ".join(cells) + " |", flush=True)


def print_header(*titles: str) -> None:
    print()
    print_row(*titles)
    print("|" + "---|" * len(titles))
