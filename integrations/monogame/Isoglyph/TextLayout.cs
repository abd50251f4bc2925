namespace Isoglyph;

/// <summary>How lines stand to each other.</summary>
public enum TextAlign
{
    /// <summary>They start together.</summary>
    Left,
    /// <summary>Their middles are together.</summary>
    Center,
    /// <summary>They end together.</summary>
    Right,
}

/// <summary>How a text is broken into lines, and bent. By default it is neither.</summary>
public readonly record struct TextLayout
{
    /// <summary>The longest that a line may be, in pixels before any scale. 0 sets no limit.</summary>
    public float WrapWidth { get; init; }
    /// <summary>Within the wrap width if there is one, and otherwise within the widest line.</summary>
    public TextAlign Align { get; init; }
    /// <summary>One over the first baseline's radius in em; positive arches. The point that the text is aligned to stays.</summary>
    public float Curvature { get; init; }
}
