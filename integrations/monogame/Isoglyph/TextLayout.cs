namespace Isoglyph;

/// <summary>How lines stand to each other. A baked atlas takes the last three as Left, Right and Left.</summary>
public enum TextAlign
{
    /// <summary>They start together.</summary>
    Left,
    /// <summary>Their middles are together.</summary>
    Center,
    /// <summary>They end together.</summary>
    Right,
    /// <summary>Each paragraph keeps to the side at which its script starts.</summary>
    Start,
    /// <summary>Each paragraph keeps to the other side.</summary>
    End,
    /// <summary>As Start, but each wrapped line is widened to the wrap width.</summary>
    Justify,
}

/// <summary>Where the lines stand in a layout's height.</summary>
public enum TextVerticalAlign
{
    /// <summary>The first line is at the top.</summary>
    Top,
    /// <summary>There is as much room above them as below.</summary>
    Middle,
    /// <summary>The last line is at the bottom.</summary>
    Bottom,
}

/// <summary>What happens to text that is too much for a layout's width, height or number of lines.</summary>
public enum TextOverflow
{
    /// <summary>It runs outside the box.</summary>
    Visible,
    /// <summary>It is cut at the box's edges.</summary>
    Clip,
    /// <summary>The last line that fits ends with "…".</summary>
    Ellipsis,
    /// <summary>It takes the largest size at which all of it fits.</summary>
    Shrink,
}

/// <summary>How a text is read, broken into lines, and bent. By default it is none of these. A baked atlas has only WrapWidth, Align and Curvature.</summary>
public readonly record struct TextLayout
{
    /// <summary>The longest that a line may be, in pixels before any scale. 0 and infinity set no limit.</summary>
    public float WrapWidth { get; init; }
    /// <summary>Within the wrap width if there is one, and otherwise within the widest line.</summary>
    public TextAlign Align { get; init; }
    /// <summary>One over the first baseline's radius in em; positive arches. The point that the text is aligned to stays.</summary>
    public float Curvature { get; init; }
    /// <summary>Whether the text is BBCode.</summary>
    public bool Markup { get; init; }
    /// <summary>With the wrap width, it makes a box. 0 is as high as the text needs.</summary>
    public float Height { get; init; }
    /// <inheritdoc cref="TextVerticalAlign"/>
    public TextVerticalAlign VerticalAlign { get; init; }
    /// <inheritdoc cref="TextOverflow"/>
    public TextOverflow Overflow { get; init; }
    /// <summary>Lines end only where the text says. The wrap width still aligns them, and an ellipsis cuts each that is wider.</summary>
    public bool NoWrap { get; init; }
    /// <summary>Later lines are left out. 0 sets no limit.</summary>
    public int MaxLines { get; init; }
    /// <summary>The least size that the text shrinks to, before it takes an ellipsis. 0 is a quarter of its size.</summary>
    public float MinSize { get; init; }
    /// <summary>A JSON object with further keys of a label, as a scene file has them: a path, a warp, tabs or a writingMode, say.</summary>
    public string? Json { get; init; }

    internal float FiniteWidth => float.IsPositiveInfinity(WrapWidth) ? 0 : WrapWidth;
    /// <summary>From 0 at the left to 1 at the right, for text that runs to the right.</summary>
    internal float Share => Align switch { TextAlign.Center => 0.5f, TextAlign.Right or TextAlign.End => 1, _ => 0 };
    /// <summary>Tags can align paragraphs, and they need a box to do it in.</summary>
    internal bool HasBox => Markup || NoWrap || Height > 0 || MaxLines > 0 || Overflow != TextOverflow.Visible || Align > TextAlign.Right;
    internal bool NeedsLiveFont => Markup || NoWrap || Height > 0 || MaxLines > 0 || Overflow != TextOverflow.Visible || Json is not null;
}
