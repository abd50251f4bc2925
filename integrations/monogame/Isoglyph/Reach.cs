using System.Diagnostics;

namespace Isoglyph;

/// <summary>How far a style reads from the letters' edge, in em, and how it is fitted to an atlas's range.</summary>
internal static class Reach
{
    /// <summary>Interpolation distorts the distance within this many texels of a clamped texel.</summary>
    private const float BentTexels = 0.75f;

    public static float OutlinesWidth(this TextStyle style) => style.Outlines.Sum(outline => outline.Width);
    public static bool HasHalo(this TextStyle style) => (style.Halo.Width + style.Halo.Softness) * style.Halo.Color.A > 0;
    public static bool HasGlow(this TextStyle style) => style.Glow.Width * style.Glow.Color.A > 0;
    public static bool HasShadow(this TextStyle style) => style.Shadow.Color.A > 0;

    public static float Of(TextStyle style)
    {
        float Outside(float width) => Math.Max(style.Thickness + style.Noise.Thickness + width * (1 + style.Noise.Amount), 0);
        return new[]
        {
            Outside(Math.Max(style.OutlinesWidth(), style.Ramp.LastOrDefault().At)),
            style.HasGlow() ? Outside(style.Glow.Width) : 0,
            style.HasHalo() ? Outside(style.Halo.Width) + style.Halo.Softness / 2 : 0,
            style.HasShadow() ? Outside(style.OutlinesWidth()) + style.Shadow.Softness / 2 : 0,
        }.Max();
    }

    /// <summary>As much of the style as the atlas can draw.</summary>
    public static TextStyle Fitted(TextStyle style, Atlas atlas)
    {
        (float outer, float inner) = atlas.Range;
        float margin = 0.5f * style.Antialias / style.Size + BentTexels / atlas.TexelsPerEm;
        float limit = -outer - Math.Min(margin, -outer / 2);
        if (Of(style) <= limit && -style.Thickness <= inner / 2) return style;
        float needed = 2 * MathF.Ceiling(Math.Max(Of(style) + margin, -2 * style.Thickness) * atlas.TexelsPerEm + 1);
        Trace.TraceWarning($"isoglyph: a style reaches past the atlas's range, so it is narrowed; bake the atlas with -pxrange {needed}, or with -style");

        float wander = Math.Min(style.Noise.Thickness, limit);
        float thickness = Math.Min(Math.Max(style.Thickness, -inner / 2), limit - wander);
        float room = (limit - thickness - wander) / (1 + style.Noise.Amount);
        // All bands narrow by the same factor, so that no band is lost.
        float Factor(float width) => width > room ? room / width : 1;
        float forOutlines = Factor(style.OutlinesWidth()), forRamp = Factor(style.Ramp.LastOrDefault().At);
        float forHalo = Factor(style.Halo.Width + style.Halo.Softness / 2);
        return style with
        {
            Thickness = thickness,
            Noise = style.Noise with { Thickness = wander },
            Outlines = [.. style.Outlines.Select(outline => outline with { Width = outline.Width * forOutlines })],
            Ramp = [.. style.Ramp.Select(stop => stop with { At = Math.Min(stop.At, stop.At * forRamp) })],
            Halo = style.Halo with { Width = style.Halo.Width * forHalo, Softness = style.Halo.Softness * forHalo },
            Glow = style.Glow with { Width = Math.Min(style.Glow.Width, room) },
            Shadow = style.Shadow with { Softness = Math.Clamp(2 * (room - style.OutlinesWidth() * forOutlines), 0, Math.Max(style.Shadow.Softness, 0)) },
        };
    }
}
