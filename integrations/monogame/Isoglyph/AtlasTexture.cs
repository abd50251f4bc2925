using System.Numerics;
using Microsoft.Xna.Framework.Graphics;
using Color = Microsoft.Xna.Framework.Color;

namespace Isoglyph;

/// <summary>Where the pages stand in the texture, row by row.</summary>
internal readonly record struct PageGrid(int Count, int Columns, int PageWidth, int PageHeight)
{
    public int Width => Columns * PageWidth;
    public int Height => (Count + Columns - 1) / Columns * PageHeight;

    public (int Left, int Top) CornerOf(int page) => (page % Columns * PageWidth, page / Columns * PageHeight);
}

/// <summary>Puts an atlas's pages, and a box for missing glyphs, into one texture.</summary>
internal static class AtlasTexture
{
    private const float MissingStrokeEm = 0.05f;
    private const int SideThatEveryGpuHolds = 2048;
    private static readonly Box MissingInk = new(new(0.07f, -0.7f), new(0.43f, 0));

    /// <summary>The grid that makes the texture's longer side shortest, since a GPU limits each side.</summary>
    public static PageGrid Arrange(int count, int pageWidth, int pageHeight, float texelsPerEm, DistanceRange range) =>
        Enumerable.Range(1, count).Select(columns => new PageGrid(count, columns, pageWidth, pageHeight))
            .MinBy(grid => Math.Max(grid.Width, grid.Height + MissingSize(texelsPerEm, range).Height));

    public static (Texture2D, Glyph Missing) Create(GraphicsDevice device, PageGrid grid, float texelsPerEm, DistanceRange range)
    {
        Box plane = MissingInk.Grown(-range.Outer);
        (int boxWidth, int boxHeight) = MissingSize(texelsPerEm, range);
        (int width, int height) = (Math.Max(grid.Width, boxWidth), grid.Height + boxHeight);
        if (!CanHold(device, Math.Max(width, height)))
        {
            throw new InvalidDataException($"this atlas needs a texture of {width} x {height}, which is over the limit of this GPU or of its profile: its pages "
                + $"({grid.Count} of {grid.PageWidth} x {grid.PageHeight}) and the box for missing glyphs share one texture; bake it with a smaller -size or fewer glyphs");
        }
        var corner = new Vector2(0.5f, height - 0.5f - plane.Size.Y * texelsPerEm);
        return (new(device, width, height), new(-1, 0.5f, plane, new(corner, corner + plane.Size * texelsPerEm)));
    }

    public static void Paint(Texture2D texture, byte[][] pngs, PageGrid grid, bool hasTrueDistances, float texelsPerEm, DistanceRange range)
    {
        int width = texture.Width;
        var texels = new Color[width * texture.Height];
        void Copy((int Width, Color[] Texels) part, (int Left, int Top) corner)
        {
            for (int row = 0; row * part.Width < part.Texels.Length; ++row)
                Array.Copy(part.Texels, row * part.Width, texels, (corner.Top + row) * width + corner.Left, part.Width);
        }
        for (int page = 0; page < pngs.Length; ++page) Copy(Decode(texture.GraphicsDevice, pngs[page], hasTrueDistances), grid.CornerOf(page));
        Copy(DrawMissing(MissingInk.Grown(-range.Outer), texelsPerEm, range), (0, grid.Height));
        texture.SetData(texels);
    }

    /// <summary>
    /// MonoGame does not report the size limit, so this tries a texture of one row. OpenGL fails silently, and DirectX
    /// throws.
    /// </summary>
    private static bool CanHold(GraphicsDevice device, int side)
    {
        if (side <= SideThatEveryGpuHolds) return true;
        try
        {
            using var row = new Texture2D(device, side, 1);
            row.SetData(Enumerable.Repeat(Color.White, side).ToArray());
            var read = new Color[side];
            row.GetData(read);
            return read[^1] == Color.White;
        }
        catch (Exception error) when (error.GetType().Name is "SharpDXException" or "MonoGameGLException")
        {
            return false;
        }
    }

    private static (int Width, int Height) MissingSize(float texelsPerEm, DistanceRange range)
    {
        Vector2 size = MissingInk.Grown(-range.Outer).Size * texelsPerEm;
        return ((int)size.X + 2, (int)size.Y + 2);
    }

    private static (int, Color[]) Decode(GraphicsDevice device, byte[] png, bool hasTrueDistances)
    {
        // By default, MonoGame would blacken the texels whose alpha is 0.
        using var page = Texture2D.FromStream(device, new MemoryStream(png), _ => { });
        var texels = new Color[page.Width * page.Height];
        page.GetData(texels);
        foreach (ref Color texel in hasTrueDistances ? [] : texels.AsSpan())
            texel.A = Math.Clamp(texel.B, Math.Min(texel.R, texel.G), Math.Max(texel.R, texel.G));
        return (page.Width, texels);
    }

    private static (int, Color[]) DrawMissing(Box plane, float texelsPerEm, DistanceRange range)
    {
        float Level(float depth) => MathF.Round(255 * (depth - range.Outer) / (range.Inner - range.Outer)) + 0.5f;
        (int width, int height) = MissingSize(texelsPerEm, range);
        return (width, [.. Enumerable.Range(0, width * height).Select(i =>
        {
            Vector2 at = new Vector2(plane.Min.X, plane.Max.Y) + new Vector2(i % width, i / width - (height - 1)) / texelsPerEm;
            Vector2 inside = Vector2.Min(at - MissingInk.Min, MissingInk.Max - at);
            float depth = Math.Min(inside.X, inside.Y);
            int mitred = (int)Level(Math.Min(depth, MissingStrokeEm - depth));
            return new Color(mitred, mitred, mitred, inside.X < 0 && inside.Y < 0 ? (int)Level(-inside.Length()) : mitred);
        })]);
    }
}
