using System.Numerics;
using System.Runtime.InteropServices;
using System.Text;
using static Isoglyph.Engine.Native;

namespace Isoglyph.Engine;

/// <summary>
/// Keeps labels, and turns them into a draw list in each frame. docs/game-loop.md describes it. Use it from one thread at a time.
/// A mistake throws an <see cref="IsoglyphException"/>, and so does a handle that has been removed.
/// </summary>
public sealed unsafe class LabelBatch : IDisposable
{
    private nint handle;
    private GCHandle onWarning;
    private Native.List* list;
    private byte[] utf8 = new byte[1024];
    private Pose[] nativePoses = [];

    /// <summary>The host has the fonts that the batch's styles name.</summary>
    public LabelBatch(Host host, BatchOptions options = default)
    {
        var own = new Native.BatchOptions
        {
            StructSize = (nuint)sizeof(Native.BatchOptions),
            Host = host.Handle,
            AtlasPages = options.AtlasPages,
            UseExecutor = options.UsesThreads ? 1 : 0,
            OnePass = options.OnePass ? 1 : 0,
        };
        if (options.OnWarning is not null)
        {
            onWarning = GCHandle.Alloc(options.OnWarning);
            own.OnWarning = &Warn;
            own.User = GCHandle.ToIntPtr(onWarning);
        }
        handle = isoglyph_batch_create(&own);
        GC.KeepAlive(host);
        if (handle == 0) throw new ArgumentOutOfRangeException(nameof(options), "An atlas has from 1 to 128 pages.");
    }

    /// <summary>Frees the batch, as <see cref="Dispose"/> does.</summary>
    ~LabelBatch() => Free();

    /// <summary>The shaders are numbered from 0 up to this.</summary>
    public static int ShaderCount => isoglyph_batch_shader_count();

    /// <summary>The list of the last <see cref="Update"/>.</summary>
    public BatchList List => list is not null ? new(list) : throw new InvalidOperationException("There is no list; call Update first.");

    private nint Handle => handle != 0 ? handle : throw new ObjectDisposedException(nameof(LabelBatch));

    /// <summary>
    /// Adds a style, and opens its fonts. The source is a preset's name, a resource's name, or a style as JSON.
    /// </summary>
    public StyleId AddStyle(ReadOnlySpan<char> source)
    {
        StyleId style;
        fixed (byte* bytes = Encode(source)) Check(isoglyph_batch_add_style(Handle, bytes, &style));
        return style;
    }

    /// <summary>Changes every label that has this style.</summary>
    public void ReplaceStyle(StyleId style, ReadOnlySpan<char> source)
    {
        fixed (byte* bytes = Encode(source)) Check(isoglyph_batch_replace_style(Handle, style, bytes));
    }

    /// <summary>Labels that have the style keep their look.</summary>
    public void RemoveStyle(StyleId style) => Check(isoglyph_batch_remove_style(Handle, style));

    /// <summary>
    /// Makes the glyphs of a text now, as on a loading screen. The scale is the approximate number of screen pixels per
    /// label pixel.
    /// </summary>
    public void Warm(ReadOnlySpan<char> text, StyleId style, float scale = 1)
    {
        fixed (byte* bytes = Encode(text)) Check(isoglyph_batch_warm(Handle, bytes, style, scale));
    }

    /// <summary>A label of plain text, at the world's origin.</summary>
    public LabelId Add(ReadOnlySpan<char> text, StyleId style, LabelAlign align = LabelAlign.Left)
    {
        LabelId label;
        fixed (byte* bytes = Encode("")) Check(isoglyph_batch_add(Handle, bytes, style, (int)align, &label));
        SetText(label, text);
        return label;
    }

    /// <summary>
    /// Replaces a label with JSON as a scene file has it. Use this for wrapping, rich text and bends. A style that is
    /// given replaces the style in the JSON.
    /// </summary>
    public void SetLabel(LabelId label, ReadOnlySpan<char> json, StyleId style = default)
    {
        fixed (byte* bytes = Encode(json)) Check(isoglyph_batch_set_label(Handle, label, bytes, style));
    }

    /// <summary>Takes the label out of the batch.</summary>
    public void Remove(LabelId label) => Check(isoglyph_batch_remove(Handle, label));

    /// <summary>Replaces the label's text, and drops its spans. Markup stays on.</summary>
    public void SetText(LabelId label, ReadOnlySpan<char> text)
    {
        ReadOnlySpan<byte> encoded = Encode(text);
        fixed (byte* bytes = encoded) Make(new() { Label = label, Fields = Fields.Text, Text = bytes, TextSize = (nuint)encoded.Length - 1 });
    }

    /// <summary>Resizes the label's box, or gives it one. Its text is wrapped again, but not shaped again.</summary>
    public void SetBoxSize(LabelId label, Vector2 size) => Check(isoglyph_batch_set_box_size(Handle, label, size.X, size.Y));

    /// <summary>Gives the label another shared style.</summary>
    public void SetStyle(LabelId label, StyleId style) => Make(new() { Label = label, Fields = Fields.Style, Style = style });

    /// <summary>The scale is the length in the world of one of the label's pixels, and the degrees are clockwise in its own plane.</summary>
    public void SetTransform(LabelId label, Vector3 position, float scale = 1, float degrees = 0) =>
        Make(new() { Label = label, Fields = Fields.Position | Fields.Scale | Fields.Rotation, Position = position, Scale = scale, Rotation = degrees });

    /// <summary>The directions of the label's x and y in the world. In a world whose y is up, an upright sign's down is -y.</summary>
    public void SetAxes(LabelId label, Vector3 right, Vector3 down, LabelFacing facing = LabelFacing.Fixed) =>
        Make(new() { Label = label, Fields = Fields.Axes | Fields.Facing, Right = right, Down = down, Facing = (int)facing });

    /// <summary>Multiplies all of the label's colours. Its alpha is straight, and fades the label as a whole.</summary>
    public void SetTint(LabelId label, Vector4 tint) => Make(new() { Label = label, Fields = Fields.Tint, Tint = tint });

    /// <summary>A label that is hidden costs nothing in a frame.</summary>
    public void SetVisible(LabelId label, bool isVisible) => Make(new() { Label = label, Fields = Fields.Visible, Visible = isVisible ? 1 : 0 });

    /// <summary>The label is drawn over all labels of a lower index.</summary>
    public void SetZIndex(LabelId label, int zIndex) => Make(new() { Label = label, Fields = Fields.ZIndex, ZIndex = zIndex });

    /// <summary>Left, top, right and bottom, in the world or else in the label's own pixels. Null clips nothing.</summary>
    public void SetClip(LabelId label, Vector4? sides, bool movesWithLabel = false) =>
        Make(new() { Label = label, Fields = Fields.Clip, Clip = sides ?? default, ClipSpace = sides is null ? 0 : movesWithLabel ? 2 : 1 });

    /// <summary>Shows only this many clusters, in reading order. Infinity shows all.</summary>
    public void SetReveal(LabelId label, float clusters) => Make(new() { Label = label, Fields = Fields.Reveal, Reveal = clusters });

    /// <summary>One pose for each cluster, in reading order. Clusters past the end stay at rest.</summary>
    public void SetPoses(LabelId label, ReadOnlySpan<ClusterPose> poses)
    {
        if (nativePoses.Length < poses.Length) nativePoses = new Pose[2 * poses.Length];
        for (int i = 0; i < poses.Length; ++i)
        {
            ClusterPose pose = poses[i];
            nativePoses[i] = new(pose.Offset, pose.Scale, pose.Degrees, pose.Opacity, pose.Fill is null ? 0 : 1, pose.Fill ?? default);
        }
        fixed (Pose* first = nativePoses) Check(isoglyph_batch_set_poses(Handle, label, first, poses.Length, sizeof(Pose)));
    }

    /// <summary>Animations add to each other, and to the poses. They follow the frame's time.</summary>
    public void SetAnimations(LabelId label, ReadOnlySpan<LetterAnimation> animations)
    {
        fixed (LetterAnimation* first = animations) Check(isoglyph_batch_set_animations(Handle, label, first, animations.Length, sizeof(LetterAnimation)));
    }

    /// <summary>Lays the label out now.</summary>
    public LabelMetrics Measure(LabelId label)
    {
        Layout layout;
        Check(isoglyph_batch_lay_out(Handle, label, &layout));
        int lines = (int)layout.LineCount;
        (double first, double last) = lines > 0 ? (layout.Lines[0].Baseline, layout.Lines[lines - 1].Baseline) : default;
        GC.KeepAlive(this);
        return new((float)layout.Left, (float)-layout.Top, (float)layout.Width, (float)layout.Height, (float)-first, (float)-last, lines);
    }

    /// <summary>The number of grapheme clusters, which reveals and poses count.</summary>
    public int CountClusters(LabelId label)
    {
        nint count;
        Check(isoglyph_batch_cluster_count(Handle, label, nuint.MaxValue, &count));
        return (int)count;
    }

    /// <summary>For carets and links. Its points count from <paramref name="origin"/>, in the label's pixels.</summary>
    public TextGeometry GetTextGeometry(LabelId label, Vector2 origin = default)
    {
        nint geometry;
        Check(isoglyph_batch_get_text_geometry(Handle, label, &geometry));
        return new(geometry, origin);
    }

    /// <summary>Brings the list up to date.</summary>
    public BatchList Update(in BatchFrame frame)
    {
        Matrix4x4 matrix = frame.Matrix ?? default;
        var own = new Frame
        {
            StructSize = (nuint)sizeof(Frame),
            Matrix = frame.Matrix is null ? null : &matrix,
            Width = frame.Width,
            Height = frame.Height,
            ClipYIsDown = frame.ClipYIsDown ? 1 : 0,
            Order = (int)frame.Order,
            TimeSeconds = frame.TimeSeconds,
            BudgetSeconds = frame.BudgetSeconds,
        };
        Native.List* updated = list = null;
        Check(isoglyph_batch_update(Handle, &own, &updated));
        return new(list = updated);
    }

    /// <summary>
    /// Returns a pass that draws one label alone, from the textures of the last list. The pass is valid until the next
    /// call of this method.
    /// </summary>
    public BatchPass GetPassOf(LabelId label)
    {
        Pass* pass;
        Check(isoglyph_batch_get_label_pass(Handle, label, &pass));
        return new(pass);
    }

    /// <summary>Blends the last list over RGBA bytes with straight alpha and the top row first.</summary>
    public void DrawOnCpu(Span<byte> pixels, int width, int height)
    {
        ArgumentOutOfRangeException.ThrowIfLessThan(pixels.Length, 4L * width * height, nameof(pixels));
        fixed (byte* first = pixels) Check(isoglyph_batch_draw_cpu(Handle, first, width, height, 0));
    }

    /// <summary>The sources of the shaders that a pass names.</summary>
    public (string Vertex, string Fragment) GetShaders(int shader, GlslVersion version)
    {
        byte* vertex, fragment;
        Check(isoglyph_batch_get_shader(Handle, shader, (int)version, &vertex, &fragment));
        (string, string) sources = (ToText(vertex), ToText(fragment));
        GC.KeepAlive(this);
        return sources;
    }

    /// <inheritdoc/>
    public void Dispose()
    {
        Free();
        GC.SuppressFinalize(this);
    }

    [UnmanagedCallersOnly]
    private static void Warn(byte* message, nint user) => ((Action<string>)GCHandle.FromIntPtr(user).Target!)(ToText(message));

    /// <summary>Encodes a text as null-terminated UTF-8. The result is valid until the next call.</summary>
    private ReadOnlySpan<byte> Encode(ReadOnlySpan<char> text)
    {
        if (utf8.Length <= 3L * text.Length) utf8 = new byte[checked(4 * text.Length)];
        int size = Encoding.UTF8.GetBytes(text, utf8);
        utf8[size] = 0;
        return utf8.AsSpan(0, size + 1);
    }

    private void Make(Change change) => Check(isoglyph_batch_change(Handle, &change, 1, sizeof(Change)));

    private void Check(int status)
    {
        if (status != 0) throw new IsoglyphException((ErrorCode)isoglyph_batch_error_code(handle), ToText(isoglyph_batch_error(handle)));
        GC.KeepAlive(this);
    }

    private void Free()
    {
        if (handle != 0) isoglyph_batch_destroy(handle);
        if (onWarning.IsAllocated) onWarning.Free();
        handle = 0;
        list = null;
    }
}
