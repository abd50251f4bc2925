using System.Runtime.CompilerServices;
using Isoglyph.Engine;

namespace Isoglyph;

/// <summary>All that makes one of the engine's styles. Plain text has its three numbers from the font, and not from a style.</summary>
internal readonly record struct StyleKey(LiveFont Font, int FontVersion, TextStyle Style, float Size, float Spacing, float LineHeight, bool IsSmall)
{
    public static StyleKey Of(LiveFont font, TextStyle style) => new(font, font.Version, style, style.Size, style.Spacing, style.LineHeight, false);

    // A style is compared by its reference, since comparing its members would take longer than drawing a string does.
    public bool Equals(StyleKey other) => ReferenceEquals(Style, other.Style) && Font == other.Font && FontVersion == other.FontVersion
        && Size == other.Size && Spacing == other.Spacing && LineHeight == other.LineHeight && IsSmall == other.IsSmall;

    public override int GetHashCode() => HashCode.Combine(RuntimeHelpers.GetHashCode(Style), Font, Size);
}

/// <summary>The engine's styles. A style is removed when no label has used it for a frame.</summary>
internal sealed class LiveStyles(LabelBatch batch, LiveResources resources, JsonText json)
{
    private readonly Dictionary<StyleKey, StyleId> byKey = new(64);
    private readonly HashSet<StyleId> inUse = new(64, EqualityComparer<StyleId>.Default);
    private (StyleKey Key, StyleId Style) last;

    public int Count => byKey.Count;

    public StyleId Get(in StyleKey key)
    {
        if (last.Key.Equals(key)) return last.Style;
        if (!byKey.TryGetValue(key, out StyleId style))
            byKey.Add(key, style = batch.AddStyle(json.OfStyle(key, resources.NameOf(key.Style.FillTexture))));
        last = (key, style);
        return style;
    }

    /// <summary>Spares a style from the next <see cref="RemoveUnused"/>.</summary>
    public void Keep(StyleId style) => inUse.Add(style);

    public void RemoveUnused()
    {
        foreach ((StyleKey key, StyleId style) in byKey)
        {
            if (inUse.Contains(style)) continue;
            batch.RemoveStyle(style);
            byKey.Remove(key);
        }
        inUse.Clear();
        last = default;
    }
}
