using System.Collections.Immutable;
using System.Numerics;
using Color = Microsoft.Xna.Framework.Color;

namespace Isoglyph;

/// <summary>A style's numbers for one atlas, in the cells that shaders/core.glsl names.</summary>
internal sealed class StyleUniforms
{
    private const float Tiny = 1e-6f;

    public StyleUniforms(TextStyle wanted, Atlas atlas)
    {
        Atlas = atlas;
        TextStyle style = Reach.Fitted(wanted, atlas);
        var cells = new Vector4[Core.Lists];
        (int paint, ImmutableArray<TextStop> stops) = PaintOf(style);
        Paint = paint;
        bool hasBevel = style.Bevel.Width * style.Bevel.Strength > 0;
        float slopeStep = hasBevel || paint == Core.EdgePaint ? 1f / 64 : 0;
        (float outer, float inner) = atlas.Range;
        float widestRamp = 2 * Math.Max(Math.Min(-outer - Reach.Of(style), inner + style.Thickness), Tiny);
        TapReach = Math.Max(widestRamp, slopeStep);

        cells[Core.Edge] = new(inner - outer, outer + style.Thickness, style.Antialias, widestRamp);
        cells[Core.TapShape] = new(slopeStep, 0, style.SmallText ? 1 : 0, 0);
        cells[Core.FillColor] = Cell(style.Fill);
        cells[Core.PaintShape].W = paint;
        if (style.FillTexture is { } texture)
        {
            cells[Core.Texture] = new(0, 1, 1, -1);
            cells[Core.PaintShape] = new(texture.Height / (style.FillTextureSize * texture.Width), 1 / style.FillTextureSize, 0, paint);
        }
        WriteEffects(style, cells);

        float width = 0;
        ImmutableArray<TextStop> ramp = style.Ramp.IsEmpty ? [] : [.. style.Ramp, new(style.Ramp[^1].At, Color.Transparent)];
        cells[Core.Counts] = new(style.Outlines.Length, stops.Length, ramp.Length, Core.Edge);
        Cells = [.. cells,
            .. style.Outlines.SelectMany(outline => new[] { Cell(outline.Color), new(width += outline.Width, outline.IsRound ? 0 : 1, 0, 0) }),
            .. stops.Concat(ramp).SelectMany(stop => new[] { Cell(stop.Color), new(stop.At, 0, 0, 0) })];

        int effects = When(style.HasHalo(), Core.Halo) | When(style.HasGlow(), Core.Glow) | When(style.HasShadow(), Core.Shadow);
        Features = effects | When(effects != 0, Core.EffectsPass) | When(!style.Outlines.IsEmpty, Core.Outlines) | When(!ramp.IsEmpty, Core.Ramp)
            | When(paint != 0, Core.Paint) | When(hasBevel, Core.Bevel) | When(style.Gamma != 1, Core.Gamma)
            | When(style.Noise.Amount + style.Noise.Thickness > 0, Core.Noise) | When(style.SmallText || slopeStep > 0, Core.Taps);
    }

    public Atlas Atlas { get; }
    /// <summary>
    /// The gradient's plane, the noise's phase, and whether letters join are filled in later for each text.
    /// </summary>
    public Vector4[] Cells { get; }
    public int Features { get; }
    public int Paint { get; }
    /// <summary>The greatest distance between a pixel and its additional samples, in em.</summary>
    public float TapReach { get; }

    public static Vector2 Heading(float degrees) => new(float.SinPi(degrees / 180), -float.CosPi(degrees / 180));

    private static int When(bool condition, int feature) => condition ? feature : 0;
    private static Vector4 Cell(Color color) => color.ToVector4().ToNumerics();

    private static (int, ImmutableArray<TextStop>) PaintOf(TextStyle style) => style switch
    {
        { FillTexture: not null } => (Core.TexturePaint, []),
        { FillGradient.IsEmpty: false } => (Core.GradientPaint, style.FillGradient),
        { FillByEdge: [var first, ..] all } => (Core.EdgePaint, [all[^1] with { At = all[^1].At - 360 }, .. all, first with { At = first.At + 360 }]),
        _ => (0, []),
    };

    private static void WriteEffects(TextStyle style, Vector4[] cells)
    {
        cells[Core.Widths] = new(style.Halo.Width, style.Halo.Softness, Math.Max(style.Glow.Width, Tiny), style.Opacity);
        if (style.HasHalo()) cells[Core.HaloColor] = Cell(style.Halo.Color);
        if (style.HasGlow()) cells[Core.GlowColor] = Cell(style.Glow.Color);
        cells[Core.ShadowColor] = Cell(style.Shadow.Color);
        bool isPointed = style.Shadow.Softness == 0 && !style.Outlines.LastOrDefault().IsRound;
        cells[Core.ShadowShape] = new(style.OutlinesWidth(), style.Shadow.Softness, isPointed ? 1 : 0, 1 / style.Gamma);
        // The shader divides by the width, so it must not be 0.
        cells[Core.NoiseShape] = new(style.Noise.Amount * 0.99f, style.Noise.Thickness, 1 / Math.Max(style.Noise.Size, 0.01f), 0);
        cells[Core.Light] = style.Bevel.Width > 0 ? new(Heading(style.Bevel.Angle), style.Bevel.Width, style.Bevel.Strength) : new(0, 0, Tiny, 0);
    }
}
