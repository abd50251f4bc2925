using System.Numerics;
using System.Runtime.InteropServices;

namespace Isoglyph;

internal readonly record struct Line(int First, int End, float Width, float Baseline);

/// <summary>Lays text out, in em. It keeps its lists, so each result lasts until the next.</summary>
internal sealed class Typesetter(Atlas atlas, Face[] faces)
{
    private readonly List<SetGlyph> glyphs = [], trial = [];
    private readonly List<Line> lines = [];
    private readonly List<int> cuts = [];
    private readonly Arc arc = new(atlas.Range.Outer, faces[0].Ascent);

    public Span<SetGlyph> Glyphs => CollectionsMarshal.AsSpan(glyphs);
    /// <summary>Of the straight text, as a SpriteFont measures it.</summary>
    public Box Bounds { get; private set; }
    /// <summary>The same, but as wide as the width that its lines are aligned within.</summary>
    public Box Frame { get; private set; }
    public float LastBaseline => lines[^1].Baseline;

    /// <summary>A line height of 0 is the font's.</summary>
    public void Set(ReadOnlySpan<char> text, float size, float spacing, float lineHeight, in TextLayout layout)
    {
        if (layout.NeedsLiveFont) atlas.WarnOfLayout();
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

        float widest = 0, share = layout.Share;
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
        float slack = share == 0 ? 0 : Math.Max(layout.WrapWidth / size - widest, 0);
        Frame = new(Bounds.Min - new Vector2(share * slack, 0), Bounds.Max + new Vector2((1 - share) * slack, 0));
        if (layout.Curvature != 0) arc.Bend(Glyphs, lines, layout.Curvature);
    }

    /// <summary>Fills lines greedily. Each line is shaped by itself, because a break changes the kerning.</summary>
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
        // No line gets past this, even one that would no longer end in a hyphen.
        int most = begin;
        do
        {
            most = Math.Min(begin + 2 * (most - begin) + 8, text.Length);
            while (!Characters.StartsCluster(text, most)) ++most;
        }
        while (most < text.Length && WidthOf(paragraph, begin, Trimmed(text, begin, most)) <= widthEm + 1);
        for (int end = most; end > begin; --end)
        {
            if (Characters.BreaksBefore(text, end) && WidthOf(paragraph, begin, Trimmed(text, begin, end)) <= widthEm + 1e-5f) return end;
        }

        // A word that is too long is cut between clusters, but never inside a ligature.
        WidthOf(paragraph, begin, most);
        cuts.Clear();
        foreach (SetGlyph glyph in trial)
        {
            if (glyph.At > begin && Characters.StartsCluster(text, glyph.At)) cuts.Add(glyph.At);
        }
        cuts.Sort();
        for (int i = cuts.Count - 1; i >= 0; --i)
        {
            if (i == 0 || WidthOf(paragraph, begin, Trimmed(text, begin, cuts[i])) <= widthEm + 1e-5f) return cuts[i];
        }
        return most;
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
