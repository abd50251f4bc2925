using System.Numerics;

namespace Isoglyph.Engine;

/// <summary>The handle of a label in a batch.</summary>
public readonly record struct LabelId(ulong Value);

/// <summary>The handle of a style that a batch's labels share. The default is no style.</summary>
public readonly record struct StyleId(ulong Value);

/// <summary>Which point of the first baseline a label's position is.</summary>
public enum LabelAlign
{
    /// <summary>Each line's left end.</summary>
    Left,
    /// <summary>Each line's middle.</summary>
    Center,
    /// <summary>Each line's right end.</summary>
    Right,
    /// <summary>The end at which each paragraph starts.</summary>
    Start,
    /// <summary>The end at which each paragraph ends.</summary>
    End,
    /// <summary>As Start, but each wrapped line is widened to the full width.</summary>
    Justify,
}

/// <summary>How a label is turned in a 3D world.</summary>
public enum LabelFacing
{
    /// <summary>The label lies in the plane of its axes.</summary>
    Fixed,
    /// <summary>The label faces the camera, and looks smaller when it is further away.</summary>
    Camera,
    /// <summary>The label faces the camera, and its scale is in pixels of the viewport at any distance.</summary>
    Screen,
}

/// <summary>Labels of a lower z-index always come first. Among equals, older labels come first.</summary>
public enum DrawOrder
{
    /// <summary>All the effects, and then all the letters, so that no label's halo covers another's letters.</summary>
    EffectsFirst,
    /// <summary>Each label with its effects, over the labels before it.</summary>
    Painter,
    /// <summary>Like Painter, but labels of equal z-index are ordered by their depth.</summary>
    FarToNear,
    /// <summary>The list has no passes, for when you draw with <see cref="LabelBatch.GetPassOf"/>.</summary>
    None,
}

/// <summary>The language of <see cref="LabelBatch.GetShaders"/>.</summary>
public enum GlslVersion
{
    /// <summary>GLSL 3.30.</summary>
    Core330,
    /// <summary>GLSL ES 3.00.</summary>
    Es300,
    /// <summary>GLSL 4.50 for Vulkan.</summary>
    Vulkan450,
}

/// <summary>How a batch is set up.</summary>
public readonly record struct BatchOptions
{
    /// <summary>The most pages that the atlas may have. A page takes 4 MB once it is used. 0 means 8 pages.</summary>
    public int AtlasPages { get; init; }
    /// <summary>Makes new glyphs on other threads. They then arrive a frame or more later.</summary>
    public bool UsesThreads { get; init; }
    /// <summary>Gives each label one layer of quads, for a shader that is built on shaders/one_pass.glsl.</summary>
    public bool OnePass { get; init; }
    /// <summary>
    /// Gets each distinct warning once, and the reason why any label is skipped. The callback must not use the batch or
    /// throw.
    /// </summary>
    public Action<string>? OnWarning { get; init; }
}

/// <summary>The camera and the time of one frame. The sizes are the viewport's, in pixels.</summary>
public readonly record struct BatchFrame(float Width, float Height)
{
    /// <summary>
    /// The matrix from the world to clip space. If null, the world is the viewport's pixels, with y down.
    /// </summary>
    public Matrix4x4? Matrix { get; init; }
    /// <summary>Set it if y = -1 is the top of the picture, as in Vulkan.</summary>
    public bool ClipYIsDown { get; init; }
    /// <inheritdoc cref="DrawOrder"/>
    public DrawOrder Order { get; init; }
    /// <summary>For animations, and for styles with noise.</summary>
    public double TimeSeconds { get; init; }
    /// <summary>
    /// The time that the frame may spend on new glyphs. 0 means one millisecond, and infinity sets no limit.
    /// </summary>
    public double BudgetSeconds { get; init; }
}

/// <summary>The box round a label's lines, and their first and last baseline. Lengths are in em from the label's position, with y down.</summary>
public readonly record struct LabelMetrics(float Left, float Top, float Width, float Height, float FirstBaseline, float LastBaseline, int LineCount);
