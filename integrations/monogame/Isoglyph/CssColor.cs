using System.Globalization;
using System.Text.Json.Nodes;
using System.Text.RegularExpressions;
using Microsoft.Xna.Framework;

namespace Isoglyph;

internal static partial class CssColor
{
    private const string Number = @"[+-]?(?:[0-9]+(?:\.[0-9]*)?|\.[0-9]+)(?:e[+-]?[0-9]+)?";
    private static readonly JsonNode Names = JsonNode.Parse(Core.Data)!["colors"]!;

    /// <summary>Premultiplied.</summary>
    public static Color Parse(string css, float opacity = 1)
    {
        string text = css.Trim().ToLowerInvariant();
        text = (string?)Names[text] ?? text;
        float[] parts = Hexadecimal().IsMatch(text) ? FromDigits(text[1..])
            : Function().Match(text) is { Success: true } match ? FromFunction(text[0] == 'h', [.. match.Groups["word"].Captures.Select(word => word.Value)])
            : throw new InvalidDataException($"\"{css}\" is no colour; write it as in \"#2b2118\", \"teal\" or \"rgb(0 0 0 / 50%)\"");
        float alpha = 255 * opacity * (parts.Length > 3 ? parts[3] : 1);
        int Level(float share) => (int)MathF.Round(share * alpha);
        return new(Level(parts[0]), Level(parts[1]), Level(parts[2]), Level(1));
    }

    private static float[] FromDigits(string digits) =>
        [.. Convert.FromHexString(digits.Length > 4 ? digits : string.Concat(digits.Select(digit => new string(digit, 2)))).Select(part => part / 255f)];

    private static float[] FromFunction(bool isHsl, string[] words)
    {
        float[] numbers = [.. words.Select(word => float.Parse(word.TrimEnd('%', 'd', 'e', 'g'), CultureInfo.InvariantCulture))];
        float[] shares = [.. numbers.Select((number, i) => Math.Clamp(number / (words[i].EndsWith('%') ? 100 : i == 3 ? 1 : isHsl ? 100 : 255), 0, 1))];
        if (!isHsl) return shares;
        float Channel(float hue) =>
            shares[2] + shares[1] * Math.Min(shares[2], 1 - shares[2]) * Math.Clamp(3 - Math.Abs(MathF.IEEERemainder(numbers[0] - hue, 360)) / 30, -1, 1);
        return [Channel(0), Channel(120), Channel(240), .. shares[3..]];
    }

    [GeneratedRegex("^#([0-9a-f]{3,4}){1,2}$(?<!^.{8})")]
    private static partial Regex Hexadecimal();

    // Only a hue may be in degrees, and it cannot be a percentage.
    [GeneratedRegex($@"^(?:rgba?\([ ,/]*(?<word>{Number}%?)|hsla?\([ ,/]*(?<word>{Number}(?:deg)?))(?:[ ,/]+(?<word>{Number}%?)){{2,3}}[ ,/]*\)$")]
    private static partial Regex Function();
}
