using System.Text.Json;
using System.Text.RegularExpressions;

namespace Isoglyph;

/// <summary>Checks a style against styles/limits.json, which all of the baked-atlas runtimes share.</summary>
internal static class StyleRules
{
    private static readonly JsonElement Rules = JsonSerializer.Deserialize<JsonElement>(Core.Data).GetProperty("limits");

    /// <summary>Throws if the engine would refuse the style. Unknown keys are allowed.</summary>
    public static void Check(JsonElement style) => CheckObject("a style", style, Rules, "");

    public static bool IsAuto(string color) => color.Trim().Equals("auto", StringComparison.OrdinalIgnoreCase);

    private static void CheckObject(string name, JsonElement json, JsonElement rules, string prefix)
    {
        Require(json.ValueKind == JsonValueKind.Object, name, "an object", json);
        foreach (JsonProperty key in json.EnumerateObject())
        {
            if (rules.TryGetProperty(key.Name, out JsonElement rule)) CheckValue(prefix + key.Name, key.Value, rule);
        }
    }

    private static void CheckValue(string key, JsonElement value, JsonElement rule)
    {
        if (value.ValueKind == JsonValueKind.Null && rule.Has("nullable")) return;
        JsonElement[] items = [value];
        if (rule.TryGetProperty("list", out JsonElement length))
        {
            // One item stands for a list of one, and null for an empty list.
            items = value.ValueKind switch { JsonValueKind.Array => [.. value.EnumerateArray()], JsonValueKind.Null => [], _ => items };
            CheckRange($"the length of {key}", items.Length, length);
        }
        foreach (JsonElement item in items) CheckItem(key, item, rule);
        if (!rule.TryGetProperty("totalWidth", out JsonElement limit)) return;
        double total = items.Sum(item => (item.TryGetProperty("width", out JsonElement width) ? width : limit.GetProperty("default")).GetDouble());
        Require(total <= limit.GetProperty("most").GetDouble() + 1e-9, $"the sum of the widths of {key}", $"at most {limit.GetProperty("most")}", total);
    }

    private static void CheckItem(string key, JsonElement value, JsonElement rule)
    {
        string? text = value.ValueKind == JsonValueKind.String ? value.GetString() : null;
        switch (rule.Text("type"))
        {
            case "boolean":
                Require(value.ValueKind is JsonValueKind.True or JsonValueKind.False, key, "true or false", value);
                break;
            case "version":
                double version = Number(key, value);
                Require(double.IsInteger(version) && version >= 1, key, "a whole number from 1", value);
                if (version > rule.Number("newest")) throw new InvalidDataException("its version is newer than this package reads; update that");
                break;
            case "number":
                CheckRange(key, Number(key, value), rule.GetProperty("range"));
                break;
            case "point":
                Require(IsPair(value), key, "[x, y]", value);
                foreach (JsonElement part in value.EnumerateArray()) CheckRange(key, Number(key, part), rule.GetProperty("range"));
                break;
            case "text":
                Require(text is not null && (!rule.Has("pattern") || Regex.IsMatch(text, $@"\A(?:{rule.Text("pattern")})\z")),
                    key, rule.Has("wanted") ? rule.Text("wanted") : "text", value);
                break;
            case "color":
                if (!(text is not null && rule.Has("orAuto") && IsAuto(text))) CheckColor(key, value);
                break;
            case "stops":
                CheckStops(key, value, rule);
                break;
            case "object":
                if (text is not null && rule.Has("orColor")) CheckColor(key, value);
                else CheckObject(key, value, rule.GetProperty("keys"), $"{key}.");
                break;
        }
    }

    private static void CheckStops(string key, JsonElement value, JsonElement rule)
    {
        const string Wanted = "a list of [place, colour] in ascending order";
        Require(value.ValueKind == JsonValueKind.Array, key, Wanted, value);
        int count = value.GetArrayLength();
        Require(count <= rule.Number("most"), $"the number of stops in {key}", $"at most {rule.GetProperty("most")}", count);
        JsonElement range = rule.GetProperty("range");
        string? bareColors = rule.Has("bareColors") ? rule.Text("bareColors") : null;
        int steps = Math.Max(count - (bareColors == "circle" ? 0 : 1), 1);
        double last = double.NegativeInfinity;
        for (int i = 0; i < count; ++i)
        {
            JsonElement stop = value[i];
            bool isBare = bareColors is not null && stop.ValueKind == JsonValueKind.String;
            Require(isBare || IsPair(stop), key, Wanted, value);
            double place = isBare ? range[1].GetDouble() * i / steps : Number($"a place in {key}", stop[0]);
            CheckRange($"a place in {key}", place, range);
            CheckColor($"a colour in {key}", isBare ? stop : stop[1]);
            Require(place >= last, key, Wanted, value);
            last = place;
        }
    }

    private static void CheckColor(string key, JsonElement value)
    {
        Require(value.ValueKind == JsonValueKind.String, key, "a colour", value);
        CssColor.Parse(value.GetString()!);
    }

    private static double Number(string key, JsonElement value)
    {
        Require(value.ValueKind == JsonValueKind.Number, key, "a number", value);
        return value.GetDouble();
    }

    private static void CheckRange(string key, double value, JsonElement range) =>
        Require(value >= range[0].GetDouble() && value <= range[1].GetDouble(), key, $"from {range[0]} to {range[1]}", value);

    private static bool Has(this JsonElement rule, string key) => rule.TryGetProperty(key, out _);
    private static bool IsPair(JsonElement value) => value.ValueKind == JsonValueKind.Array && value.GetArrayLength() == 2;

    private static void Require(bool isRight, string key, string wanted, object given)
    {
        if (!isRight) throw new InvalidDataException(FormattableString.Invariant($"{key} must be {wanted}, not {(given is JsonElement json ? json.GetRawText() : given)}"));
    }
}
