// The effect for fonts with no atlas. integrations/generate.py puts the shared files in, and makes IsoglyphLive.fx.
//
// The package has it ready for DesktopGL. Build this file for DirectX, with the HiDef profile.

#define TEXTURE(name, slot) Texture2D<float4> name : register(t##slot); SamplerState name##Sampler : register(s##slot)
#define SAMPLE_TOP(name, uv) name.SampleLevel(name##Sampler, uv, 0.0)

float4x4 Transform;
float4 Shapes;  // One over the atlas's width and height, and over the table's height; 1 if the blend takes straight alpha.
float4 Marker;  // The colour of the texture that stands for text in a SpriteBatch.

TEXTURE(Sprite, 0);
TEXTURE(Atlas, 1);
TEXTURE(Table, 2);

#define CONSTANT static const
#define real float
#define vec2 float2
#define vec3 float3
#define vec4 float4
#define ivec4 int4
#define mix lerp
#define dFdx ddx
#define dFdy ddy

#define ONE_PASS
// With SIMPLE, only the features of kSimpleFeatures are compiled in.
#ifndef SIMPLE
#define CLUSTER_CELLS
#endif

// Each technique sets this first. It is a constant to the compiler.
static bool has_perspective;
static int4 v_piece;
static int g_uniforms;

int whole(float value) { return (int)(value + 0.5); }

float4 cell(int index) {
  float row = floor((index + 0.5) / 2048.0);
  return SAMPLE_TOP(Table, (float2(index - row * 2048.0, row) + 0.5) * float2(1.0 / 2048.0, Shapes.z));
}

float4 atlas_at(float2 texel) { return SAMPLE_TOP(Atlas, texel * Shapes.xy); }
float4 style_cell(int index) { return cell(g_uniforms + index); }

// MonoGame's OpenGL shaders have no bit operations.
#define OWN_SLOT_AT
int slot_at(int number) {
  float row = floor((number + 0.5) / 4.0);
  float4 is_wanted = step(abs(number - 4.0 * row - float4(0.0, 1.0, 2.0, 3.0)), 0.5);
  return whole(dot(cell(v_piece.y + whole(row)), is_wanted));
}

bool has_bit(float bits, int bit) { return frac(bits * (0.5 / bit)) >= 0.5; }

#include "constants"

bool uses(int feature) {
  if (feature == kPerspective) return has_perspective;
#ifdef SIMPLE
  if (kSimpleFeatures / feature == kSimpleFeatures / feature / 2 * 2) return false;
#endif
  return feature < kMapHaloPass && has_bit(v_piece.w, feature);
}

#include "one_pass.glsl"

float4 shade(int piece, float2 at, float2 dx, float2 dy) {
  v_piece = piece_at(piece);
  g_uniforms = v_piece.x;
  return shade_piece(at, dx, dy);
}

// As SpriteBatch's own vertex shader gives it.
struct SpriteInput {
  float4 position : SV_Position;
  float4 color : COLOR0;
  float2 place : TEXCOORD0;
};

// A piece of text is a sprite of the marker, whose source rectangle names the piece: see LiveSprites.cs.
// Any other sprite is drawn as usual.
float4 SpritePixel(SpriteInput pixel) : SV_Target0 {
  has_perspective = false;
  float4 color = Sprite.Sample(SpriteSampler, pixel.place);
  float2 dx = ddx(pixel.place) / 6.0;
  float2 dy = ddy(pixel.place) / 6.0;
  [branch] if (dot(color - Marker, color - Marker) < 4e-6) {
    float2 square = floor(pixel.place / 8.0);
    int piece = whole(square.x + 128.0 + 256.0 * square.y);
    float4 box = cell(piece);
    float2 size = box.zw - box.xy;
    color = shade(piece, box.xy + size * (pixel.place - 8.0 * square - 1.0) / 6.0, size * dx, size * dy);
    color.rgb /= lerp(1.0, max(color.a, 1e-5), Shapes.w);
  }
  return color * pixel.color;
}

struct Corner {
  float4 position : POSITION0;
  float4 color : COLOR0;
  float4 place : TEXCOORD0;  // In the label's em; and the column and the row of its piece in the table.
};

struct StyledInput {
  float4 position : SV_Position;
  float4 color : COLOR0;
  float4 place : TEXCOORD0;
};

StyledInput StyledVertex(Corner corner) {
  StyledInput result;
  result.position = mul(corner.position, Transform);
  result.color = corner.color;
  result.place = corner.place;
  return result;
}

float4 StyledPixel(StyledInput pixel) : SV_Target0 {
  has_perspective = true;
  int piece = whole(pixel.place.z) + 2048 * whole(pixel.place.w);
  return shade(piece, pixel.place.xy, ddx(pixel.place.xy), ddy(pixel.place.xy)) * pixel.color;
}

#ifndef NO_TECHNIQUES

technique LiveSprites { pass { PixelShader = compile ps_4_0 SpritePixel(); } }

technique LiveStyled {
  pass {
    VertexShader = compile vs_4_0 StyledVertex();
    PixelShader = compile ps_4_0 StyledPixel();
  }
}

#endif
