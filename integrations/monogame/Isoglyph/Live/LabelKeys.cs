using System.Collections.Immutable;
using System.Text.Json;

namespace Isoglyph;

/// <summary>
/// The keys of a layout's <see cref="TextLayout.Json"/>. A path, or a warp to given points, gives the text a position
/// of its own. For any other warp, <c>Straight</c> has the keys without the warp.
/// </summary>
internal sealed record LabelKeys(ImmutableArray<(string Name, string Json)> Members, bool HasOwnPlace = false, bool IsVertical = false, LabelKeys? Straight = null)
{
    public static readonly LabelKeys None = new([]);

    public static LabelKeys Parse(string source)
    {
        try
        {
            using var document = JsonDocument.Parse(source);
            JsonElement root = document.RootElement;
            ImmutableArray<(string Name, string Json)> members = [.. root.EnumerateObject().Select(member => (member.Name, member.Value.GetRawText()))];
            bool isWarped = root.TryGetProperty("warp", out JsonElement warp);
            if (root.TryGetProperty("path", out _) || (isWarped && (warp.TryGetProperty("quad", out _) || warp.TryGetProperty("top", out _))))
                return new(members, true);
            bool isVertical = root.TryGetProperty("writingMode", out JsonElement mode) && mode.GetString()?.StartsWith("vertical", StringComparison.Ordinal) == true;
            return new(members, false, isVertical, isWarped ? new(members.RemoveAll(member => member.Name == "warp")) : null);
        }
        catch (Exception error) when (error is JsonException or InvalidOperationException)
        {
            throw new ArgumentException($"A layout's Json must be a JSON object of a label's keys: {error.Message}", nameof(source), error);
        }
    }
}
