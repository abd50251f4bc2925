using System.Collections.Immutable;
using System.Numerics;
using System.Text;

namespace Isoglyph.Engine;

/// <summary>
/// A position between two grapheme clusters. The index counts the text's chars. Where a line wraps or the direction
/// changes, one index has two positions on the screen, and an upstream caret is beside the character before it. Set
/// IsUpstream after typing.
/// </summary>
public readonly record struct Caret(int Index, bool IsUpstream = false);

/// <summary>The stroke to draw for a caret. <c>Along</c> is how far along its line it is, in pixels.</summary>
public readonly record struct CaretShape(Vector2 Top, Vector2 Bottom, int Line, float Along, bool IsRightToLeft);

/// <summary>The corners are named by the text's own orientation.</summary>
public readonly record struct TextQuad(Vector2 TopLeft, Vector2 TopRight, Vector2 BottomRight, Vector2 BottomLeft);

/// <summary>A link's target, and the chars of the text that it covers.</summary>
public sealed record TextLink(string Target, int Begin, int End);

/// <summary>An icon's name, its place in the text, and its box.</summary>
public sealed record TextIcon(string Name, int Index, TextQuad Quad);

/// <summary>
/// The first six moves are visual: they follow the screen, whichever way the text runs. The last four are logical: they
/// follow the order of the text.
/// </summary>
public enum CaretMove
{
    /// <summary>By one cluster.</summary>
    Left,
    /// <summary>By one cluster.</summary>
    Right,
    /// <summary>By one word.</summary>
    WordLeft,
    /// <summary>By one word.</summary>
    WordRight,
    /// <summary>To the nearest place in the line above.</summary>
    Up,
    /// <summary>To the nearest place in the line below.</summary>
    Down,
    /// <summary>As Home does.</summary>
    LineStart,
    /// <summary>As End does.</summary>
    LineEnd,
    /// <summary>Over what Backspace deletes.</summary>
    Previous,
    /// <summary>Over what Delete deletes.</summary>
    Next,
    /// <summary>As Previous, by one word.</summary>
    PreviousWord,
    /// <summary>As Next, by one word.</summary>
    NextWord,
}

/// <summary>
/// The positions of one label's text, at the time when this object was made. Points are in pixels, with y down. They
/// follow the label's bend, but not the animation of its letters. docs/carets.md describes the class. Its methods make
/// no garbage.
/// </summary>
public sealed unsafe class TextGeometry
{
    private readonly nint handle;
    /// <summary>An estimate of the native memory, which makes the garbage collector run sooner.</summary>
    private readonly long nativeBytes;
    private readonly Vector2 origin;
    private readonly Native.Contents* contents;
    private Native.Quad[] nativeQuads = new Native.Quad[4];
    private TextQuad[] quads = new TextQuad[4];

    internal TextGeometry(nint handle, Vector2 origin)
    {
        (this.handle, this.origin) = (handle, origin);
        contents = Native.isoglyph_contents_of(handle);
        Text = Encoding.UTF8.GetString(new ReadOnlySpan<byte>(contents->Text, (int)contents->TextSize));
        GC.AddMemoryPressure(nativeBytes = 1024 + 100L * Text.Length);
        (Scale, Overflows) = ((float)contents->Scale, contents->Overflows != 0);
        foreach (Native.Link link in new ReadOnlySpan<Native.Link>(contents->Links, (int)contents->LinkCount))
            Links = Links.Add(new(Native.ToText(link.Target), ToIndex(link.Begin), ToIndex(link.End)));
        foreach (Native.Icon icon in new ReadOnlySpan<Native.Icon>(contents->Icons, (int)contents->IconCount))
            Icons = Icons.Add(new(Native.ToText(icon.Name), ToIndex(icon.Byte), ToQuad(icon.Quad)));
    }

    /// <summary>Frees the library's part of it.</summary>
    ~TextGeometry()
    {
        Native.isoglyph_text_geometry_destroy(handle);
        if (nativeBytes > 0) GC.RemoveMemoryPressure(nativeBytes);
    }

    /// <summary>The label's text, without its tags if it is markup. All indices refer to this text.</summary>
    public string Text { get; }
    /// <summary>How much the text was shrunk to fit its box.</summary>
    public float Scale { get; }
    /// <summary>Whether some text is left out, or lies outside the box.</summary>
    public bool Overflows { get; }
    /// <summary>In the order of the text.</summary>
    public ImmutableArray<TextLink> Links { get; } = [];
    /// <summary>The icons that are laid out, line by line.</summary>
    public ImmutableArray<TextIcon> Icons { get; } = [];

    /// <summary>The caret that is nearest to a point.</summary>
    public Caret GetCaretAt(Vector2 point)
    {
        Native.Caret caret;
        Check(Native.isoglyph_caret_at(handle, point.X + origin.X, point.Y + origin.Y, &caret));
        return new(ToIndex(caret.Byte), caret.IsUpstream != 0);
    }

    /// <inheritdoc cref="CaretShape"/>
    public CaretShape GetShapeOf(Caret caret)
    {
        Native.Caret own = ToNative(caret);
        Native.CaretShape shape;
        Check(Native.isoglyph_shape_of_caret(handle, &own, &shape));
        return new(ToPoint(shape.Top), ToPoint(shape.Bottom), (int)shape.Line, (float)shape.Along, shape.IsRightToLeft != 0);
    }

    /// <summary>For Up and Down, the goal is the <c>Along</c> that the caret had before the first such move, so that short lines do not pull it aside.</summary>
    public Caret Move(Caret caret, CaretMove step, float? goal = null)
    {
        Native.Caret own = ToNative(caret);
        double along = goal ?? 0;
        Check(Native.isoglyph_move_caret(handle, &own, (int)step, goal is null ? null : &along));
        return new(ToIndex(own.Byte), own.IsUpstream != 0);
    }

    /// <summary>
    /// Returns quads that cover the text between two indices, in either order. The quads are valid until the next call
    /// of this method.
    /// </summary>
    public ReadOnlySpan<TextQuad> GetSelection(int from, int to)
    {
        nint count;
        fixed (Native.Quad* first = nativeQuads) Check(Native.isoglyph_quads_of(handle, ToByte(from), ToByte(to), first, nativeQuads.Length, &count));
        if (count > nativeQuads.Length)
        {
            (nativeQuads, quads) = (new Native.Quad[2 * count], new TextQuad[2 * count]);
            return GetSelection(from, to);
        }
        for (int i = 0; i < count; ++i) quads[i] = ToQuad(nativeQuads[i]);
        return quads.AsSpan(0, (int)count);
    }

    /// <summary>Null unless the point is on a link.</summary>
    public TextLink? GetLinkAt(Vector2 point)
    {
        Native.Link* link = Native.isoglyph_link_at(handle, point.X + origin.X, point.Y + origin.Y);
        TextLink? found = link is null ? null : Links[(int)(link - contents->Links)];
        GC.KeepAlive(this);
        return found;
    }

    private void Check(int status)
    {
        GC.KeepAlive(this);
        if (status != 0) throw new ArgumentException("A point is not finite, or a step is unknown.");
    }

    private int ToIndex(nuint offset)
    {
        int index = Encoding.UTF8.GetCharCount(new ReadOnlySpan<byte>(contents->Text, (int)offset));
        GC.KeepAlive(this);
        return index;
    }

    private nuint ToByte(int index) => (nuint)Encoding.UTF8.GetByteCount(Text.AsSpan(0, Math.Clamp(index, 0, Text.Length)));
    private Native.Caret ToNative(Caret caret) => new() { Byte = ToByte(caret.Index), IsUpstream = caret.IsUpstream ? 1 : 0 };
    private Vector2 ToPoint(Native.Point point) => new Vector2((float)point.X, (float)point.Y) - origin;
    private TextQuad ToQuad(in Native.Quad quad) => new(ToPoint(quad.TopLeft), ToPoint(quad.TopRight), ToPoint(quad.BottomRight), ToPoint(quad.BottomLeft));
}
