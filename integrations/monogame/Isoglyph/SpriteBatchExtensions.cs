using System.Text;
using Microsoft.Xna.Framework;
using Microsoft.Xna.Framework.Graphics;

namespace Isoglyph;

/// <summary>Plain text, in a batch that was begun with the font's <see cref="IsoglyphFont.Effect"/>.</summary>
public static class SpriteBatchExtensions
{
    /// <summary>As for a SpriteFont: the position is that of the top left corner, or of the origin.</summary>
    public static void DrawString(this SpriteBatch batch, IsoglyphFont font, ReadOnlySpan<char> text, Vector2 position, Color color,
        float rotation = 0, Vector2 origin = default, float scale = 1, SpriteEffects effects = default, float layerDepth = 0, TextLayout layout = default) =>
        batch.DrawString(font, text, position, color, rotation, origin, new Vector2(scale), effects, layerDepth, layout);

    /// <inheritdoc cref="DrawString(SpriteBatch, IsoglyphFont, ReadOnlySpan{char}, Vector2, Color, float, Vector2, float, SpriteEffects, float, TextLayout)"/>
    public static void DrawString(this SpriteBatch batch, IsoglyphFont font, StringBuilder text, Vector2 position, Color color,
        float rotation = 0, Vector2 origin = default, float scale = 1, SpriteEffects effects = default, float layerDepth = 0, TextLayout layout = default) =>
        batch.DrawString(font, font.Copy(text), position, color, rotation, origin, new Vector2(scale), effects, layerDepth, layout);

    /// <inheritdoc cref="DrawString(SpriteBatch, IsoglyphFont, ReadOnlySpan{char}, Vector2, Color, float, Vector2, float, SpriteEffects, float, TextLayout)"/>
    public static void DrawString(this SpriteBatch batch, IsoglyphFont font, StringBuilder text, Vector2 position, Color color,
        float rotation, Vector2 origin, Vector2 scale, SpriteEffects effects = default, float layerDepth = 0, TextLayout layout = default) =>
        batch.DrawString(font, font.Copy(text), position, color, rotation, origin, scale, effects, layerDepth, layout);

    /// <inheritdoc cref="DrawString(SpriteBatch, IsoglyphFont, ReadOnlySpan{char}, Vector2, Color, float, Vector2, float, SpriteEffects, float, TextLayout)"/>
    public static void DrawString(this SpriteBatch batch, IsoglyphFont font, ReadOnlySpan<char> text, Vector2 position, Color color,
        float rotation, Vector2 origin, Vector2 scale, SpriteEffects effects = default, float layerDepth = 0, TextLayout layout = default)
    {
        ArgumentNullException.ThrowIfNull(font);
        if (font.Live is not null)
        {
            LiveSprites.Draw(batch, font, font.Live, text, position, color, rotation, origin, scale, effects, layerDepth, layout);
            return;
        }
        Typesetter set = font.Set(text, layout);
        System.Numerics.Matrix3x2 toWorld = Placement.ToWorld(set.Frame, font.Size, position, rotation, origin, scale, effects);
        float turn = effects is SpriteEffects.FlipHorizontally or SpriteEffects.FlipVertically ? -1 : 1;
        foreach (ref SetGlyph one in set.Glyphs)
        {
            (_, _, Box plane, Box texels) = one.Glyph;
            if (texels.IsEmpty) continue;
            // A sprite is whole texels, and a glyph's box runs between their middles.
            (int left, int top) = ((int)texels.Min.X, (int)texels.Min.Y);
            var source = new Rectangle(left, top, (int)MathF.Ceiling(texels.Max.X) - left, (int)MathF.Ceiling(texels.Max.Y) - top);
            System.Numerics.Vector2 half = source.Size.ToVector2().ToNumerics() / 2, emPerTexel = plane.Size / texels.Size;
            System.Numerics.Vector2 middle = plane.Min + (new System.Numerics.Vector2(left, top) + half - texels.Min) * emPerTexel;
            batch.Draw(font.Atlas.Effects.Marker.Texture, System.Numerics.Vector2.Transform(one.Pen + one.Offset + middle, one.Bend * toWorld), source, color,
                rotation + turn * MathF.Atan2(one.Bend.M12, one.Bend.M11), half, scale * font.Size * emPerTexel, effects, layerDepth);
        }
    }
}
