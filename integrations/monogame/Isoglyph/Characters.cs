using System.Buffers;
using System.Globalization;
using System.Text;

namespace Isoglyph;

/// <summary>What layout needs to know of Unicode. The line breaks are the common ones, and not all.</summary>
internal static class Characters
{
    public static readonly SearchValues<char> LineEnds = SearchValues.Create("\n\r\v\f\u0085\u2028\u2029");
    public const char SoftHyphen = '\u00ad';
    private const int NonJoiner = 0x200c, Joiner = 0x200d;

    public static Rune At(ReadOnlySpan<char> text, int at)
    {
        Rune.DecodeFromUtf16(text[at..], out Rune character, out _);
        return character;
    }

    public static bool Hangs(int c) => c is '\t' or ' ' or (>= 0x2000 and <= 0x200b and not 0x2007) or 0x3000;

    /// <summary>Controls other than the tab, and Unicode's default ignorable code points.</summary>
    public static bool IsInvisible(Rune c) => c.Value != '\t' && (Rune.IsControl(c) || c.Value is SoftHyphen or 0x34f or 0x61c or 0x115f or 0x1160
        or 0x17b4 or 0x17b5 or (>= 0x180b and <= 0x180f) or (>= 0x200b and <= 0x200f) or (>= 0x202a and <= 0x202e) or (>= 0x2060 and <= 0x206f)
        or 0x3164 or (>= 0xfe00 and <= 0xfe0f) or 0xfeff or 0xffa0 or (>= 0xfff0 and <= 0xfff8) or (>= 0x1bca0 and <= 0x1bca3)
        or (>= 0x1d173 and <= 0x1d17a) or (>= 0xe0000 and <= 0xe0fff));

    /// <summary>Its script is right when it is set letter by letter, and has no marks.</summary>
    public static bool IsSimple(int c) => c is < 0x300 or (>= 0x370 and <= 0x482) or (>= 0x48a and <= 0x58f);

    public static bool NeedsShaping(int c) => c is (>= 0x590 and <= 0xdff) or (>= 0xf00 and <= 0x109f) or (>= 0x1780 and <= 0x18af)
        or (>= 0xfb1d and <= 0xfdff) or (>= 0xfe70 and <= 0xfefc);

    public static bool Joins(Rune c) => ScriptOf(c) is (_, true) && (Rune.IsLetter(c) || IsMark(c));

    /// <summary>Spaces, digits and punctuation go with the script before them.</summary>
    public static bool ChangesScript(ReadOnlySpan<char> text, int at)
    {
        if (ScriptOf(At(text, at)) is not (int own, _)) return false;
        for (int before = at - 1; before >= 0; --before)
        {
            if (ScriptOf(At(text, before)) is (int other, _)) return other != own;
        }
        return false;
    }

    public static bool StartsCluster(ReadOnlySpan<char> text, int at) => at == 0 || at == text.Length
        || !(char.IsLowSurrogate(text[at]) || Extends(At(text, at)) || ContinuesEmoji(text, at) || ContinuesConjunct(text, at));

    public static bool BreaksBefore(ReadOnlySpan<char> text, int at)
    {
        if (at == text.Length) return true;
        Rune next = At(text, at);
        bool isNoBreakSpace = next.Value is 0xa0 or 0x2007 or 0x202f;
        if (!StartsCluster(text, at) || (Rune.IsWhiteSpace(next) && !isNoBreakSpace) || ",.:;!?、。，．：；！？…々ー・".Contains(text[at])
            || Rune.GetUnicodeCategory(next) is UnicodeCategory.ClosePunctuation or UnicodeCategory.FinalQuotePunctuation) return false;
        Rune.DecodeLastFromUtf16(text[..at], out Rune last, out _);
        if (Hangs(last.Value) || last.Value is SoftHyphen or 0x2010 or 0x2013 or 0x2014) return true;
        if (isNoBreakSpace) return last.Value == '-';
        if (last.Value is '-' or '/') return !Rune.IsDigit(next);
        return (IsIdeograph(last.Value) || IsIdeograph(next.Value)) && last.Value != 0xa0
            && Rune.GetUnicodeCategory(last) is not (UnicodeCategory.OpenPunctuation or UnicodeCategory.InitialQuotePunctuation);
    }

    /// <summary>Letters of scripts that the table lacks share the number -1.</summary>
    private static (int Script, bool Joins)? ScriptOf(Rune c)
    {
        foreach ((int first, int last, int script, bool joins) in Core.Scripts)
        {
            if (c.Value < first) break;
            if (c.Value <= last) return (script, joins);
        }
        return Rune.GetUnicodeCategory(c) is UnicodeCategory.UppercaseLetter or UnicodeCategory.LowercaseLetter or UnicodeCategory.OtherLetter
            ? (-1, false) : null;
    }

    private static bool ContinuesEmoji(ReadOnlySpan<char> text, int at) => text[at - 1] == Joiner && Rune.IsSymbol(At(text, at));

    /// <summary>A letter after the virama of Devanagari, Bengali, Gujarati, Oriya, Telugu or Malayalam.</summary>
    private static bool ContinuesConjunct(ReadOnlySpan<char> text, int at) =>
        text[..at].TrimEnd((char)Joiner) is [.., '\u094d' or '\u09cd' or '\u0acd' or '\u0b4d' or '\u0c4d' or '\u0d4d'] && char.IsLetter(text[at]);

    private static bool IsMark(Rune c) =>
        Rune.GetUnicodeCategory(c) is UnicodeCategory.NonSpacingMark or UnicodeCategory.SpacingCombiningMark or UnicodeCategory.EnclosingMark;

    private static bool Extends(Rune c) => IsMark(c) || c.Value is NonJoiner or Joiner or (>= 0x1f3fb and <= 0x1f3ff);

    private static bool IsIdeograph(int c) => c is (>= 0x2e80 and <= 0x9fff) or (>= 0xac00 and <= 0xd7af) or (>= 0xf900 and <= 0xfaff)
        or (>= 0xff01 and <= 0xff60) or (>= 0x1f300 and <= 0x1faff) or (>= 0x20000 and <= 0x3ffff);
}
