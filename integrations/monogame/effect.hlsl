// The effect for MonoGame. integrations/generate.py puts the shared files in, and makes Isoglyph.fx.
//
// For DirectX, define HIDEF to have the technique Styled: the Reach profile cannot load it there.

#if OPENGL
#define TEXTURE(name, slot) sampler2D name : register(s##slot)
#define SAMPLE(name, uv) tex2D(name, uv)
#define SAMPLE_TOP(name, uv) tex2Dlod(name, float4(uv, 0.0, 0.0))
#define TARGET COLOR0
#define PLAIN_MODEL ps_3_0
#define VERTEX_MODEL vs_3_0
#define STYLED_MODEL ps_3_0
#else
#define TEXTURE(name, slot) Texture2D<float4> name : register(t##slot); SamplerState name##Sampler : register(s##slot)
#define SAMPLE(name, uv) name.Sample(name##Sampler, uv)
#define SAMPLE_TOP(name, uv) name.SampleLevel(name##Sampler, uv, 0.0)
#define TARGET SV_Target0
#define PLAIN_MODEL ps_4_0_level_9_3
#define VERTEX_MODEL vs_4_0
#define STYLED_MODEL ps_4_0
#endif

float4x4 Transform;
float4 AtlasShape;  // One over the atlas's size; em to a texel; 1 if the blend takes straight alpha.
float4 PlainEdge;   // The cell kEdge of plain text.
float4 Marker;      // The colour of the texture that stands for the atlas in a SpriteBatch.
float4 TableShape;  // Its width; one over its size; the features in use.

TEXTURE(Sprite, 0);
TEXTURE(Atlas, 1);
TEXTURE(Table, 2);
TEXTURE(Fill, 3);

#define CONSTANT static const
#define real float
#define vec2 float2
#define vec4 float4
#define mix lerp
#define dFdx ddx
#define dFdy ddy

// Each technique sets these first. They are constants to the compiler, which drops the other paths.
static bool is_styled;
static bool is_small;
static int uniforms_start;

int whole(float value) { return (int)(value + 0.5); }

float4 cell(int index) {
  float row = floor((index + 0.5) * TableShape.y);
  return SAMPLE_TOP(Table, (float2(index - row * TableShape.x, row) + 0.5) * TableShape.yz);
}

float4 field_at(float2 texel) { return SAMPLE_TOP(Atlas, texel * AtlasShape.xy); }
float4 atlas_at(float2 place) { return SAMPLE_TOP(Fill, place); }

#define ISOGLYPH_CONSTANTS_ONLY
#include "core.glsl"
#undef ISOGLYPH_CONSTANTS_ONLY

bool uses(int feature) {
  if (!is_styled) return is_small && feature == kTaps;
  return frac(TableShape.w * (0.5 / feature)) >= 0.5;
}

float4 style_cell(int index) {
  if (is_styled) return cell(uniforms_start + index);
  return index == kEdge ? PlainEdge : float4(0.0, 0.0, 1.0, 0.0);
}

#include "core.glsl"
#include "baked.glsl"

// As SpriteBatch's own vertex shader gives it.
struct SpritePixel {
  float4 position : SV_Position;
  float4 color : COLOR0;
  float2 place : TEXCOORD0;
};

float plain_distance(float2 texel) { return distances(SAMPLE(Atlas, texel * AtlasShape.xy), PlainEdge).x; }

// A glyph is a sprite of the marker, which is one texel, so its place is in the atlas's texels.
// Any other sprite is drawn as usual.
float4 plain(SpritePixel pixel) {
  is_styled = false;
  float2 place = pixel.place;
  PixelInputs inputs = empty_inputs(place, length(float4(ddx(place), ddy(place))) * sqrt(0.5) * AtlasShape.z);
  inputs.mitred = plain_distance(place);
  if (is_small) {
    float2 offset = tap_offset(inputs.pixel) / AtlasShape.z;
    float2 turned = float2(-offset.y, offset.x);
    inputs.taps = float4(plain_distance(place + offset), plain_distance(place - offset),
                       plain_distance(place + turned), plain_distance(place - turned));
  }
  // At the end of the range, a tap could be in a neighbour's box.
  float coverage = fill_coverage(inputs, 0.0, ramp_width(inputs.pixel)) * step(PlainEdge.y + PlainEdge.x / 255.0, inputs.mitred);
  float4 text = float4(lerp(coverage, 1.0, AtlasShape.w).xxx, coverage);
  float4 sprite = SAMPLE(Sprite, place);
  return (dot(sprite - Marker, sprite - Marker) < 4e-6 ? text : sprite) * pixel.color;
}

float4 StandardPixel(SpritePixel pixel) : TARGET {
  is_small = false;
  return plain(pixel);
}

float4 SmallTextPixel(SpritePixel pixel) : TARGET {
  is_small = true;
  return plain(pixel);
}

struct Corner {
  float4 position : POSITION0;
  float4 color : COLOR0;
  float2 at : TEXCOORD0;
  float3 piece : TEXCOORD1;  // The cells of its uniforms and of its list, and the list's length.
};

struct StyledInput {
  float4 position : SV_Position;
  float4 color : COLOR0;
  float2 at : TEXCOORD0;
  float3 piece : TEXCOORD1;
};

StyledInput StyledVertex(Corner corner) {
  StyledInput result;
  result.position = mul(corner.position, Transform);
  result.color = corner.color;
  result.at = corner.at;
  result.piece = corner.piece;
  return result;
}

float4 StyledPixel(StyledInput pixel) : TARGET {
  is_styled = true;
  is_small = false;
  uniforms_start = whole(pixel.piece.x);
  return shade_label(gathered(pixel.at, whole(pixel.piece.y), whole(pixel.piece.z)).inputs) * pixel.color;
}

#ifndef NO_TECHNIQUES

technique Standard { pass { PixelShader = compile PLAIN_MODEL StandardPixel(); } }
technique SmallText { pass { PixelShader = compile PLAIN_MODEL SmallTextPixel(); } }

#if OPENGL || defined(HIDEF)
technique Styled {
  pass {
    VertexShader = compile VERTEX_MODEL StyledVertex();
    PixelShader = compile STYLED_MODEL StyledPixel();
  }
}
#endif

#endif
