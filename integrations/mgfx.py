"""Builds an effect for DesktopGL, without MonoGame's compiler, which needs Windows or Wine.

glslang and spirv-cross turn each entry point into GLSL 1.20. The container is MGFX version 10,
which MonoGame reads from 3.8.1 on.
"""

import re
import struct
import subprocess
import tempfile
import zlib
from pathlib import Path

UNIFORMS = "isoglyph_uniforms"
# By location. The first two are those of SpriteBatch's vertex shader.
VARYINGS = ["vFrontColor", "vTexCoord0", "vTexCoord1"]
# MonoGame's numbers.
USAGES = {"POSITION": 0, "COLOR": 1, "TEXCOORD": 2}
VECTOR, MATRIX, OBJECT = 1, 2, 3
SINGLE, TEXTURE_2D = 3, 7


def header(source: str) -> bytes:
    """Its key, by which MonoGame tells effects apart, is the source's checksum."""
    return b"MGFX" + struct.pack("<BBI", 10, 0, zlib.crc32(source.encode()))


def integer(value: int) -> bytes:
    return struct.pack("<i", value)


def string(text: str) -> bytes:
    return bytes([len(text)]) + text.encode()


def listed(items: list[bytes], count_format: str = "<i") -> bytes:
    return struct.pack(count_format, len(items)) + b"".join(items)


def translated(source: str, entry: str, stage: str) -> str:
    with tempfile.TemporaryDirectory() as folder:
        hlsl, spirv = Path(folder, "effect.hlsl"), Path(folder, "effect.spv")
        hlsl.write_text(source)
        subprocess.run(["glslangValidator", "-D", "-V", "-Os", "--quiet", "-DNO_TECHNIQUES",
                        "-DOPENGL=0", "-S", stage, "-e", entry, "-o", spirv, hlsl], check=True)
        # A second round folds the constants that tell the techniques apart.
        subprocess.run(["spirv-opt", "-O", spirv, "-o", spirv], check=True)
        names = [word for location, name in enumerate(VARYINGS) for word in (
            "--rename-interface-variable", "out" if stage == "vert" else "in", str(location), name)]
        return subprocess.check_output(
            ["spirv-cross", spirv, "--version", "120", "--no-420pack-extension", "--flatten-ubo",
             *names], text=True)


def shader(source: str, entry: str, textures: list[str], first_texture: int) -> bytes:
    is_vertex = entry.endswith("Vertex")
    glsl = translated(source, entry, "vert" if is_vertex else "frag")
    glsl = re.sub(r"\b_Global\b", UNIFORMS, glsl)
    glsl = re.sub(r"SPIRV_Cross_Combined(\w+)\1Sampler", r"\1", glsl)
    attributes = []
    if is_vertex:
        # MonoGame's own: it turns a render target over, and maps Direct3D's depth to OpenGL's.
        glsl = glsl.replace("void main()", "uniform vec4 posFixup;\n\nvoid place()") + """
void main()
{
    place();
    gl_Position.xy = gl_Position.xy * posFixup.xy + posFixup.zw * gl_Position.w;
    gl_Position.z = 2.0 * gl_Position.z - gl_Position.w;
}
"""
        corner = source[source.index("struct Corner"):].split("}")[0]
        attributes = [string(f"corner_{name}") + struct.pack("<BBh", USAGES[usage], int(index), 0)
                      for name, usage, index in re.findall(r"(\w+) : ([A-Z]+)(\d)", corner)]
    elif "varying vec2 vTexCoord0" in glsl and "vTexCoord1" not in glsl:
        # SpriteBatch's vertex shader declares four numbers.
        glsl = glsl.replace("vTexCoord0", "vTexCoord0.xy")
        glsl = glsl.replace("vec2 vTexCoord0.xy", "vec4 vTexCoord0")
    samplers = [bytes([0, slot, slot, False]) + string(name) + bytes([first_texture + slot])
                for slot, name in enumerate(textures) if f"sampler2D {name};" in glsl]
    return (bytes([is_vertex]) + integer(len(glsl)) + glsl.encode("ascii") + listed(samplers, "B")
            + listed([bytes([0])], "B") + listed(attributes, "B"))


def parameter(name: str, kind: int, rows: int, columns: int) -> bytes:
    return (bytes([kind, TEXTURE_2D if kind == OBJECT else SINGLE]) + string(name) + string("")
            + listed([]) + bytes([rows, columns]) + listed([]) * 2 + bytes(4 * rows * columns))


def build(source: str, variants: tuple[str, ...] = ()) -> bytes:
    """Each variant adds every technique again, with its name after the technique's, and with that
    name in capitals defined."""
    numbers = re.findall(r"^float4(x4)? (\w+);", source, re.M)
    textures = re.findall(r"^TEXTURE\((\w+),", source, re.M)
    parameters, places, size = [], [], 0
    for index, (is_matrix, name) in enumerate(numbers):
        parameters.append(parameter(name, *((MATRIX, 4, 4) if is_matrix else (VECTOR, 1, 4))))
        places.append(struct.pack("<iH", index, size))
        size += 64 if is_matrix else 16
    parameters += [parameter(name, OBJECT, 0, 0) for name in textures]

    shaders: list[bytes] = []
    techniques = []
    for variant in ("", *variants):
        own = f"#define {variant.upper()}\n{source}" if variant else source
        for name, body in re.findall(r"^technique (\w+) \{(.*?)\}", source, re.M | re.S):
            stages = {"Vertex": -1, "Pixel": -1}
            for stage, entry in re.findall(r"(\w+)Shader = compile \w+ (\w+)", body):
                stages[stage] = len(shaders)
                shaders.append(shader(own, entry, textures, len(numbers)))
            # It sets no blend, depth or rasteriser state.
            only_pass = string("") + listed([]) + b"".join(map(integer, stages.values())) + bytes(3)
            techniques.append(string(name + variant) + listed([]) + listed([only_pass]))

    uniforms = string(UNIFORMS) + struct.pack("<h", size) + listed(places)
    return (header(source) + listed([uniforms]) + listed(shaders) + listed(parameters)
            + listed(techniques) + b"MGFX")
