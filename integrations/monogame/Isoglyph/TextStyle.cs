using System.Collections.Immutable;
using Microsoft.Xna.Framework;
using Microsoft.Xna.Framework.Graphics;

namespace Isoglyph;

/// <summary>
/// How text is set and painted, as in isoglyph's style files. Lengths are in em, angles are in degrees clockwise from
/// up, and colours are premultiplied. Reuse your styles, because each new style object has a one-time cost.
/// </summary>
public sealed record TextStyle
{
    /// <summary>Pixels per em.</summary>
    public float Size { get; init; } = 32;
    /// <summary>Extra space between letters.</summary>
    public float Spacing { get; init; }
    /// <summary>The distance from one baseline to the next. 0 means the font's own line height.</summary>
    public float LineHeight { get; init; }
    /// <summary>
    /// OpenType features, such as "smcp", "-liga" or "salt=2". This property and the next two need a font file.
    /// </summary>
    public ImmutableArray<string> Features { get; init; } = [];
    /// <summary>A BCP 47 tag, for local forms and line breaks. Null means the font's language.</summary>
    public string? Language { get; init; }
    /// <inheritdoc cref="TextDirection"/>
    public TextDirection Direction { get; init; }
    /// <summary>The letters' slant.</summary>
    public float Oblique { get; init; }
    /// <summary>Moves the letters' edge outwards, or inwards if negative.</summary>
    public float Thickness { get; init; }
    /// <summary>The letters' colour, unless they have a gradient, colours by edge, or a texture.</summary>
    public Color Fill { get; init; } = Color.White;
    /// <summary>Stops from 0 to 1, across the text.</summary>
    public ImmutableArray<TextStop> FillGradient { get; init; } = [];
    /// <summary>The gradient's direction.</summary>
    public float FillAngle { get; init; } = 180;
    /// <summary>Stops from 0 to 360 degrees, by the direction that the nearest edge faces.</summary>
    public ImmutableArray<TextStop> FillByEdge { get; init; } = [];
    /// <summary>A premultiplied texture, which repeats.</summary>
    public Texture2D? FillTexture { get; init; }
    /// <summary>The height at which the texture repeats.</summary>
    public float FillTextureSize { get; init; } = 1;
    /// <summary>Each outline starts where the previous outline ends.</summary>
    public ImmutableArray<TextOutline> Outlines { get; init; } = [];
    /// <summary>Stops by distance outside the edge, painted over the fill and the outlines.</summary>
    public ImmutableArray<TextStop> Ramp { get; init; } = [];
    /// <summary>None by default, like the other effects.</summary>
    public TextHalo Halo { get; init; }
    /// <inheritdoc cref="TextGlow"/>
    public TextGlow Glow { get; init; }
    /// <inheritdoc cref="TextShadow"/>
    public TextShadow Shadow { get; init; }
    /// <inheritdoc cref="TextBevel"/>
    public TextBevel Bevel { get; init; }
    /// <inheritdoc cref="TextNoise"/>
    public TextNoise Noise { get; init; }
    /// <summary>The opacity of the text as a whole.</summary>
    public float Opacity { get; init; } = 1;
    /// <summary>The width of an edge, in pixels of the target.</summary>
    public float Antialias { get; init; } = 1;
    /// <summary>Above 1, text is heavier.</summary>
    public float Gamma { get; init; } = 1;
    /// <summary>
    /// Takes four samples per pixel. Use it below about 14 pixels, where a single sample makes thin strokes look too
    /// heavy.
    /// </summary>
    public bool SmallText { get; init; }

    /// <summary>Such as "outline", "neon" or "gold".</summary>
    /// <exception cref="InvalidDataException">There is none of that name.</exception>
    public static TextStyle Preset(string name) => StyleFile.Read(new() { ["preset"] = name }, null);

    /// <summary>Reads a style file's text. <paramref name="loadTexture"/> gets the name of a fill's texture, if it has one.</summary>
    /// <exception cref="InvalidDataException">It is not a style.</exception>
    public static TextStyle Parse(string json, Func<string, Texture2D>? loadTexture = null) => StyleFile.Parse("the style", json, loadTexture);

    /// <summary>Reads a style file. A relative path is from the game's folder.</summary>
    public static TextStyle FromFile(string path, Func<string, Texture2D>? loadTexture = null)
    {
        using var reader = new StreamReader(IsoglyphFont.OpenFile(path));
        return StyleFile.Parse(path, reader.ReadToEnd(), loadTexture);
    }
}

/// <summary>The way that paragraphs run.</summary>
public enum TextDirection
{
    /// <summary>Each paragraph's first strong character decides.</summary>
    Auto,
    /// <summary>As English does.</summary>
    LeftToRight,
    /// <summary>As Arabic does.</summary>
    RightToLeft,
}

/// <summary>
/// A gradient's stop: a position and its colour. Positions must ascend, and two stops at one position make a hard step.
/// </summary>
public readonly record struct TextStop(float At, Color Color);

/// <summary>A band round the letters, with pointed corners unless it is round.</summary>
public readonly record struct TextOutline(float Width, Color Color, bool IsRound = false);

/// <summary>
/// A band that reaches Width from the letters' edge. Its soft rim is Softness wide, and is centred there.
/// </summary>
public readonly record struct TextHalo(float Width, Color Color, float Softness = 0);

/// <summary>A glow that falls off quadratically over Width from the letters' edge.</summary>
public readonly record struct TextGlow(float Width, Color Color);

/// <summary>A shadow of the letters with their outlines.</summary>
public readonly record struct TextShadow(Vector2 Offset, Color Color, float Softness = 0);

/// <summary>Lights the letters' rim from an angle.</summary>
public readonly record struct TextBevel(float Width, float Angle = -45, float Strength = 0.6f);

/// <summary>Varies widths by the share <c>Amount</c>, and the edge by <c>Thickness</c>, in blobs of a size that change <c>Speed</c> times a second.</summary>
public readonly record struct TextNoise(float Amount, float Thickness = 0, float Size = 0.25f, float Speed = 1);
