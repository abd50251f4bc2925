namespace Isoglyph.Engine;

/// <summary>For text that is BBCode.</summary>
public static class Markup
{
    /// <summary>Escapes a text's brackets, so that in markup it shows as it is. Use it on what players type.</summary>
    public static string Escape(string text) => string.Join("[lb]", text.Split('[').Select(part => part.Replace("]", "[rb]", StringComparison.Ordinal)));
}
