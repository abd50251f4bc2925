using System.Globalization;
using System.Numerics;
using System.Runtime.InteropServices;
using System.Text;

namespace Isoglyph;

/// <summary>A glyph in a line. <c>At</c> is where its characters start in the paragraph.</summary>
internal record struct SetGlyph(Glyph Glyph, Face Face, int At)
{
    public float Advance;
    /// <summary>From the pen.</summary>
    public Vector2 Offset;
    public bool Joins;
    /// <summary>In the straight text, in em from the point on the first baseline that it is aligned to.</summary>
    public Vector2 Pen;
    /// <summary>The transform that puts it on the arc.</summary>
    public Matrix3x2 Bend;

    /// <summary>In the straight text.</summary>
    public readonly Box Ink(float outerEm) =>
        Glyph.Plane.IsEmpty ? Box.Nothing : new Box(Glyph.Plane.Min + Pen + Offset, Glyph.Plane.Max + Pen + Offset).Grown(outerEm);
}

/// <summary>
/// Lays out parts of a paragraph. A string that was baked whole keeps its baked shaping. Other text uses the atlas's
/// ligatures and kerning.
/// </summary>
internal readonly ref struct Paragraph
{
    private const int SpacesInATab = 4;
    private readonly Atlas atlas;
    private readonly Face[] faces;
    private readonly float spacing;
    private readonly SetGlyph[]? baked;

    public Paragraph(ReadOnlySpan<char> text, Atlas atlas, Face[] faces, float spacing)
    {
        Text = text;
        (this.atlas, this.faces, this.spacing) = (atlas, faces, spacing);
        bool isSimple = true, needsShaping = false;
        foreach (char c in text)
        {
            isSimple &= Characters.IsSimple(c) && faces[0].ByCodePoint.ContainsKey(c == '\t' ? ' ' : c);
            needsShaping |= Characters.NeedsShaping(c);
        }
        // A baked line has its ligatures, and is in the atlas's first font where it can be.
        baked = isSimple && (spacing != 0 || faces[0] != atlas.Faces[0]) ? null : atlas.Baked(text);
        if (needsShaping && baked is null) atlas.WarnOfUnshaped(text);
    }

    public ReadOnlySpan<char> Text { get; }

    /// <summary>Adds the glyphs from left to right, and returns their width. A soft hyphen shows where it ends a line.</summary>
    public float Set(int begin, int end, List<SetGlyph> glyphs)
    {
        int first = glyphs.Count;
        foreach (SetGlyph glyph in baked ?? [])
        {
            if (glyph.At >= begin && glyph.At < end) glyphs.Add(glyph);
        }
        for (int at = begin; baked is null && at < end;) at += AddOne(Text[at..end], at, glyphs, first);
        // A baked line is not kerned against the hyphen.
        if (end < Text.Length && end > begin && Text[end - 1] == Characters.SoftHyphen && !Characters.Hangs(Text[end]))
            AddOne("-", end - 1, glyphs, baked is null ? first : glyphs.Count);

        Span<SetGlyph> line = CollectionsMarshal.AsSpan(glyphs)[first..];
        foreach (ref SetGlyph glyph in line) glyph.Joins = Characters.Joins(Characters.At(Text, glyph.At));
        float pen = 0;
        for (int i = 0; i < line.Length; ++i)
        {
            ref SetGlyph glyph = ref line[i];
            float stop = SpacesInATab * glyph.Glyph.Advance;
            if (i + 1 < line.Length && line[i + 1] is var next && next.At != glyph.At && !(glyph.Joins && next.Joins)
                && Characters.StartsCluster(Text, Math.Max(glyph.At, next.At))) glyph.Advance += spacing;
            if (baked is null && Text[glyph.At] == '\t' && stop > 0) glyph.Advance = (MathF.Floor(pen / stop + 0.125f) + 1) * stop - pen;
            pen += glyph.Advance;
        }
        return pen;
    }

    /// <summary>Returns how much of the text it has taken.</summary>
    private int AddOne(ReadOnlySpan<char> text, int at, List<SetGlyph> glyphs, int lineStart)
    {
        Rune character = text[0] == '\t' ? new(' ') : Characters.At(text, 0);
        int length = character.Utf16SequenceLength;
        if (Characters.IsInvisible(character)) return length;
        SetGlyph? last = glyphs.Count > lineStart ? glyphs[^1] : null;
        Face face = last is not null && !Characters.StartsCluster(Text, at) ? last.Value.Face : ChooseFace(character, at, last?.Face ?? faces[0]);
        Glyph? glyph = face.ByCodePoint.GetValueOrDefault(character.Value) ?? (Rune.IsWhiteSpace(character) ? face.ByCodePoint.GetValueOrDefault(' ') : null);
        foreach ((string letters, Glyph ligature) in (spacing == 0 ? face.Ligatures.GetValueOrDefault(text[0]) : null) ?? [])
        {
            if (!text.StartsWith(letters)) continue;
            (glyph, length) = (ligature, letters.Length);
            break;
        }
        if (glyph is null) atlas.WarnOfMissing(character);
        glyph ??= face.ByIndex.GetValueOrDefault(0) ?? atlas.Missing;
        if (last?.Face == face && Text[last.Value.At] != '\t' && Text[at] != '\t' && !Characters.ChangesScript(Text, at))
            CollectionsMarshal.AsSpan(glyphs)[^1].Advance += face.Kerning(glyphs[^1].Glyph, glyph);
        glyphs.Add(new(glyph, face, at) { Advance = glyph.Advance });
        return length;
    }

    /// <summary>
    /// The first font that has the whole cluster, or else the first that has its base. A space other than ASCII's,
    /// and the hyphen of a break, stay in the font before them if they can.
    /// </summary>
    private Face ChooseFace(Rune character, int at, Face before)
    {
        if (faces.Length == 1) return faces[0];
        bool isSpace = !character.IsAscii && Rune.GetUnicodeCategory(character) == UnicodeCategory.SpaceSeparator;
        bool HasBase(Face face) => face.ByCodePoint.ContainsKey(character.Value) || (isSpace && face.ByCodePoint.ContainsKey(' '));
        if ((isSpace || Text[at] == Characters.SoftHyphen) && HasBase(before)) return before;
        int marks = at + character.Utf16SequenceLength, end = marks;
        while (!Characters.StartsCluster(Text, end)) ++end;
        Face? withBase = null;
        foreach (Face face in faces)
        {
            if (!HasBase(face)) continue;
            if (HasAll(face, Text[marks..end])) return face;
            withBase ??= face;
        }
        return withBase ?? faces[0];
    }

    private static bool HasAll(Face face, ReadOnlySpan<char> text)
    {
        foreach (Rune character in text.EnumerateRunes())
        {
            if (!Characters.IsInvisible(character) && !face.ByCodePoint.ContainsKey(character.Value)) return false;
        }
        return true;
    }
}
