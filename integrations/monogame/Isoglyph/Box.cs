using System.Numerics;

namespace Isoglyph;

/// <summary>Here y is down, as everywhere in this library.</summary>
internal readonly record struct Box(Vector2 Min, Vector2 Max)
{
    public static readonly Box Nothing = new(new(float.MaxValue), new(float.MinValue));

    public bool IsEmpty => Min.X > Max.X;
    public Vector2 Size => Max - Min;
    public Vector2 Middle => (Min + Max) / 2;

    public Box Grown(float by) => new(Min - new Vector2(by), Max + new Vector2(by));
    public Box With(Box other) => new(Vector2.Min(Min, other.Min), Vector2.Max(Max, other.Max));
    public bool Meets(Box other) => Min.X <= other.Max.X && Max.X >= other.Min.X && Min.Y <= other.Max.Y && Max.Y >= other.Min.Y;

    /// <summary>The upright box round this one, once it is mapped.</summary>
    public Box Mapped(Matrix3x2 map)
    {
        Vector2 reach = (Vector2.Abs(new(map.M11, map.M12)) * Size.X + Vector2.Abs(new(map.M21, map.M22)) * Size.Y) / 2;
        Vector2 middle = Vector2.Transform(Middle, map);
        return new(middle - reach, middle + reach);
    }
}
