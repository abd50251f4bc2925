using System.Collections.Immutable;
using System.Diagnostics;
using System.Text.Json;
using System.Text.Json.Nodes;
using Microsoft.Xna.Framework;
using Microsoft.Xna.Framework.Graphics;

namespace Isoglyph;

/// <summary>Reads a style by the rules of docs/styles.md.</summary>
internal static class StyleFile
{
    private static readonly JsonNode Shared = JsonNode.Parse(Core.Data)!;

    public static TextStyle Parse(string name, string json, Func<string, Texture2D>? loadTexture) => AtlasFiles.Blaming(name, () => Read(
        JsonNode.Parse(json.TrimStart('\ufeff'), documentOptions: new() { CommentHandling = JsonCommentHandling.Skip }) as JsonObject
            ?? throw new InvalidDataException("a style is an object"), loadTexture));

    public static TextStyle Read(JsonObject given, Func<string, Texture2D>? loadTexture)
    {
        StyleRules.Check(JsonSerializer.Deserialize<JsonElement>(given.ToJsonString()));
        var keys = new Keys(OverPreset(given), "");
        // The last two keys belong to the font.
        keys.Skip("version", "preset", "font", "systemFallback");
        TextStyle style = ReadFill(keys, loadTexture) with
        {
            Size = keys.Number("size", 32),
            Spacing = keys.Number("spacing", 0),
            LineHeight = keys.Number("lineHeight", 0),
            Features = [.. keys.Items("features").Select(feature => (string)feature!)],
            Language = keys.Value<string?>("language", null),
            Direction = keys.Value("direction", "") switch { "ltr" => TextDirection.LeftToRight, "rtl" => TextDirection.RightToLeft, _ => TextDirection.Auto },
            Oblique = keys.Number("oblique", 0),
            Thickness = keys.Number("thickness", 0),
            Opacity = keys.Number("opacity", 1),
            Antialias = keys.Number("antialias", 1),
            Gamma = keys.Number("gamma", 1),
            SmallText = keys.Value("smallText", false),
            Ramp = keys.Stops("ramp", 1, false),
            Outlines = [.. keys.Items("outlines").Select(node => new Keys(node, "outlines.").ReadAll(one =>
                new TextOutline(one.Number("width", 0.05f), one.Color("color", "white"), one.Value("join", "miter") == "round")))],
            Halo = keys.Effect("halo", ReadHalo),
            Glow = keys.Effect("glow", one => new TextGlow(one.Number("width", 0.3f), one.Color("color", "white"))),
            Shadow = keys.Effect("shadow", one => new TextShadow(one.Point("offset", new(0.04f, 0.06f)), one.Color("color", "#00000080"), one.Number("softness", 0.1f))),
            Bevel = keys.Effect("bevel", one => new TextBevel(one.Number("width", 0.04f), one.Number("angle", -45), one.Number("strength", 0.6f))),
            Noise = keys.Effect("noise", one => new TextNoise(one.Number("amount", 0), one.Number("thickness", 0), one.Number("size", 0.25f), one.Number("speed", 1))),
        };
        return keys.ReadAll(_ => style);
    }

    /// <summary>An effect changes only the keys that it gives. Any other key is replaced whole.</summary>
    private static JsonObject OverPreset(JsonObject given)
    {
        if (given["preset"] is not JsonNode name) return given;
        JsonObject presets = Shared["presets"]!.AsObject();
        JsonObject style = presets[name.ToString()]?.DeepClone().AsObject()
            ?? throw new InvalidDataException($"there is no preset \"{name}\"; the choices are {string.Join(", ", presets.Select(one => one.Key))}");
        foreach ((string key, JsonNode? value) in given)
        {
            if (key is not ("fill" or "outlines") && value is JsonObject changes && style[key] is JsonObject effect)
                changes.ToList().ForEach(change => effect[change.Key] = change.Value?.DeepClone());
            else
                style[key] = value?.DeepClone();
        }
        return style;
    }

    private static TextStyle ReadFill(Keys style, Func<string, Texture2D>? loadTexture)
    {
        if (style.Take("fill") is not JsonObject fill) return new() { Fill = style.Color("fill", style.Has("fill") ? "transparent" : "black") };
        return new Keys(fill, "fill.").ReadAll(keys => new TextStyle
        {
            Fill = keys.Color("color", "black"),
            FillGradient = keys.Stops("gradient", 1, false),
            FillAngle = keys.Number("angle", 180),
            FillByEdge = keys.Stops("byEdge", 360, true),
            FillTextureSize = keys.Number("textureSize", 1),
            FillTexture = keys.Value("texture", "") is not "" and string file
                ? loadTexture?.Invoke(file) ?? throw new InvalidDataException($"its fill is \"{file}\"; pass a loadTexture that loads it") : null,
        });
    }

    private static TextHalo ReadHalo(Keys keys)
    {
        keys.Skip("blur", "ratio", "layers");
        (float width, float softness, float opacity) = (keys.Number("width", 0.15f), keys.Number("softness", 0), keys.Number("opacity", 1));
        if (keys.Value("mode", "paint") == "paint" & !StyleRules.IsAuto(keys.Value("color", "")))
            return new(width, CssColor.Parse(keys.Value("color", "white"), opacity), softness);
        Trace.TraceWarning("isoglyph: a halo that is made from the map is left out; give it the mode paint and a colour");
        return default;
    }

    /// <summary>An object that has been checked, which knows the keys that have been asked for.</summary>
    private sealed class Keys(JsonNode? node, string prefix)
    {
        private readonly JsonObject json = node!.AsObject();
        private readonly HashSet<string> known = [];

        public bool Has(string key) => json.ContainsKey(key);
        public void Skip(params string[] keys) => known.UnionWith(keys);

        public JsonNode? Take(string key)
        {
            known.Add(key);
            return json[key];
        }

        public T ReadAll<T>(Func<Keys, T> read)
        {
            T result = read(this);
            foreach (string key in json.Select(one => one.Key).Except(known))
                Trace.TraceWarning($"isoglyph: the unknown key \"{prefix}{key}\" of a style is passed over");
            return result;
        }

        public T Effect<T>(string key, Func<Keys, T> read) where T : struct => Take(key) is JsonNode effect ? new Keys(effect, $"{key}.").ReadAll(read) : default;
        public T Value<T>(string key, T usual) => Take(key) is JsonNode value ? value.GetValue<T>() : usual;
        public float Number(string key, float usual) => Value(key, usual);
        public Color Color(string key, string usual) => CssColor.Parse(Value(key, usual));
        public JsonNode?[] Items(string key) => Take(key) switch { null => [], JsonArray all => [.. all], JsonNode one => [one] };
        public Vector2 Point(string key, Vector2 usual) => Take(key) is JsonArray and [var x, var y] ? new((float)x!, (float)y!) : usual;

        /// <summary>Bare colours are spaced evenly over the span.</summary>
        public ImmutableArray<TextStop> Stops(string key, float span, bool isCyclic)
        {
            int steps = Math.Max(Items(key).Length - (isCyclic ? 0 : 1), 1);
            return [.. Items(key).Select((stop, i) => stop is JsonArray and [var at, var color]
                ? new TextStop((float)at!, CssColor.Parse((string)color!))
                : new TextStop(span * i / steps, CssColor.Parse((string)stop!)))];
        }
    }
}
