using System.Numerics;

namespace Isoglyph.Engine;

/// <summary>A rectangle of a texture.</summary>
public readonly record struct TexelRect(int X, int Y, int Width, int Height);

/// <summary>A label that is not drawn, and why.</summary>
public sealed record SkippedLabel(LabelId Label, ErrorCode Code, string Message);

/// <summary>One draw call, with no vertex buffer. docs/graphics-apis.md explains how to draw it.</summary>
public readonly unsafe ref struct BatchPass
{
    private readonly Native.Pass* pass;

    internal BatchPass(Native.Pass* pass) => this.pass = pass;

    /// <summary>The number to give <see cref="LabelBatch.GetShaders"/>.</summary>
    public int Shader => pass->Shader;
    /// <summary>Quad q is the triangles 0 1 2 and 2 1 3 of the vertices from 4 q on.</summary>
    public int QuadCount => pass->QuadCount;
    /// <summary>The shaders' one block of uniforms, as eight vec4.</summary>
    public ReadOnlySpan<float> Uniforms => new(pass->Uniforms, 32);
    /// <summary>The features of shaders/core.glsl that its quads use, for a renderer with shaders of its own.</summary>
    public int Features => pass->Features;
}

/// <summary>
/// One frame of a batch: two textures and a few draw calls. The list is valid until the batch's next Update or Warm,
/// and only while you keep a reference to the batch.
/// </summary>
public readonly unsafe ref struct BatchList
{
    private readonly Native.List* list;

    internal BatchList(Native.List* list) => this.list = list;

    /// <summary>The number of draw calls.</summary>
    public int PassCount => (int)list->PassCount;
    /// <summary>An RGBA32F texture, not to be filtered. Its height grows, and never shrinks.</summary>
    public ReadOnlySpan<Vector4> Table => new(list->Table, list->TableWidth * list->TableHeight);
    /// <summary>In texels.</summary>
    public int TableWidth => list->TableWidth;
    /// <summary>The rows that are in use of an RGBA8 texture, to be filtered linearly.</summary>
    public ReadOnlySpan<byte> Atlas => new(list->Atlas, 4 * list->AtlasWidth * list->AtlasRowsUsed);
    /// <summary>The atlas's width in texels, which never changes.</summary>
    public int AtlasWidth => list->AtlasWidth;
    /// <summary>The height of the whole texture in texels, which never changes.</summary>
    public int AtlasHeight => list->AtlasHeight;
    /// <summary>
    /// Identifies the contents of both textures. If the last list that you uploaded had this revision, upload nothing.
    /// </summary>
    public ulong Revision => list->Revision;
    /// <summary>If the last list that you uploaded had this revision, upload only the dirty rectangles. Otherwise upload all.</summary>
    public ulong DirtySince => list->DirtySince;
    /// <inheritdoc cref="DirtySince"/>
    public ReadOnlySpan<TexelRect> DirtyTable => new(list->DirtyTable, (int)list->DirtyTableCount);
    /// <inheritdoc cref="DirtySince"/>
    public ReadOnlySpan<TexelRect> DirtyAtlas => new(list->DirtyAtlas, (int)list->DirtyAtlasCount);
    /// <summary>How many labels still wait for glyphs.</summary>
    public int Waiting => list->Waiting;
    /// <summary>How many labels cannot be drawn, because they have a mistake or the atlas is full.</summary>
    public int SkippedCount => (int)list->SkippedCount;

    /// <summary>Returns a skipped label. The index counts from 0.</summary>
    public SkippedLabel GetSkipped(int index)
    {
        ArgumentOutOfRangeException.ThrowIfGreaterThanOrEqual((uint)index, (uint)SkippedCount, nameof(index));
        return new(list->Skipped[index].Label, list->Skipped[index].Code, Native.ToText(list->Skipped[index].Message));
    }

    /// <summary>Returns a pass. The index counts from 0, in the order of drawing.</summary>
    public BatchPass GetPass(int index)
    {
        ArgumentOutOfRangeException.ThrowIfGreaterThanOrEqual((uint)index, (uint)PassCount, nameof(index));
        return new(list->Passes[index]);
    }
}
