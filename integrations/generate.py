#!/usr/bin/env python3
"""Makes the runtimes' shaders and tables from the files that all renderers share.

What it makes is committed, so that an engine's folder is whole by itself. With --check it writes
nothing, and fails if any of that is out of date. MonoGame's ready effects need compilers, so each
is built only when its source has changed, or with --effect.
"""

import json
import re
import sys
from pathlib import Path

import mgfx
from script_blocks import BLOCKS

ROOT = Path(__file__).resolve().parent.parent
GODOT = ROOT / "integrations/godot/addons/isoglyph/generated"
MONOGAME = ROOT / "integrations/monogame"
NOTICE = "Made by integrations/generate.py from the files that all renderers share. Do not edit."
SCRIPTS_NOTE = "Ascending ranges of code points, with the script's number and whether it joins."


def shader(name: str) -> str:
    return (ROOT / "shaders" / name).read_text()


def halves(name: str) -> tuple[str, str]:
    """A shader file's constants, and its functions."""
    constants, functions = shader(name).split("#ifndef ISOGLYPH_CONSTANTS_ONLY\n")
    return constants, functions.removesuffix("#endif\n")


def all_constants() -> str:
    return "".join(halves(name)[0] for name in ["core.glsl", "layers.glsl", "one_pass.glsl"])


def constants() -> list[tuple[str, str, str]]:
    return re.findall(r"^CONSTANT (\w+) k(\w+) = (\S+);", all_constants(), re.M)


def one_pass_functions() -> str:
    """shaders/one_pass.glsl with all that it needs, but for the code for short lists."""
    table = shader("table.glsl")
    gather = re.sub(r"#if SHORT_LISTS &&.*?\n#else\n(.*)#endif\n(?=\nfloat depth_of\()", r"\1",
                    shader("gather.glsl"), flags=re.S)
    return "\n".join([table[table.index("// A place in a slot"):], halves("core.glsl")[1],
                      halves("layers.glsl")[1], gather, halves("one_pass.glsl")[1]])


def named_colors() -> dict[str, str]:
    source = (ROOT / "src/style/color.cpp").read_text()
    table = source[source.index("kNamedColors"):].split(";")[0]
    return dict(re.findall(r"([a-z]+)(#[0-9a-f]+)", table))


def joined_scripts() -> list[str]:
    """The scripts that the engine's is_joined lists."""
    source = (ROOT / "src/text/paragraph.cpp").read_text()
    body = source[source.index("bool is_joined("):].split("\n}")[0]
    names = re.findall(r"HB_SCRIPT_(\w+)", body)
    if not names:
        sys.exit("is_joined in src/text/paragraph.cpp lists no scripts")
    if unknown := sorted(set(names) - set(BLOCKS)):
        sys.exit(f"Add the blocks of {', '.join(unknown)} to integrations/script_blocks.py")
    return names


def script_ranges(row: str) -> str:
    """A line for each range, in ascending order. `row` is the format of a line."""
    joined = joined_scripts()
    ranges = sorted((*(int(end, 16) for end in block.split("-")), number, name)
                    for number, name in enumerate(BLOCKS) for block in BLOCKS[name].split())
    return "\n".join(
        row.format(f"0x{first:x}, 0x{last:x}, {number}, {json.dumps(name in joined)}", name)
        for first, last, number, name in ranges)


def shared_data() -> str:
    return json.dumps({
        "presets": json.loads((ROOT / "styles/presets.json").read_text()),
        "colors": named_colors(),
        "limits": json.loads((ROOT / "styles/limits.json").read_text()),
    }, separators=(",", ":"))


def with_private_locals(text: str) -> str:
    """Ends the name of each local and parameter with an underscore. On some renderers, Godot puts
    a uniform of the user's in place of any that has its name."""
    # The odd parts are comments, structs and includes, which stay as they are.
    parts = re.split(r"(//.*|^struct [^}]*|^#include.*)", text, flags=re.M)
    kind = r"(?:float|int|bool|i?vec\d|mat\d|ig_[A-Z]\w*|IsoglyphPixel)"
    names = re.findall(rf"\b{kind} (?!ig_)(\w*[^\W_])\b(?!\()", "".join(parts[::2]))
    if names:
        parts[::2] = [re.sub(rf"(?<![.\w])({'|'.join(names)})\b(?!\()", r"\1_", code)
                      for code in parts[::2]]
    return "".join(parts)


def for_godot(part: str) -> str:
    """A user's shader includes it, so each of its names gets a prefix."""
    whole = all_constants() + one_pass_functions() + shader("baked.glsl")
    names = re.findall(r"^(?:CONSTANT )?\w+ (?!g_)(\w+)(?:\(| =| \{)", whole, re.M)
    # Those of the includer, and one that Godot keeps for itself.
    names += ["whole", "uses", "style_cell", "atlas_at", "cell", "field_at", "light"]
    text = re.sub(r" *//.*", "", part).replace("CONSTANT", "const")
    text = re.sub(rf"\b({'|'.join(names)})\b", r"ig_\1", re.sub(r"\breal\b", "float", text))
    return re.sub(r"\n{3,}", "\n\n", f"// {NOTICE}\n{with_private_locals(text)}")


def with_state(functions: str) -> str:
    """Godot's language has no variables outside functions. So the functions that read any, even
    through others, get a struct of them as their first parameter."""
    text = re.sub(r"^\w+ g_\w+ = .*\n", "", re.sub(r" *//.*", "", functions), flags=re.M)
    text = re.sub(r"\b(g_\w+|v_piece)\b", r"ig_state.\1", text)
    takers = ["uses", "style_cell"]
    done = ""
    # A function comes after those that it calls.
    for part in re.split(r"^(?=\w+ \w+\()", text, flags=re.M):
        part = re.sub(rf"\b({'|'.join(takers)})\(", r"\1(ig_state, ", part)
        if "ig_state" in part:
            takers.append(re.split(r"[ (]", part)[1])
            part = part.replace("(", "(inout ig_State ig_state, ", 1)
        done += part.replace("ig_state, )", "ig_state)")
    return done


def godot_script() -> str:
    lines = [f"# {NOTICE}", ""]
    for kind, name, value in constants():
        lines.append(f"const {re.sub('(?<=.)(?=[A-Z])', '_', name).upper()}: {kind} = {value}")
    lines += ["", f"## {SCRIPTS_NOTE}", "const SCRIPTS: Array[Array] = ["]
    lines += [script_ranges("\t[{}], # {}"), "]"]
    return "\n".join([*lines, "", f"const DATA: Dictionary = {shared_data()}", ""])


def csharp() -> str:
    lines = ["// <auto-generated/>", f"// {NOTICE}", "namespace Isoglyph;", ""]
    lines += ["internal static class Core", "{"]
    for kind, name, value in constants():
        lines.append(f"    public const {kind} {name} = {value}{'f' * (kind == 'float')};")
    lines += [f"    // {SCRIPTS_NOTE}",
              "    public static readonly (int First, int Last, int Script, bool Joins)[] Scripts",
              "        = [", script_ranges("        ({}), // {}"), "    ];"]
    return "\n".join([*lines, f'    public const string Data = """{shared_data()}""";', "}", ""])


def typescript() -> str:
    return "\n".join([
        f"// {NOTICE}", "", f"/** {SCRIPTS_NOTE} */",
        "export const SCRIPTS: [first: number, last: number, script: number, joins: boolean][] = [",
        script_ranges("  [{}], // {}"), "];", "",
        f"export const NAMED_COLORS: Record<string, string> = {json.dumps(named_colors())};", ""])


def effect() -> str:
    text = (MONOGAME / "effect.hlsl").read_text().split("\n", 2)[2]
    first, second = halves("core.glsl")
    text = re.sub(r"#define ISOGLYPH_CONSTANTS_ONLY.*?_ONLY\n", lambda _: first, text, flags=re.S)
    text = text.replace('#include "core.glsl"\n', second)
    text = text.replace('#include "baked.glsl"\n', shader("baked.glsl"))
    return f"// {NOTICE}\n//\n" + text.replace("  for (", "  [loop] for (")


def live_effect() -> str:
    text = (MONOGAME / "live.hlsl").read_text().split("\n", 2)[2]
    functions = re.sub(r"^(?=\w+ g_\w+ = )", "static ", one_pass_functions(), flags=re.M)
    functions = re.sub(r"^( +)(?=for \(|do \{|while \()", r"\1[loop] ", functions, flags=re.M)
    text = text.replace('#include "constants"\n', all_constants())
    return f"// {NOTICE}\n//\n" + text.replace('#include "one_pass.glsl"\n', functions)


def main() -> None:
    texts = {
        GODOT / "constants.gdshaderinc": for_godot(all_constants()),
        GODOT / "core.gdshaderinc": for_godot(halves("core.glsl")[1] + shader("baked.glsl")),
        GODOT / "one_pass.gdshaderinc": for_godot(with_state(one_pass_functions())),
        GODOT / "core.gd": godot_script(),
        MONOGAME / "Isoglyph/Core.g.cs": csharp(),
        MONOGAME / "Isoglyph.fx": effect(),
        MONOGAME / "IsoglyphLive.fx": live_effect(),
        ROOT / "integrations/web/src/generated.ts": typescript(),
    }
    for name in ["label_3d", "internal/pixel", "internal/baked_pixel", "internal/live/pixel"]:
        path = GODOT.parent / f"{name}.gdshaderinc"
        texts[path] = with_private_locals(path.read_text())
    effects = {MONOGAME / "Isoglyph/Isoglyph.ogl.mgfxo": (effect(), ()),
               MONOGAME / "Isoglyph/IsoglyphLive.ogl.mgfxo": (live_effect(), ("Simple",))}
    # Their other bytes depend on the compilers' versions.
    stale = [path for path, (source, _) in effects.items()
             if not path.read_bytes().startswith(mgfx.header(source))]
    if sys.argv[1:] != ["--check"]:
        for path, text in texts.items():
            path.write_text(text)
        for path in effects if sys.argv[1:] == ["--effect"] else stale:
            path.write_bytes(mgfx.build(*effects[path]))
        return
    stale += [path for path, text in texts.items() if path.read_text() != text]
    if stale:
        sys.exit(f"Run integrations/generate.py. Out of date: {', '.join(map(str, stale))}")


if __name__ == "__main__":
    main()
