using System.Numerics;
using System.Runtime.InteropServices;

namespace Isoglyph;

/// <summary>A part of a text, in its em, and the slots that reach it.</summary>
internal record struct Piece(Box Area, int FirstCell, int Count);

/// <summary>The table that shaders/baked.glsl reads, and the disjoint pieces that cover each text.</summary>
internal sealed class PieceTable
{
    private const float ColumnEm = 0.5f;
    private const float TouchEm = 0.004f;
    /// <summary>
    /// How many glyphs to look back for the letter that a letter joins. Marks may come between the two.
    /// </summary>
    private const int LookBack = 4;
    private const double NoisePeriod = 1021;

    private readonly List<(Box Area, Vector4 Across, Vector4 Down, Vector4 Middle)> slots = [];
    private readonly List<Piece> pieces = [];

    public List<Vector4> Cells { get; } = [];
    public int Features { get; private set; }

    public void Clear()
    {
        Cells.Clear();
        Features = 0;
    }

    /// <summary>
    /// Adds a text's cells, which start with its uniforms. The returned pieces are valid until the next call.
    /// </summary>
    public Span<Piece> Add(Typesetter text, TextStyle style, StyleUniforms uniforms, bool isCurved, double seconds)
    {
        bool abuts = LettersAbut(text.Glyphs, uniforms.Atlas.Range.Outer), turnsGradient = isCurved && uniforms.Paint == Core.GradientPaint;
        Features |= uniforms.Features | (abuts ? Core.Taps : 0) | (turnsGradient ? Core.Tints : 0);
        Matrix3x2 plane = GradientPlane(text, style.FillAngle);
        Span<Vector4> cells = Extend(uniforms.Cells.Length);
        uniforms.Cells.CopyTo(cells);
        cells[Core.TapShape].Y = abuts ? 1 : 0;
        cells[Core.NoiseShape].W = (float)((seconds * style.Noise.Speed % NoisePeriod + NoisePeriod) % NoisePeriod);
        if (uniforms.Paint == Core.GradientPaint) cells[Core.PaintShape] = new(plane.M11, plane.M21, plane.M31, Core.GradientPaint);

        slots.Clear();
        float slant = float.TanPi(style.Oblique / 180), margin = abuts || (uniforms.Features & Core.Taps) != 0 ? uniforms.TapReach : 0;
        foreach (ref SetGlyph one in text.Glyphs)
        {
            if (one.Glyph.Texels.IsEmpty) continue;
            int tint = turnsGradient ? Cells.Count : 0;
            if (turnsGradient && Inverse(one.Bend) * plane is var own) Cells.Add(new(own.M11, own.M21, own.M31, Core.PlaneTint));
            Matrix3x2 place = Matrix3x2.CreateTranslation(one.Offset) * new Matrix3x2(1, 0, -slant, 1, one.Pen.X, one.Pen.Y) * one.Bend;
            AddSlot(one.Glyph, place, margin, Core.NearSlot, tint);
            if (style.HasShadow()) AddSlot(one.Glyph, place * Matrix3x2.CreateTranslation(style.Shadow.Offset.ToNumerics()), 0, Core.ShadowSlot, 0);
        }
        return Cut();
    }

    private static Matrix3x2 Inverse(Matrix3x2 map) => Matrix3x2.Invert(map, out Matrix3x2 inverse) ? inverse : default;

    /// <summary>
    /// Maps to a space in which x runs from 0 to 1 along the gradient. As in CSS, the gradient spans a box. The box
    /// does not depend on the letters' heights.
    /// </summary>
    private static Matrix3x2 GradientPlane(Typesetter text, float degrees)
    {
        var box = new Box(new(text.Bounds.Min.X, -0.8f), new(text.Bounds.Max.X, text.LastBaseline + 0.2f));
        Vector2 way = StyleUniforms.Heading(degrees);
        way /= Math.Max(Vector2.Dot(box.Size, Vector2.Abs(way)), 1e-6f);
        return new(way.X, 0, way.Y, 0, 0.5f - Vector2.Dot(way, box.Middle), 0);
    }

    private static bool LettersAbut(Span<SetGlyph> glyphs, float outerEm)
    {
        for (int i = 1; i < glyphs.Length; ++i)
        {
            foreach (ref SetGlyph other in glyphs[Math.Max(i - LookBack, 0)..i])
            {
                if (other.Pen.Y == glyphs[i].Pen.Y && other.Ink(outerEm).Meets(glyphs[i].Ink(outerEm).Grown(TouchEm))) return true;
            }
        }
        return false;
    }

    private Span<Vector4> Extend(int count)
    {
        CollectionsMarshal.SetCount(Cells, Cells.Count + count);
        return CollectionsMarshal.AsSpan(Cells)[^count..];
    }

    private void AddSlot(Glyph glyph, Matrix3x2 place, float margin, int role, int tint)
    {
        Matrix3x2 toBox = Inverse(place) * Matrix3x2.CreateTranslation(-glyph.Plane.Middle) * Matrix3x2.CreateScale(new Vector2(2) / glyph.Plane.Size);
        slots.Add((glyph.Plane.Mapped(place).Grown(margin), new(toBox.M11, toBox.M21, toBox.M31, glyph.Texels.Size.X / 2),
            new(toBox.M12, toBox.M22, toBox.M32, glyph.Texels.Size.Y / 2), new(glyph.Texels.Middle, role, tint)));
    }

    /// <summary>
    /// Cuts the pieces by a grid, so that neighbouring pieces share a whole side and no pixel falls between them.
    /// </summary>
    private Span<Piece> Cut()
    {
        pieces.Clear();
        if (slots.Count == 0) return [];
        (Box all, float tallest) = (Box.Nothing, 0);
        foreach (var slot in slots) (all, tallest) = (all.With(slot.Area), Math.Max(tallest, slot.Area.Size.Y));
        (int columns, int rows) = ((int)MathF.Ceiling(all.Size.X / ColumnEm), Math.Max((int)(2 * all.Size.Y / tallest) - 1, 1));
        Vector2 side = all.Size / new Vector2(columns, rows), last = new(columns - 1, rows - 1);
        for (int i = 0; i < columns * rows; ++i)
            pieces.Add(new(new(all.Min + side * new Vector2(i % columns, i / columns), all.Min + side * new Vector2(i % columns + 1, i / columns + 1)), 0, 0));

        // The first round counts each piece's slots, and the second writes them.
        Span<Piece> grid = CollectionsMarshal.AsSpan(pieces);
        for (int round = 0; round < 2; ++round)
        {
            foreach (ref Piece piece in grid)
            {
                piece.FirstCell = Cells.Count;
                Extend(3 * piece.Count);
                piece.Count = 0;
            }
            foreach ((Box area, Vector4 across, Vector4 down, Vector4 middle) in slots)
            {
                Vector2 from = (area.Min - all.Min) / side, to = Vector2.Min((area.Max - all.Min) / side, last);
                for (int row = (int)from.Y; row <= (int)to.Y; ++row)
                {
                    foreach (ref Piece piece in grid[(row * columns + (int)from.X)..(row * columns + (int)to.X + 1)])
                    {
                        int at = piece.FirstCell + 3 * piece.Count++;
                        if (round == 1) (Cells[at], Cells[at + 1], Cells[at + 2]) = (across, down, middle);
                    }
                }
            }
        }
        return grid;
    }
}
