using System.Numerics;
using Microsoft.Xna.Framework.Graphics;
using Color = Microsoft.Xna.Framework.Color;

namespace Isoglyph;

/// <summary>Puts an atlas's pages, and a box for missing glyphs, into one texture.</summary>
internal static class AtlasTexture
{
    private const float MissingStrokeEm = 0.05f;
    private static readonly Box MissingInk = new(new(0.07f, -0.7f), new(0.43f, 0));

    public static (Texture2D, Glyph Missing) Stack(GraphicsDevice device, byte[][] pngs, bool hasTrueDistances, float texelsPerEm, DistanceRange range)
    {
        Box plane = MissingInk.Grown(-range.Outer);
        List<(int Width, Color[] Texels)> parts = [.. pngs.Select(png => Decode(device, png, hasTrueDistances)), DrawMissing(plane, texelsPerEm, range)];
        int[] heights = [.. parts.Select(part => part.Texels.Length / part.Width)];
        var texture = new Texture2D(device, parts.Max(part => part.Width), heights.Sum());
        var texels = new Color[texture.Width * texture.Height];
        int row = 0;
        foreach (Color[] line in parts.SelectMany(part => part.Texels.Chunk(part.Width)))
            line.CopyTo(texels, row++ * texture.Width);
        texture.SetData(texels);
        var corner = new Vector2(0.5f, texture.Height - 0.5f - plane.Size.Y * texelsPerEm);
        return (texture, new(-1, 0.5f, plane, new(corner, corner + plane.Size * texelsPerEm)));
    }

    private static (int, Color[]) Decode(GraphicsDevice device, byte[] png, bool hasTrueDistances)
    {
        // Left to itself, MonoGame would blacken the texels whose alpha is 0.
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
        (int width, int height) = ((int)(plane.Size.X * texelsPerEm) + 2, (int)(plane.Size.Y * texelsPerEm) + 2);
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
