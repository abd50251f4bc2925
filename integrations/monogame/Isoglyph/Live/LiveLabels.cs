using System.Numerics;
using System.Runtime.InteropServices;
using Isoglyph.Engine;

namespace Isoglyph;

/// <summary>One of the engine's labels, and what it was last given.</summary>
internal unsafe struct LiveLabel
{
    public enum Use : byte { Free, Cached, Retained }

    public LabelId Id;
    public Use State;
    public bool IsVisible;
    public StyleId Style;
    public TextLayout Layout;
    /// <summary>Tells which of the font's tags the label has.</summary>
    public long TagsHash;
    /// <summary>The engine makes fields for the style's size times 2 to the power of ScaleStep / 2.</summary>
    public int ScaleStep;
    /// <summary>The box that is measured, and whose top left corner is placed, in em.</summary>
    public Box Frame;
    public long LastFrame;
    public int Hash, Next;
    public char* Text;
    public int TextLength, TextCapacity;
}

/// <summary>
/// The engine's labels. A string that is drawn again in the next frames finds its label here, and so is laid out only once. Nothing
/// is on the managed heap but two arrays, so that new strings make no garbage.
/// </summary>
internal sealed unsafe class LiveLabels : IDisposable
{
    private const int None = -1;
    private const int KeptFrames = 3;

    private readonly LabelBatch batch;
    private readonly LiveStyles styles;
    private readonly JsonText json;
    private readonly Dictionary<string, LabelKeys> keysBySource = [];
    private LiveLabel[] labels = new LiveLabel[1024];
    private int[] buckets = new int[2048];
    private int count, stylesKept, firstFree = None, measured = None;
    private long frame, trimFrame;

    public LiveLabels(LabelBatch batch, LiveStyles styles, JsonText json)
    {
        (this.batch, this.styles, this.json) = (batch, styles, json);
        Array.Fill(buckets, None);
    }

    ~LiveLabels() => FreeTexts();

    /// <summary>Whether the batch needs an update.</summary>
    public bool HasChanged { get; set; }

    public ref LiveLabel this[int slot] => ref labels[slot];

    /// <summary>
    /// Text that pulses around its own size keeps its fields. <paramref name="scale"/> is the size on the screen
    /// divided by the text's own size.
    /// </summary>
    public static int ScaleStepOf(float scale, float size)
    {
        // Larger letters are drawn from the fields of this size, since the next size takes four times the atlas.
        const float MostPixelsPerEm = 590;
        if (scale is >= 0.6f and <= 1.8f or float.NaN) return 0;
        return (int)MathF.Round(2 * MathF.Log2(Math.Clamp(scale, Math.Min(1 / size, 1), Math.Max(MostPixelsPerEm / size / 1.2f, 1))));
    }

    /// <summary>The slot of a label that shows this string, for the rest of the frame.</summary>
    public int Find(in StyleKey key, ReadOnlySpan<char> text, in TextLayout layout, int scaleStep)
    {
        StyleId style = styles.Get(key);
        int hash = HashOf(style, text);
        int slot = Look(hash, style, text, layout, scaleStep);
        if (slot == None)
        {
            slot = Take();
            try
            {
                Describe(slot, key, text, layout);
            }
            catch
            {
                Release(slot);
                throw;
            }
            ref LiveLabel label = ref labels[slot];
            if (label.TextCapacity < text.Length)
                label.Text = (char*)NativeMemory.Realloc(label.Text, (nuint)(label.TextCapacity = Math.Max(text.Length, 16)) * sizeof(char));
            text.CopyTo(new Span<char>(label.Text, label.TextLength = text.Length));
            (label.State, label.Hash) = (LiveLabel.Use.Cached, hash);
            Link(slot);
        }
        Show(slot, scaleStep);
        return slot;
    }

    /// <summary>A string that is only measured is not kept.</summary>
    public Box Measure(in StyleKey key, ReadOnlySpan<char> text, in TextLayout layout)
    {
        // A loading screen may measure in many styles before it draws a frame.
        if (styles.Count > 2 * stylesKept + 256) RemoveUnusedStyles();
        StyleId style = styles.Get(key);
        int slot = Look(HashOf(style, text), style, text, layout, null);
        if (slot != None) return labels[slot].Frame;
        if (measured == None) measured = Take();
        Describe(measured, key, text, layout);
        return labels[measured].Frame;
    }

    /// <summary>A label that stays until it is released.</summary>
    public int Take()
    {
        int slot = firstFree;
        if (slot != None)
        {
            firstFree = labels[slot].Next;
        }
        else
        {
            if (count == labels.Length) Grow();
            slot = count++;
        }
        ref LiveLabel label = ref labels[slot];
        if (label.Id == default)
        {
            (label.Id, label.Style, label.Layout, label.TagsHash, label.ScaleStep) = (batch.Add("", default), default, default, 0, 0);
            batch.SetVisible(label.Id, label.IsVisible = false);
        }
        label.State = LiveLabel.Use.Retained;
        return slot;
    }

    /// <summary>The engine's label is removed too, with its animations.</summary>
    public void Release(int slot)
    {
        batch.Remove(labels[slot].Id);
        labels[slot].Id = default;
        Recycle(slot);
    }

    public void Describe(int slot, in StyleKey key, ReadOnlySpan<char> text, in TextLayout layout)
    {
        ref LiveLabel label = ref labels[slot];
        StyleId style = styles.Get(key);
        long tagsHash = layout.Markup ? key.Font.Tags.HashOfNamedBy(text) : 0;
        LabelKeys keys = KeysOf(layout);
        bool isBent = layout.Curvature != 0 || keys.Straight is not null;
        HasChanged = true;
        if (isBent || label.Layout != layout || label.TagsHash != tagsHash)
        {
            // A bent text is measured straight.
            TextLayout straight = layout with { Curvature = 0 };
            batch.SetLabel(label.Id, json.OfLayout(straight, keys.Straight ?? keys, key.Font.Tags, text), style);
            (label.Layout, label.TagsHash) = (straight, tagsHash);
        }
        else if (label.Style != style)
        {
            batch.SetStyle(label.Id, style);
        }
        label.Style = style;
        batch.SetText(label.Id, text);
        label.Frame = FrameOf(batch.Measure(label.Id), key, layout, keys);
        if (!isBent) return;
        batch.SetLabel(label.Id, json.OfLayout(layout, keys, key.Font.Tags, text), style);
        label.Layout = layout;
        batch.SetText(label.Id, text);
    }

    /// <summary>Has the engine make the label's quads.</summary>
    public void Show(int slot, int scaleStep)
    {
        ref LiveLabel label = ref labels[slot];
        // A retained label may be drawn at several sizes in one frame.
        if (label.IsVisible && label.LastFrame == frame) scaleStep = Math.Max(scaleStep, label.ScaleStep);
        label.LastFrame = frame;
        if (label.IsVisible && label.ScaleStep == scaleStep) return;
        if (label.ScaleStep != scaleStep) batch.SetTransform(label.Id, default, MathF.Pow(2, scaleStep / 2f));
        batch.SetVisible(label.Id, true);
        (label.IsVisible, label.ScaleStep, HasChanged) = (true, scaleStep, true);
    }

    /// <summary>Returns whether any label was hidden.</summary>
    public bool StartFrame()
    {
        ++frame;
        bool hasHidden = HideOlderThan(KeptFrames);
        if (frame == trimFrame) Trim();
        // Removing a style visits every label, so a few unused styles are tolerated.
        if (styles.Count > 48) RemoveUnusedStyles();
        return hasHidden;
    }

    /// <summary>Hides the labels that were last drawn more than so many frames ago, and frees those that are only cached. Returns whether there were any.</summary>
    public bool HideOlderThan(int frames)
    {
        bool hasHidden = false;
        for (int slot = 0; slot < count; ++slot)
        {
            ref LiveLabel label = ref labels[slot];
            if (!label.IsVisible || frame - label.LastFrame <= frames) continue;
            batch.SetVisible(label.Id, label.IsVisible = false);
            hasHidden = true;
            if (label.State != LiveLabel.Use.Cached) continue;
            Unlink(slot);
            Recycle(slot);
        }
        return hasHidden;
    }

    /// <summary>Frees a font that has been disposed: now, or else once its strings have left the cache.</summary>
    public void TrimSoon()
    {
        Trim();
        trimFrame = frame + KeptFrames + 1;
    }

    /// <summary>Releases everything that no label in use needs.</summary>
    private void Trim()
    {
        if (measured != None) Release(measured);
        measured = None;
        for (int slot = 0; slot < count; ++slot)
        {
            ref LiveLabel label = ref labels[slot];
            if (label.State != LiveLabel.Use.Free || label.Id == default) continue;
            batch.Remove(label.Id);
            label.Id = default;
        }
        RemoveUnusedStyles();
        HasChanged = true;
    }

    public void Dispose()
    {
        FreeTexts();
        GC.SuppressFinalize(this);
    }

    private static int HashOf(StyleId style, ReadOnlySpan<char> text) => string.GetHashCode(text) ^ (int)(style.Value * 0x9E3779B1);

    /// <summary>As for a baked atlas, but a side that a box gives is the box's.</summary>
    private static Box FrameOf(LabelMetrics metrics, in StyleKey key, in TextLayout layout, LabelKeys keys)
    {
        var least = new Vector2(metrics.Left, metrics.Top);
        Vector2 most = least + new Vector2(metrics.Width, metrics.Height);
        if (keys.HasOwnPlace) return new(default, most);
        float width = layout.FiniteWidth / key.Size;
        if (!keys.IsVertical) most.Y += (key.LineHeight > 0 ? key.LineHeight : key.Font.LineHeight) - key.Font.Height;
        if (layout.Height > 0) (least.Y, most.Y) = (0, layout.Height / key.Size);
        if (width > 0 && layout.HasBox)
            (least.X, most.X) = (0, layout is { Align: TextAlign.Left, Overflow: TextOverflow.Visible, Height: 0 } ? most.X : width);
        else if (width > metrics.Width && layout.Align != TextAlign.Left && !keys.IsVertical)
            (least.X, most.X) = (-layout.Share * width, (1 - layout.Share) * width);
        return new(least, most);
    }

    private int Look(int hash, StyleId style, ReadOnlySpan<char> text, in TextLayout layout, int? scaleStep)
    {
        int slot = buckets[hash & (buckets.Length - 1)];
        for (; slot != None; slot = labels[slot].Next)
        {
            ref LiveLabel label = ref labels[slot];
            if (label.Hash == hash && label.Style == style && label.ScaleStep == (scaleStep ?? label.ScaleStep)
                && text.SequenceEqual(new ReadOnlySpan<char>(label.Text, label.TextLength)) && label.Layout == layout)
                break;
        }
        return slot;
    }

    private LabelKeys KeysOf(in TextLayout layout)
    {
        if (layout.Json is null) return LabelKeys.None;
        if (keysBySource.TryGetValue(layout.Json, out LabelKeys? keys)) return keys;
        if (keysBySource.Count > 256) keysBySource.Clear();
        return keysBySource[layout.Json] = LabelKeys.Parse(layout.Json);
    }

    private void RemoveUnusedStyles()
    {
        for (int slot = 0; slot < count; ++slot)
        {
            if (labels[slot].State != LiveLabel.Use.Free) styles.Keep(labels[slot].Style);
        }
        styles.RemoveUnused();
        stylesKept = styles.Count;
    }

    private void Recycle(int slot) => (labels[slot].State, labels[slot].IsVisible, labels[slot].Next, firstFree) = (LiveLabel.Use.Free, false, firstFree, slot);

    private void Link(int slot)
    {
        ref int first = ref buckets[labels[slot].Hash & (buckets.Length - 1)];
        (labels[slot].Next, first) = (first, slot);
    }

    private void Unlink(int slot)
    {
        ref int next = ref buckets[labels[slot].Hash & (buckets.Length - 1)];
        while (next != slot) next = ref labels[next].Next;
        next = labels[slot].Next;
    }

    private void Grow()
    {
        Array.Resize(ref labels, 2 * count);
        Array.Fill(buckets = new int[4 * count], None);
        for (int slot = 0; slot < count; ++slot)
        {
            if (labels[slot].State == LiveLabel.Use.Cached) Link(slot);
        }
    }

    private void FreeTexts()
    {
        for (; count > 0; --count) NativeMemory.Free(labels[count - 1].Text);
    }
}
