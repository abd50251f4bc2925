using System.Numerics;
using System.Runtime.InteropServices;

namespace Isoglyph;

internal readonly record struct Line(int First, int End, float Width, float Baseline);

/// <summary>Lays text out, in em. It keeps its lists, so each result lasts until the next.</summary>
internal sealed class Typesetter(Atlas atlas, Face[] faces)
{
    private readonly List<SetGlyph> glyphs = [], trial = [];
    private readonly List<Line> lines = [];
    private readonly Arc arc = new(atlas.Range.Outer, faces[0].Ascent);

    public Span<SetGlyph> Glyphs => CollectionsMarshal.AsSpan(glyphs);
    /// <summary>Of the straight text, as a SpriteFont measures it.</summary>
    public Box Bounds { get; private set; }
    public float LastBaseline => lines[^1].Baseline;

    /// <summary>A line height of 0 is the font's.</summary>
    public void Set(ReadOnlySpan<char> text, float size, float spacing, float lineHeight, in TextLayout layout)
    {
        glyphs.Clear();
        lines.Clear();
        if (lineHeight == 0) lineHeight = faces[0].LineHeight;
        while (true)
        {
            int end = text.IndexOfAny(Characters.LineEnds);
            AddParagraph(new(end < 0 ? text : text[..end], atlas, faces, spacing), layout.WrapWidth / size, lineHeight);
            if (end < 0) break;
            text = text[(end + (text[end..] is ['\r', '\n', ..] ? 2 : 1))..];
        }

        float widest = 0, share = (int)layout.Align / 2f;
        foreach (Line line in lines)
        {
            widest = Math.Max(widest, line.Width);
            var pen = new Vector2(-share * line.Width, line.Baseline);
            foreach (ref SetGlyph glyph in Glyphs[line.First..line.End])
            {
                (glyph.Pen, glyph.Bend) = (pen, Matrix3x2.Identity);
                pen.X += glyph.Advance;
            }
        }
        var corner = new Vector2(-share * widest, -faces[0].Ascent);
        Bounds = new(corner, corner + new Vector2(widest, lines.Count * lineHeight));
        if (layout.Curvature != 0) arc.Bend(Glyphs, lines, layout.Curvature);
    }

    /// <summary>Fills lines greedily. Each is set by itself, since a break changes the kerning.</summary>
    private void AddParagraph(Paragraph paragraph, float widthEm, float lineHeight)
    {
        ReadOnlySpan<char> text = paragraph.Text;
        bool wraps = widthEm > 0 && WidthOf(paragraph, 0, text.Length) > widthEm;
        int begin = 0;
        do
        {
            int end = wraps ? LineEnd(paragraph, begin, widthEm) : text.Length;
            while (end < text.Length && Characters.Hangs(text[end])) ++end;
            int first = glyphs.Count;
            float width = paragraph.Set(begin, wraps ? Trimmed(text, begin, end) : end, glyphs);
            lines.Add(new(first, glyphs.Count, width, lines.Count * lineHeight));
            begin = end;
        }
        while (begin < text.Length);
    }

    private int LineEnd(Paragraph paragraph, int begin, float widthEm)
    {
        ReadOnlySpan<char> text = paragraph.Text;
        int found = begin;
        for (int end = begin + 1; end <= text.Length; ++end)
        {
            if (!Characters.BreaksBefore(text, end)) continue;
            float excess = WidthOf(paragraph, begin, Trimmed(text, begin, end)) - widthEm;
            if (excess <= 1e-5f) found = end;
            // A line may fit again once it no longer ends in a hyphen.
            if (excess > 1) break;
        }
        if (found > begin) return found;

        // A word that is too long is cut between clusters, but never inside a ligature.
        int past = text.Length;
        Span<SetGlyph> word = CollectionsMarshal.AsSpan(trial);
        foreach (SetGlyph cut in word)
        {
            if (cut.At <= Math.Max(begin, found) || !Characters.StartsCluster(text, cut.At)) continue;
            float width = 0;
            foreach (ref SetGlyph glyph in word) width += glyph.At < cut.At ? glyph.Advance : 0;
            if (width <= widthEm) found = cut.At;
            past = Math.Min(past, cut.At);
            if (width > widthEm && word[0].At == begin) break;
        }
        if (found > begin) return found;
        for (int end = begin + 1; end < past; ++end)
        {
            if (Characters.BreaksBefore(text, end)) return end;
        }
        return past;
    }

    private float WidthOf(Paragraph paragraph, int begin, int end)
    {
        trial.Clear();
        return paragraph.Set(begin, end, trial);
    }

    private static int Trimmed(ReadOnlySpan<char> text, int begin, int end)
    {
        while (end > begin && Characters.Hangs(text[end - 1])) --end;
        return end;
    }
}
