namespace Isoglyph;

/// <summary>How lines are aligned. A baked atlas treats the last three values as Left, Right and Left.</summary>
public enum TextAlign
{
    /// <summary>The lines' left ends are aligned.</summary>
    Left,
    /// <summary>The lines are centred.</summary>
    Center,
    /// <summary>The lines' right ends are aligned.</summary>
    Right,
    /// <summary>Each paragraph keeps to the side at which its script starts.</summary>
    Start,
    /// <summary>Each paragraph keeps to the other side.</summary>
    End,
    /// <summary>As Start, but each wrapped line is widened to the wrap width.</summary>
    Justify,
}

/// <summary>Where the lines are placed within a layout's height.</summary>
public enum TextVerticalAlign
{
    /// <summary>The first line is at the top.</summary>
    Top,
    /// <summary>The lines are centred vertically.</summary>
    Middle,
    /// <summary>The last line is at the bottom.</summary>
    Bottom,
}

/// <summary>What happens to text that does not fit in a layout's width, height or number of lines.</summary>
public enum TextOverflow
{
    /// <summary>The text runs outside the box.</summary>
    Visible,
    /// <summary>The text is cut at the box's edges.</summary>
    Clip,
    /// <summary>The last line that fits ends with "…".</summary>
    Ellipsis,
    /// <summary>The text takes the largest size at which all of it fits.</summary>
    Shrink,
}

/// <summary>
/// How a text is parsed, broken into lines and bent. The default is plain, unwrapped, straight text. A baked atlas
/// supports only WrapWidth, Align and Curvature.
/// </summary>
public readonly record struct TextLayout
{
    /// <summary>The longest that a line may be, in pixels before any scale. 0 and infinity set no limit.</summary>
    public float WrapWidth { get; init; }
    /// <summary>
    /// Lines are aligned within the wrap width if there is one, and otherwise within the widest line.
    /// </summary>
    public TextAlign Align { get; init; }
    /// <summary>
    /// One over the first baseline's radius in em. A positive value makes an arch. The point that the text is aligned
    /// to does not move.
    /// </summary>
    public float Curvature { get; init; }
    /// <summary>Whether the text is BBCode.</summary>
    public bool Markup { get; init; }
    /// <summary>
    /// The height of the box, whose width is the wrap width. 0 makes the box as high as the text needs.
    /// </summary>
    public float Height { get; init; }
    /// <inheritdoc cref="TextVerticalAlign"/>
    public TextVerticalAlign VerticalAlign { get; init; }
    /// <inheritdoc cref="TextOverflow"/>
    public TextOverflow Overflow { get; init; }
    /// <summary>
    /// Lines end only at the text's own line breaks. The wrap width still aligns the lines, and an ellipsis cuts each
    /// line that is wider.
    /// </summary>
    public bool NoWrap { get; init; }
    /// <summary>Later lines are left out. 0 sets no limit.</summary>
    public int MaxLines { get; init; }
    /// <summary>
    /// The smallest size that the text shrinks to. Text that still does not fit gets an ellipsis. 0 means a quarter of
    /// the style's size.
    /// </summary>
    public float MinSize { get; init; }
    /// <summary>
    /// A JSON object with further keys of a label, as in a scene file. Examples are a path, a warp, tabs and a
    /// writingMode.
    /// </summary>
    public string? Json { get; init; }

    internal float FiniteWidth => float.IsPositiveInfinity(WrapWidth) ? 0 : WrapWidth;
    /// <summary>From 0 at the left to 1 at the right, for text that runs to the right.</summary>
    internal float Share => Align switch { TextAlign.Center => 0.5f, TextAlign.Right or TextAlign.End => 1, _ => 0 };
    /// <summary>Tags can align paragraphs, and they need a box to do it in.</summary>
    internal bool HasBox => Markup || NoWrap || Height > 0 || MaxLines > 0 || Overflow != TextOverflow.Visible || Align > TextAlign.Right;
    internal bool NeedsLiveFont => Markup || NoWrap || Height > 0 || MaxLines > 0 || Overflow != TextOverflow.Visible || Json is not null;
}
