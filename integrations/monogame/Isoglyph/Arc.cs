using System.Numerics;

namespace Isoglyph;

/// <summary>Puts letters on an arc, by the rules of docs/maps.md.</summary>
internal sealed class Arc(float outerEm, float ascent)
{
    /// <summary>The gap between the ends of a text that closes a circle.</summary>
    private const float RingGapEm = 0.5f;
    /// <summary>Each with its marks.</summary>
    private readonly List<(int First, int End, Box Ink, bool Joins)> letters = [];
    /// <summary>Joined letters keep their length along the baseline, where they meet.</summary>
    private readonly List<Box> joinedStretches = [];

    public void Bend(Span<SetGlyph> glyphs, List<Line> lines, float curvature)
    {
        float leastRadius = 0;
        foreach (Line line in lines)
            leastRadius = Math.Max(leastRadius, DepthOf(line, curvature) + (Math.Abs(line.Width) + RingGapEm) / MathF.Tau);
        curvature = Math.Clamp(curvature, -1 / leastRadius, 1 / leastRadius);
        foreach (Line line in lines) BendLine(glyphs[line.First..line.End], line, curvature);
    }

    /// <summary>The depth inside the first baseline at which a line keeps its length.</summary>
    private float DepthOf(Line line, float curvature) => curvature > 0 ? line.Baseline : ascent - line.Baseline;

    private bool Joins(int letter) => letter >= 0 && letter < letters.Count && letters[letter].Joins;
    private bool IsJoined(int letter) => Joins(letter) && (Joins(letter - 1) || Joins(letter + 1));

    private void FindLetters(Span<SetGlyph> line)
    {
        letters.Clear();
        joinedStretches.Clear();
        for (int i = 0; i < line.Length; ++i)
        {
            SetGlyph glyph = line[i];
            bool isMark = i > 0 && (line[i - 1].At == glyph.At || (line[i - 1].At > glyph.At ? line[i - 1] : glyph).Advance == 0);
            if (!isMark) letters.Add((i, i, Box.Nothing, false));
            letters[^1] = (letters[^1].First, i + 1, letters[^1].Ink.With(glyph.Ink(outerEm)), letters[^1].Joins || glyph.Joins);
        }
        for (int i = 0; i < letters.Count; ++i)
        {
            Box ink = letters[i].Ink;
            if (!IsJoined(i) || ink.IsEmpty) continue;
            if (joinedStretches.Count > 0 && (Joins(i - 1) || ink.Min.X <= joinedStretches[^1].Max.X)) joinedStretches[^1] = joinedStretches[^1].With(ink);
            else joinedStretches.Add(ink);
        }
    }

    private void BendLine(Span<SetGlyph> glyphs, Line line, float curvature)
    {
        FindLetters(glyphs);
        float loose = 1 / (1 - Math.Abs(curvature) * DepthOf(line, curvature)), tight = 1 / (1 - curvature * line.Baseline);
        for (int i = 0; i < letters.Count; ++i)
        {
            (int first, int end, Box ink, _) = letters[i];
            SetGlyph left = glyphs[first], right = glyphs[end - 1];
            float x = ink.IsEmpty || IsJoined(i) ? (left.Pen.X + left.Offset.X + right.Pen.X + right.Offset.X + right.Advance) / 2 : ink.Middle.X;
            float joined = 0;
            foreach (Box stretch in joinedStretches)
                joined += Math.Clamp(x, stretch.Min.X, stretch.Max.X) - Math.Clamp(0, stretch.Min.X, stretch.Max.X);
            float angle = curvature * (loose * (x - joined) + tight * joined);
            (float sine, float cosine) = MathF.SinCos(angle);
            var onArc = new Vector2(sine, 2 * MathF.Pow(MathF.Sin(angle / 2), 2)) / curvature;
            foreach (ref SetGlyph glyph in glyphs[first..end])
                glyph.Bend = Matrix3x2.CreateTranslation(-x, 0) * new Matrix3x2(cosine, sine, -sine, cosine, onArc.X, onArc.Y);
        }
    }
}
