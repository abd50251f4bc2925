using Isoglyph.Engine;
using Microsoft.Xna.Framework;

namespace Isoglyph;

/// <summary>
/// Overloads that take MonoGame's vectors. A <see cref="TextGeometry"/> uses the vectors of System.Numerics, which
/// convert implicitly only in the other direction.
/// </summary>
public static class TextGeometryExtensions
{
    /// <inheritdoc cref="TextGeometry.GetCaretAt"/>
    public static Caret GetCaretAt(this TextGeometry geometry, Vector2 point) => geometry.GetCaretAt(point.ToNumerics());

    /// <inheritdoc cref="TextGeometry.GetLinkAt"/>
    public static TextLink? GetLinkAt(this TextGeometry geometry, Vector2 point) => geometry.GetLinkAt(point.ToNumerics());
}
