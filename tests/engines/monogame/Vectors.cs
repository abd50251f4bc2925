using System.Collections;
using System.Diagnostics;
using System.Numerics;
using System.Reflection;
using System.Text.Json.Nodes;
using System.Text.RegularExpressions;
using Isoglyph;

/// <summary>What the package makes of the inputs in vectors.json, in that file's form.</summary>
internal static class Vectors
{
    private const BindingFlags Any = BindingFlags.Instance | BindingFlags.Public | BindingFlags.NonPublic;
    private static readonly JsonNode Given = JsonNode.Parse(File.ReadAllText("vectors.json"))!;

    public static Dictionary<string, object[]> Layouts(Func<string, IsoglyphFont> load) =>
        Given["layouts"]!.AsObject().ToDictionary(topic => topic.Key, topic => topic.Value!.AsArray().Select(one => LayOut(one!, load)).ToArray());

    public static bool[] Styles() => [.. Given["styles"]!.AsArray().Select(one => IsAccepted(one!["style"]!.ToJsonString()))];

    private static bool IsAccepted(string style)
    {
        try
        {
            TextStyle.Parse(style);
            return true;
        }
        catch (InvalidDataException error) when (error.InnerException is InvalidDataException)
        {
            return false;
        }
    }

    private static object LayOut(JsonNode given, Func<string, IsoglyphFont> load)
    {
        // An atlas warns of each missing character only once, so every case loads its own.
        using IsoglyphFont font = load($"vector-{given["atlas"]}");
        using var warnings = new StringWriter();
        using var listener = new TextWriterTraceListener(warnings);
        string text = (string)given["text"]!;
        (font.Spacing, font.LineHeight) = ((float?)given["spacing"] ?? 0, (float?)given["lineHeight"] ?? 0);
        var layout = new TextLayout { WrapWidth = (float?)given["wrapWidth"] ?? 0, Align = Enum.Parse<TextAlign>((string?)given["align"] ?? "left", true) };
        Trace.Listeners.Add(listener);
        // The package has no public list of glyphs, so its last layout is read by reflection.
        object typesetter = Member<object>(font, "typesetter");
        // A glyph's cluster is counted within its paragraph. These are the starts of each line's paragraph.
        var starts = new List<int>();
        foreach (Match paragraph in Regex.Matches(text + "\u2029", "(.*?)(\r\n|[\n\r\v\f\u0085\u2028\u2029])"))
        {
            bool isEmpty = font.MeasureString(paragraph.Groups[1].ValueSpan, layout).Y == 0;
            starts.AddRange(Enumerable.Repeat(paragraph.Index, isEmpty ? 1 : Member<IList>(typesetter, "lines").Count));
        }
        // MeasureString returns at once for an empty text, but drawing always lays out.
        using (var batch = new TextBatch(font.Effect.GraphicsDevice))
        {
            batch.Begin();
            batch.DrawString(font, text, Microsoft.Xna.Framework.Vector2.Zero, new TextStyle { Spacing = font.Spacing, LineHeight = font.LineHeight }, layout: layout);
            batch.End();
        }
        Trace.Listeners.Remove(listener);

        IList glyphs = Member<IList>(typesetter, "glyphs");
        object[] lines = [.. Member<IList>(typesetter, "lines").Cast<object>()];
        return new
        {
            Glyphs = lines.SelectMany((line, number) => glyphs.Cast<object>().Take(Member<int>(line, "First")..Member<int>(line, "End")).Select(glyph =>
            {
                object face = Member<object>(glyph, "Face");
                IDictionary byIndex = Member<IDictionary>(face, "ByIndex");
                int index = byIndex.Keys.Cast<int>().FirstOrDefault(key => ReferenceEquals(byIndex[key], Member<object>(glyph, "Glyph")));
                int cluster = text[..(starts[number] + Member<int>(glyph, "At"))].EnumerateRunes().Count();
                Vector2 place = Member<Vector2>(glyph, "Pen") + Member<Vector2>(glyph, "Offset");
                return new[] { Member<IList>(font, "faces").IndexOf(face), index, cluster, number, place.X, -place.Y, Member<float>(glyph, "Advance") };
            })).ToArray(),
            Lines = lines.Select(line => new[] { -Member<float>(line, "Baseline"), Member<float>(line, "Width") }),
            Missing = Regex.Matches(warnings.ToString(), @"lacks U\+(\w+)").Select(found => Convert.ToInt32(found.Groups[1].Value, 16)),
        };
    }

    private static T Member<T>(object owner, string name) =>
        (T)(owner.GetType().GetField(name, Any)?.GetValue(owner) ?? owner.GetType().GetProperty(name, Any)!.GetValue(owner))!;
}
