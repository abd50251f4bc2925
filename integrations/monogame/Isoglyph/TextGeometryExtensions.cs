using Isoglyph.Engine;
using Microsoft.Xna.Framework;

namespace Isoglyph;

/// <summary>A <see cref="TextGeometry"/> has the vectors of System.Numerics. Those become MonoGame's by themselves, and these go the other way.</summary>
public static class TextGeometryExtensions
{
    /// <inheritdoc cref="TextGeometry.GetCaretAt"/>
    public static Caret GetCaretAt(this TextGeometry geometry, Vector2 point) => geometry.GetCaretAt(point.ToNumerics());

    /// <inheritdoc cref="TextGeometry.GetLinkAt"/>
    public static TextLink? GetLinkAt(this TextGeometry geometry, Vector2 point) => geometry.GetLinkAt(point.ToNumerics());
}
