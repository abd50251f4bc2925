using System.Text.Json;

namespace Isoglyph;

/// <summary>The tags of a font's markup. A chat may have hundreds of icons, so a label gets only those whose names are in its text.</summary>
internal sealed class LiveTags
{
    private readonly Dictionary<string, Tag> byName = [];

    /// <summary>
    /// <paramref name="owned"/> is kept for as long as the tag is. Returns the owned object of the tag that is
    /// replaced.
    /// </summary>
    public object? Set(string name, string json, object? owned)
    {
        byName.TryGetValue(name, out Tag before);
        byName[name] = new(json, Random.Shared.NextInt64(), owned);
        return before.Owned;
    }

    /// <summary>Two texts have the same hash if they get the same tags.</summary>
    public long HashOfNamedBy(ReadOnlySpan<char> text)
    {
        long hash = 0;
        foreach ((string name, Tag tag) in byName) hash ^= MayName(text, name) ? tag.Hash : 0;
        return hash;
    }

    public void WriteNamedBy(ReadOnlySpan<char> text, Utf8JsonWriter json)
    {
        foreach ((string name, Tag tag) in byName)
        {
            if (!MayName(text, name)) continue;
            json.WritePropertyName(name);
            json.WriteRawValue(tag.Json, true);
        }
    }

    /// <summary>A bracket in a name is escaped in the text.</summary>
    private static bool MayName(ReadOnlySpan<char> text, string name) => text.IndexOf(name) >= 0 || name.AsSpan().ContainsAny('[', ']');

    private readonly record struct Tag(string Json, long Hash, object? Owned);
}
