using System.Numerics;
using Microsoft.Xna.Framework.Graphics;
using XnaVector = Microsoft.Xna.Framework.Vector2;

namespace Isoglyph;

internal static class Placement
{
    /// <summary>From a text's em, by SpriteBatch's rules: it is flipped within its bounds.</summary>
    public static Matrix3x2 ToWorld(Box bounds, float size, XnaVector position, float rotation, XnaVector origin, XnaVector scale, SpriteEffects effects)
    {
        var flip = new Vector2((effects & SpriteEffects.FlipHorizontally) != 0 ? -1 : 1, (effects & SpriteEffects.FlipVertically) != 0 ? -1 : 1);
        return Matrix3x2.CreateScale(flip, bounds.Middle) * Matrix3x2.CreateTranslation(-bounds.Min) * Matrix3x2.CreateScale(size)
            * Matrix3x2.CreateTranslation(-origin.ToNumerics()) * Matrix3x2.CreateScale(scale.ToNumerics())
            * Matrix3x2.CreateRotation(rotation) * Matrix3x2.CreateTranslation(position.ToNumerics());
    }
}
