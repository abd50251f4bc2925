using Microsoft.Xna.Framework;
using Microsoft.Xna.Framework.Graphics;
using Matrix3x2 = System.Numerics.Matrix3x2;

namespace Isoglyph;

/// <summary>
/// Draws plain text from a font file in a SpriteBatch. Each of a label's pieces is a sprite of the marker texture. A
/// sprite can pass only a colour and a source rectangle to the shader, so the rectangle identifies the piece. The plane
/// is cut into squares of side 8, one for each cell of the table and 256 to a row. The rectangle is the middle 6 x 6 of
/// the piece's square.
/// </summary>
internal static class LiveSprites
{
    public static void Draw(SpriteBatch batch, IsoglyphFont font, LiveFont live, ReadOnlySpan<char> text, Vector2 position, Color color,
        float rotation, Vector2 origin, Vector2 scale, SpriteEffects effects, float layerDepth, in TextLayout layout)
    {
        float largest = Math.Max(Math.Abs(scale.X), Math.Abs(scale.Y));
        StyleKey key = live.KeyOf(font, largest);
        if (text.IsEmpty || !(key.Size > 0)) return;
        LiveEngine engine = live.Engine;
        lock (engine)
        {
            engine.FollowFrames();
            int slot = engine.Labels.Find(key, text, layout, LiveLabels.ScaleStepOf(largest, key.Size));
            engine.Update();
            Pieces pieces = engine.PiecesOf(engine.Labels[slot].Id);
            engine.SpriteFeatures |= pieces.Features;
            Matrix3x2 toWorld = Placement.ToWorld(engine.Labels[slot].Frame, key.Size, position, rotation, origin, scale, effects);
            Texture2D marker = engine.Effects.Marker.Texture;
            ReadOnlySpan<System.Numerics.Vector4> table = engine.Table;
            for (int cell = pieces.First; cell < pieces.First + 3 * pieces.Count; cell += 3)
            {
                System.Numerics.Vector4 box = table[cell];
                var middle = new System.Numerics.Vector2(box.X + box.Z, box.Y + box.W) / 2;
                batch.Draw(marker, System.Numerics.Vector2.Transform(middle, toWorld), new Rectangle(8 * (cell % 256 - 128) + 1, 8 * (cell / 256) + 1, 6, 6),
                    color, rotation, new Vector2(3), scale * new Vector2(box.Z - box.X, box.W - box.Y) * (key.Size / 6), effects, layerDepth);
            }
            engine.HoldsTime |= layout.Markup;
        }
    }
}
