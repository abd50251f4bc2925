using System.Buffers;
using System.Collections.Immutable;
using System.Globalization;
using System.Text;
using System.Text.Json;
using Isoglyph.Engine;
using Microsoft.Xna.Framework;

namespace Isoglyph;

/// <summary>Writes the engine's styles and labels as JSON, with no garbage. Each result lasts until the next.</summary>
internal sealed class JsonText : IDisposable
{
    private static readonly string[] Aligns = ["left", "center", "right", "start", "end", "justify"];
    private static readonly string[] Overflows = ["visible", "clip", "ellipsis", "shrink"];
    private static readonly string[] VerticalAligns = ["top", "middle", "bottom"];
    private static readonly string[] Directions = ["auto", "ltr", "rtl"];

    private readonly ArrayBufferWriter<byte> bytes = new(4096);
    private readonly Utf8JsonWriter json;
    private char[] chars = new char[4096];

    public JsonText() => json = new(bytes);

    public void Dispose() => json.Dispose();

    /// <summary><paramref name="texture"/> is the name of the style's texture, if it has one.</summary>
    public ReadOnlySpan<char> OfStyle(in StyleKey key, string? texture)
    {
        TextStyle style = key.Style;
        Start();
        Write("font", key.Font.Names);
        json.WriteBoolean("systemFallback", key.Font.UsesInstalledFonts);
        Write("size", key.Size);
        Write("spacing", key.Spacing);
        Write("lineHeight", key.LineHeight);
        json.WriteString("language", style.Language ?? key.Font.Language ?? "");
        json.WriteString("direction", Directions[(int)style.Direction]);
        Write("features", style.Features);
        Write("antialias", style.Antialias);
        Write("gamma", style.Gamma);
        json.WriteBoolean("smallText", style.SmallText || key.IsSmall);
        Write("ramp", style.Ramp);
        WriteEffect("halo", style.Halo.Color, ("width", style.Halo.Width), ("softness", style.Halo.Softness));
        WriteEffect("bevel", null, ("width", style.Bevel.Width), ("angle", style.Bevel.Angle), ("strength", style.Bevel.Strength));
        if (style.Noise.Amount != 0 || style.Noise.Thickness != 0)
            WriteEffect("noise", null, ("amount", style.Noise.Amount), ("thickness", style.Noise.Thickness), ("size", style.Noise.Size), ("speed", style.Noise.Speed));
        WritePaint(style, texture);
        return Finish();
    }

    /// <summary>The keys of a style that a span can have, but for its size.</summary>
    public ReadOnlySpan<char> OfSpan(TextStyle style, string? texture)
    {
        Start();
        Write("spacing", style.Spacing);
        WritePaint(style, texture);
        return Finish();
    }

    /// <summary>All of a label but its text and its style. Of the tags, it has those that the text may name.</summary>
    public ReadOnlySpan<char> OfLayout(in TextLayout layout, LabelKeys keys, LiveTags tags, ReadOnlySpan<char> text)
    {
        Start();
        json.WriteString("align", Aligns[(int)layout.Align]);
        if (layout.Curvature != 0) Write("curvature", layout.Curvature);
        if (layout.Markup)
        {
            json.WriteBoolean("markup", true);
            json.WriteStartObject("tags");
            tags.WriteNamedBy(text, json);
            json.WriteEndObject();
        }
        if (layout.HasBox)
        {
            json.WriteStartObject("box");
            Write("width", layout.FiniteWidth);
            Write("height", layout.Height);
            json.WriteString("overflow", Overflows[(int)layout.Overflow]);
            json.WriteString("verticalAlign", VerticalAligns[(int)layout.VerticalAlign]);
            json.WriteBoolean("wrap", !layout.NoWrap);
            json.WriteNumber("maxLines", layout.MaxLines);
            Write("minSize", layout.MinSize);
            json.WriteEndObject();
        }
        else
        {
            Write("wrapWidth", layout.FiniteWidth);
        }
        foreach ((string name, string value) in keys.Members)
        {
            json.WritePropertyName(name);
            json.WriteRawValue(value, true);
        }
        return Finish();
    }

    private static float Finite(string name, float number) =>
        float.IsFinite(number) ? number : throw new IsoglyphException(ErrorCode.InvalidArgument, FormattableString.Invariant($"{name} must be a finite number, not {number}"));

    private void Start()
    {
        bytes.ResetWrittenCount();
        json.Reset();
        json.WriteStartObject();
    }

    private ReadOnlySpan<char> Finish()
    {
        json.WriteEndObject();
        json.Flush();
        if (chars.Length < bytes.WrittenCount) chars = new char[2 * bytes.WrittenCount];
        return chars.AsSpan(0, Encoding.UTF8.GetChars(bytes.WrittenSpan, chars));
    }

    private void WritePaint(TextStyle style, string? texture)
    {
        Write("oblique", style.Oblique);
        Write("thickness", style.Thickness);
        Write("opacity", style.Opacity);
        json.WriteStartObject("fill");
        json.WritePropertyName("color");
        Write(style.Fill);
        Write("angle", style.FillAngle);
        Write("gradient", style.FillGradient);
        Write("byEdge", style.FillByEdge);
        if (texture is not null) json.WriteString("texture", texture);
        Write("textureSize", style.FillTextureSize);
        json.WriteEndObject();

        json.WriteStartArray("outlines");
        foreach (TextOutline outline in style.Outlines.AsSpan())
        {
            json.WriteStartObject();
            Write("width", outline.Width);
            json.WriteString("join", outline.IsRound ? "round" : "miter");
            json.WritePropertyName("color");
            Write(outline.Color);
            json.WriteEndObject();
        }
        json.WriteEndArray();
        WriteEffect("glow", style.Glow.Color, ("width", style.Glow.Width));

        json.WriteStartObject("shadow");
        json.WriteStartArray("offset");
        json.WriteNumberValue(Finite("offset", style.Shadow.Offset.X));
        json.WriteNumberValue(Finite("offset", style.Shadow.Offset.Y));
        json.WriteEndArray();
        Write("softness", style.Shadow.Softness);
        json.WritePropertyName("color");
        Write(style.Shadow.Color);
        json.WriteEndObject();
    }

    private void WriteEffect(string name, Color? color, (string?, float) a, (string?, float) b = default, (string?, float) c = default, (string?, float) d = default)
    {
        json.WriteStartObject(name);
        foreach ((string? key, float number) in (ReadOnlySpan<(string?, float)>)[a, b, c, d])
        {
            if (key is not null) Write(key, number);
        }
        if (color is not null)
        {
            json.WritePropertyName("color");
            Write(color.Value);
        }
        json.WriteEndObject();
    }

    private void Write(string name, float number) => json.WriteNumber(name, Finite(name, number));

    private void Write(string name, ImmutableArray<string> texts)
    {
        json.WriteStartArray(name);
        foreach (string text in texts.AsSpan()) json.WriteStringValue(text);
        json.WriteEndArray();
    }

    private void Write(string name, ImmutableArray<TextStop> stops)
    {
        json.WriteStartArray(name);
        foreach (TextStop stop in stops.AsSpan())
        {
            json.WriteStartArray();
            json.WriteNumberValue(Finite(name, stop.At));
            Write(stop.Color);
            json.WriteEndArray();
        }
        json.WriteEndArray();
    }

    /// <summary>The engine's colours have straight alpha.</summary>
    private void Write(Color premultiplied)
    {
        Span<char> css = stackalloc char[9];
        css[0] = '#';
        Color straight = LiveResources.ToStraight(premultiplied);
        uint digits = (uint)((straight.R << 24) | (straight.G << 16) | (straight.B << 8) | straight.A);
        digits.TryFormat(css[1..], out _, "x8", CultureInfo.InvariantCulture);
        json.WriteStringValue(css);
    }
}
