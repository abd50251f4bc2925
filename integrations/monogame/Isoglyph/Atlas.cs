using System.Diagnostics;
using System.Text;
using System.Text.Json;
using Microsoft.Xna.Framework.Graphics;

namespace Isoglyph;

/// <summary>The distances that the texels 0 and 1 stand for, in em. The first is negative.</summary>
internal readonly record struct DistanceRange(float Outer, float Inner);

/// <summary>What the fonts of one file share.</summary>
internal sealed class Atlas
{
    // By the text's hash, since a span cannot be a key.
    private readonly Dictionary<int, (string Text, SetGlyph[] Glyphs)[]> strings;
    private readonly HashSet<int> warned = [];

    public Atlas(GraphicsDevice device, AtlasFiles files)
    {
        using var document = JsonDocument.Parse(files.Json);
        JsonElement root = document.RootElement, header = root.GetProperty("atlas");
        bool countsDown = header.TryGetProperty("yOrigin", out JsonElement origin) && origin.ValueEquals("top");
        TexelsPerEm = header.Number("size");
        float half = header.Number("distanceRange") / 2;
        float middle = header.TryGetProperty("distanceRangeMiddle", out JsonElement given) ? given.GetSingle() : 0;
        Range = new((middle - half) / TexelsPerEm, (middle + half) / TexelsPerEm);
        PageGrid pages = AtlasTexture.Arrange(files.Pages.Length, header.Integer("width", 0), header.Integer("height", 0), TexelsPerEm, Range);
        Faces = [.. root.Items("variants").DefaultIfEmpty(root).Select(font => new Face(font, countsDown, pages))];
        strings = root.Items("strings").Select(line => (Text: line.Text("text"), Glyphs: ReadLine(line, countsDown)))
            .GroupBy(line => string.GetHashCode(line.Text)).ToDictionary(all => all.Key, all => all.ToArray());
        if (strings.Count == 0 && Faces.All(face => face.ByCodePoint.Count == 0))
            throw new InvalidDataException("this atlas knows no characters; bake it with -chars or -text");
        bool hasTrueDistances = header.Text("type") == "mtsdf";
        (Texture, Missing) = AtlasTexture.Create(device, pages, TexelsPerEm, Range);
        void Paint(Atlas own)
        {
            if (!own.Texture.IsDisposed) AtlasTexture.Paint(own.Texture, files.Pages, pages, hasTrueDistances, own.TexelsPerEm, own.Range);
        }
        Paint(this);
        DeviceResets.Follow(device, this, Paint);
        Effects = new(this);
    }

    public Face[] Faces { get; }
    public float TexelsPerEm { get; }
    public DistanceRange Range { get; }
    public Texture2D Texture { get; }
    public Glyph Missing { get; }
    public AtlasEffects Effects { get; }

    /// <summary>The glyphs of a line that was baked whole.</summary>
    public SetGlyph[]? Baked(ReadOnlySpan<char> text)
    {
        foreach ((string baked, SetGlyph[] glyphs) in strings.GetValueOrDefault(string.GetHashCode(text)) ?? [])
        {
            if (text.SequenceEqual(baked)) return glyphs;
        }
        return null;
    }

    public void WarnOfMissing(Rune character)
    {
        if (warned.Add(character.Value))
            Trace.TraceWarning($"isoglyph: the atlas lacks U+{character.Value:X4} '{character}'; bake it again with the character in -chars");
    }

    public void WarnOfUnshaped(ReadOnlySpan<char> text)
    {
        if (warned.Add(-1)) Trace.TraceWarning($"isoglyph: \"{text}\" needs shaping; bake the atlas with this very line in -text");
    }

    public void WarnOfLayout()
    {
        if (warned.Add(-2)) Trace.TraceWarning("isoglyph: a baked atlas has no markup, boxes or further keys; load the font's own file for those");
    }

    private SetGlyph[] ReadLine(JsonElement line, bool countsDown)
    {
        byte[] bytes = Encoding.UTF8.GetBytes(line.Text("text"));
        var glyphs = new List<SetGlyph>();
        float pen = 0;
        foreach (JsonElement one in line.Items("glyphs"))
        {
            Face face = Faces[Math.Clamp(one.Integer("font", 0), 0, Faces.Length - 1)];
            glyphs.Add(new(face.GlyphAt(one.Integer("index", -1)), face, Encoding.UTF8.GetCharCount(bytes, 0, one.Integer("cluster", 0)))
            {
                Advance = one.Number("advance"),
                Offset = new(one.Number("x") - pen, one.Number("y") * (countsDown ? 1 : -1)),
            });
            pen += one.Number("advance");
        }
        return [.. glyphs];
    }
}
