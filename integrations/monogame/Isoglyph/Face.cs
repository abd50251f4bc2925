using System.Text.Json;

namespace Isoglyph;

/// <summary>Its plane is in em from the pen, and its texels are in the grid of pages. A blank glyph has neither.</summary>
internal sealed record Glyph(int CodePoint, float Advance, Box Plane, Box Texels);

/// <summary>One of an atlas's fonts; see docs/atlas-format.md.</summary>
internal sealed class Face
{
    private readonly Dictionary<(int, int), float> kerning = [];
    private readonly Dictionary<int, int>? firstClasses, secondClasses;

    public Face(JsonElement json, bool countsDown, PageGrid pages)
    {
        Name = json.TryGetProperty("name", out JsonElement name) ? name.GetString() ?? "" : "";
        JsonElement metrics = json.GetProperty("metrics");
        Ascent = metrics.Number("ascender") * (countsDown ? -1 : 1);
        LineHeight = metrics.Number("lineHeight");
        foreach (JsonElement one in json.Items("glyphs").Concat(json.Items("shapedGlyphs")))
        {
            (int left, int top) = pages.CornerOf(one.Integer("page", 0));
            var glyph = new Glyph(one.Integer("unicode", -1), one.Number("advance"), ReadBox(one, "planeBounds", countsDown, 0, 0),
                ReadBox(one, "atlasBounds", countsDown, left, countsDown ? top : top + pages.PageHeight));
            if (glyph.CodePoint >= 0) ByCodePoint[glyph.CodePoint] = glyph;
            if (one.Integer("index", -1) is >= 0 and int index) ByIndex[index] = glyph;
        }
        Ligatures = json.Items("ligatures").Select(one => (Text: one.Text("text"), Glyph: GlyphAt(one.Integer("index", -1))))
            .OrderByDescending(one => one.Text.Length).GroupBy(one => one.Text[0]).ToDictionary(all => all.Key, all => all.ToArray());

        if (!json.TryGetProperty("kerningClasses", out JsonElement classes))
        {
            foreach (JsonElement pair in json.Items("kerning").Where(pair => pair.Integer("unicode1", -1) >= 0))
                kerning[(pair.Integer("unicode1", -1), pair.Integer("unicode2", -1))] = pair.Number("advance");
            return;
        }
        (firstClasses, secondClasses) = (ReadClasses(classes, "first"), ReadClasses(classes, "second"));
        foreach ((JsonElement row, int first) in classes.Items("rows").Select((row, first) => (row, first)))
        {
            foreach (JsonElement[] entry in row.EnumerateArray().Chunk(2))
                kerning[(first, entry[0].GetInt32())] = entry[^1].GetSingle() * classes.Number("unit");
        }
    }

    public string Name { get; }
    public float Ascent { get; }
    public float LineHeight { get; }
    public Dictionary<int, Glyph> ByCodePoint { get; } = [];
    public Dictionary<int, Glyph> ByIndex { get; } = [];
    /// <summary>By their first character, the longest first.</summary>
    public Dictionary<char, (string Text, Glyph Glyph)[]> Ligatures { get; }

    public Glyph GlyphAt(int index) =>
        ByIndex.GetValueOrDefault(index) ?? throw new InvalidDataException($"it names glyph {index}, which it lacks; bake it again");

    public float Kerning(Glyph first, Glyph second) => kerning.GetValueOrDefault((
        firstClasses?.GetValueOrDefault(first.CodePoint, -1) ?? first.CodePoint,
        secondClasses?.GetValueOrDefault(second.CodePoint, -1) ?? second.CodePoint));

    private static Box ReadBox(JsonElement glyph, string key, bool countsDown, float left, float zero)
    {
        if (!glyph.TryGetProperty(key, out JsonElement box) || box.Number("right") <= box.Number("left")) return Box.Nothing;
        float down = countsDown ? 1 : -1;
        return new(new(left + box.Number("left"), zero + down * box.Number("top")), new(left + box.Number("right"), zero + down * box.Number("bottom")));
    }

    private static Dictionary<int, int> ReadClasses(JsonElement classes, string key) =>
        classes.Items(key).SelectMany((members, number) => members.EnumerateArray().Select(id => (id.GetInt32(), number))).ToDictionary();
}

internal static class JsonKeys
{
    public static float Number(this JsonElement json, string key) => Required(json, key).GetSingle();
    public static string Text(this JsonElement json, string key) => Required(json, key).GetString() ?? "";
    public static int Integer(this JsonElement json, string key, int usual) => json.TryGetProperty(key, out JsonElement value) ? value.GetInt32() : usual;
    public static IEnumerable<JsonElement> Items(this JsonElement json, string key) => json.TryGetProperty(key, out JsonElement list) ? list.EnumerateArray() : [];

    private static JsonElement Required(JsonElement json, string key) =>
        json.TryGetProperty(key, out JsonElement value) ? value : throw new InvalidDataException($"the key \"{key}\" is missing");
}
