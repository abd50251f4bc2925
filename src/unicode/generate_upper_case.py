#!/usr/bin/env python3
"""Makes upper_case_table.hpp from the Unicode Character Database (Debian's unicode-data).

The table is committed, so a build does not run this script. With --check it writes nothing, and
fails if the table is out of date.
"""

import argparse
import sys
import textwrap
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

OUTPUT = Path(__file__).with_name("upper_case_table.hpp")
TEMPLATE = """\
#pragma once

// Made by generate_upper_case.py from UnicodeData.txt and {version}. Do not edit.
// The data is copyright Unicode, Inc., under the terms at https://www.unicode.org/license.txt.

#include <array>
#include <cstdint>

namespace isoglyph::unicode {{

/// `count` characters, `stride` apart, each of which becomes upper case by adding `delta`.
/// The sum wraps around within the character's plane of 65,536 code points.
struct UpperCaseRun {{
  char32_t first;
  std::uint8_t count, stride;
  std::uint16_t delta;
}};

/// A character whose upper case is two or three characters, as "SS" is for the German sharp s.
struct UpperCaseExpansion {{
  char16_t lower;
  std::array<char16_t, 3> upper;  ///< Padded with 0.
}};

// Both tables are sorted.
// clang-format off
inline constexpr std::array<UpperCaseRun, {run_count}> kUpperCaseRuns{{{{
{runs}
}}}};

inline constexpr std::array<UpperCaseExpansion, {expansion_count}> kUpperCaseExpansions{{{{
{expansions}
}}}};
// clang-format on

}}  // namespace isoglyph::unicode
"""


@dataclass
class Run:
    first: int
    count: int
    stride: int
    delta: int


def records(path: Path) -> Iterator[list[str]]:
    for line in path.read_text(encoding="utf-8").splitlines():
        if data := line.partition("#")[0]:
            yield [field.strip() for field in data.split(";")]


def read_runs(path: Path) -> list[Run]:
    runs: list[Run] = []
    for fields in records(path):
        if not fields[12]:
            continue
        lower, upper = int(fields[0], 16), int(fields[12], 16)
        assert lower >> 16 == upper >> 16, "the table cannot map to another plane"
        delta = (upper - lower) % 0x10000
        if runs and runs[-1].delta == delta:
            run = runs[-1]
            stride = lower - run.first if run.count == 1 else run.stride
            if stride <= 2 and run.count < 255 and lower == run.first + run.count * stride:
                run.count += 1
                run.stride = stride
                continue
        runs.append(Run(lower, 1, 1, delta))
    return runs


def read_expansions(path: Path) -> dict[int, list[int]]:
    """Leaves out the mappings that depend on a language or a context."""
    return {
        int(lower, 16): [int(code, 16) for code in upper.split()]
        for lower, _, _, upper, condition, *_ in records(path)
        if not condition and " " in upper
    }


def wrap(entries: list[str]) -> str:
    text = textwrap.fill(", ".join(entries), 100, initial_indent="  ", subsequent_indent="  ")
    return text + ","


def make_table(folder: Path) -> str:
    special = folder / "SpecialCasing.txt"
    runs = read_runs(folder / "UnicodeData.txt")
    expansions = read_expansions(special)
    return TEMPLATE.format(
        version=special.read_text(encoding="utf-8").split()[1],
        run_count=len(runs),
        runs=wrap([f"{{{r.first:#x},{r.count},{r.stride},{r.delta:#x}}}" for r in runs]),
        expansion_count=len(expansions),
        expansions=wrap([
            f"{{{lower:#x},{{{','.join(map(hex, upper))}}}}}"
            for lower, upper in sorted(expansions.items())
        ]),
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", nargs="?", type=Path, default=Path("/usr/share/unicode"))
    parser.add_argument("--check", action="store_true")
    arguments = parser.parse_args()
    table = make_table(arguments.folder).encode()
    if not arguments.check:
        OUTPUT.write_bytes(table)
    elif OUTPUT.read_bytes() != table:
        sys.exit(f"{OUTPUT} is out of date; run {sys.argv[0]}")


if __name__ == "__main__":
    main()
