using Isoglyph.Engine;
using Microsoft.Xna.Framework;

namespace Isoglyph;

/// <summary>
/// A text that stays from frame to frame, for <see cref="TextBatch.Draw(TextLabel, Vector2, Color?, float, Vector2, float, Microsoft.Xna.Framework.Graphics.SpriteEffects, float)"/>.
/// Unlike a string, it can be revealed and animated, and has carets and links. It needs a font file.
/// </summary>
public sealed class TextLabel : IDisposable
{
    private readonly LiveFont font;
    private readonly int slot = -1;
    private char[] chars = new char[32];
    private int length;
    private string? text;
    private TextStyle style;
    private TextLayout layout;
    private float reveal = float.PositiveInfinity;
    private TextGeometry? geometry;
    /// <summary>The version of the font that the engine's label was made for, or -1 after any other change.</summary>
    private int describedVersion = -1;
    private bool isDisposed;

    /// <exception cref="NotSupportedException">The font is a baked atlas.</exception>
    public TextLabel(IsoglyphFont font, TextStyle style, string text = "", TextLayout layout = default)
    {
        ArgumentNullException.ThrowIfNull(font);
        this.font = font.RequireLive("A TextLabel");
        (this.style, this.layout, Text) = (this.font.KeyOf(style).Style, layout, text);
        lock (Engine) slot = Engine.Labels.Take();
    }

    /// <summary>Frees the label in a later frame.</summary>
    ~TextLabel()
    {
        if (slot >= 0 && !isDisposed) Engine.Abandon(slot);
        isDisposed = true;
    }

    /// <summary>The text is markup if the layout says so.</summary>
    public string Text
    {
        get => text ??= new(chars, 0, length);
        set
        {
            SetText(value);
            text = value;
        }
    }

    /// <summary>Reuse your styles, because each new style object has a one-time cost.</summary>
    public TextStyle Style
    {
        get => style;
        set => (describedVersion, style) = (ReferenceEquals(value, style) ? describedVersion : -1, font.KeyOf(value).Style);
    }

    /// <inheritdoc cref="TextLayout"/>
    public TextLayout Layout
    {
        get => layout;
        set => (describedVersion, layout) = (value == layout ? describedVersion : -1, value);
    }

    /// <summary>How many grapheme clusters show, in reading order, for a typewriter. The rest keep their places. Infinity shows all.</summary>
    public float Reveal
    {
        get => reveal;
        set
        {
            lock (Engine) Engine.Batch.SetReveal(Change(), reveal = value);
        }
    }

    /// <summary>The number of grapheme clusters: letters with their marks, spaces and line ends.</summary>
    public int ClusterCount
    {
        get
        {
            lock (Engine) return Engine.Batch.CountClusters(Engine.Labels[Prepare()].Id);
        }
    }

    /// <summary>
    /// For carets, selections and links. Points count from the label's top left corner. A new geometry is made after
    /// each change.
    /// </summary>
    public TextGeometry Geometry
    {
        get
        {
            lock (Engine)
            {
                ref LiveLabel label = ref Engine.Labels[Prepare()];
                return geometry ??= Engine.Batch.GetTextGeometry(label.Id, label.Frame.Min * style.Size);
            }
        }
    }

    internal LiveEngine Engine => font.Engine;

    /// <summary>As <see cref="IsoglyphFont.MeasureString(ReadOnlySpan{char}, TextStyle, TextLayout)"/> does.</summary>
    public Vector2 Measure()
    {
        lock (Engine) return Engine.Labels[Prepare()].Frame.Size * style.Size;
    }

    /// <summary>Changes the text with no garbage.</summary>
    public void SetText(ReadOnlySpan<char> value)
    {
        if (value.SequenceEqual(chars.AsSpan(0, length))) return;
        if (chars.Length < value.Length) chars = new char[2 * value.Length];
        value.CopyTo(chars);
        (length, text, describedVersion) = (value.Length, null, -1);
    }

    /// <summary>Animations add to each other, and to the poses. They follow the batch's <see cref="TextBatch.Time"/>.</summary>
    public void SetAnimations(params LetterAnimation[] animations) => SetAnimations(animations.AsSpan());

    /// <inheritdoc cref="SetAnimations(LetterAnimation[])"/>
    public void SetAnimations(ReadOnlySpan<LetterAnimation> animations)
    {
        lock (Engine) Engine.Batch.SetAnimations(Change(), animations);
    }

    /// <summary>One pose for each cluster, in reading order. Clusters past the end stay at rest.</summary>
    public void SetPoses(ReadOnlySpan<ClusterPose> poses)
    {
        lock (Engine) Engine.Batch.SetPoses(Change(), poses);
    }

    /// <inheritdoc/>
    public void Dispose()
    {
        lock (Engine)
        {
            if (!isDisposed && !Engine.IsDisposed) Engine.Labels.Release(slot);
            isDisposed = true;
        }
        GC.SuppressFinalize(this);
    }

    /// <summary>Brings the engine's label up to date, and returns its slot. The caller has locked the engine.</summary>
    internal int Prepare()
    {
        ObjectDisposedException.ThrowIf(isDisposed, this);
        StyleKey key = font.KeyOf(style);
        if (describedVersion == font.Version) return slot;
        geometry = null;
        Engine.Labels.Describe(slot, key, chars.AsSpan(0, length), layout);
        describedVersion = font.Version;
        return slot;
    }

    private LabelId Change()
    {
        ObjectDisposedException.ThrowIf(isDisposed, this);
        Engine.Labels.HasChanged = true;
        return Engine.Labels[slot].Id;
    }
}
