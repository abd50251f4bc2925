using System.Numerics;
using System.Runtime.CompilerServices;
using System.Runtime.InteropServices;

[assembly: DisableRuntimeMarshalling]

// The library fills in these structs, or reads them.
#pragma warning disable CS0649

namespace Isoglyph.Engine;

/// <summary>The C interface, as include/isoglyph declares it. Nothing is marshalled, so no call makes garbage.</summary>
internal static unsafe class Native
{
    public const string Name = "isoglyph";

    public struct Bytes
    {
        public void* Data;
        public nuint Size;
        public delegate* unmanaged<void*, void> Release;
        public void* User;
    }

    public struct HostOptions
    {
        public nuint StructSize;
        public nint User;
        public int NoSystem;
        public nint ReadResource, FallbackFont, Submit;
        public int Threads;
        public nint WordBreaks;
    }

    public struct BatchOptions
    {
        public nuint StructSize;
        public nint Host;
        public int AtlasPages, UseExecutor;
        public delegate* unmanaged<byte*, nint, void> OnWarning;
        public nint User;
        public int OnePass;
    }

    [Flags]
    public enum Fields : uint
    {
        Position = 0x1, Scale = 0x2, Rotation = 0x4, Axes = 0x8, Opacity = 0x10, Tint = 0x20, Visible = 0x40, Facing = 0x80,
        ZIndex = 0x100, Clip = 0x200, Reveal = 0x400, Style = 0x800, Text = 0x1000,
    }

    public struct Change
    {
        public LabelId Label;
        public Fields Fields;
        public Vector3 Position;
        public float Scale, Rotation, Opacity;
        public Vector3 Right, Down;
        public Vector4 Tint;
        public int Visible, Facing, ZIndex;
        public Vector4 Clip;
        public int ClipSpace;
        public float Reveal;
        public StyleId Style;
        public byte* Text;
        public nuint TextSize;
    }

    public struct Line
    {
        public double Left, Baseline, Width;
    }

    public struct Layout
    {
        public nint Glyphs, GlyphCount;
        public Line* Lines;
        public nint LineCount, Fonts, FontCount, Missing, MissingCount;
        public double Left, Top, Width, Height;
    }

    public struct Frame
    {
        public nuint StructSize;
        public Matrix4x4* Matrix;
        public float Width, Height;
        public int ClipYIsDown, Order;
        public double TimeSeconds, BudgetSeconds;
    }

    public struct Pass
    {
        public int Shader, QuadCount;
        public fixed float Uniforms[32];
        public int MapFeatures, WithoutCount;
        public nint Without;
        public int Features;
    }

    public struct List
    {
        public Pass** Passes;
        public nint PassCount;
        public Vector4* Table;
        public int TableWidth, TableHeight;
        public byte* Atlas;
        public int AtlasWidth, AtlasHeight, AtlasRowsUsed, Waiting;
        public ulong Revision, DirtySince, Batch;
        public TexelRect* DirtyTable;
        public nint DirtyTableCount;
        public TexelRect* DirtyAtlas;
        public nint DirtyAtlasCount;
        public Skipped* Skipped;
        public nint SkippedCount;
    }

    public readonly record struct Pose(Vector2 Offset, float Scale, float Degrees, float Opacity, int HasFill, Vector4 Fill);

    public struct Skipped
    {
        public LabelId Label;
        public ErrorCode Code;
        public byte* Message;
    }

    public struct Point
    {
        public double X, Y;
    }

    public struct Quad
    {
        public Point TopLeft, TopRight, BottomRight, BottomLeft;
    }

    public struct Link
    {
        public byte* Target;
        public nuint Begin, End;
    }

    public struct Icon
    {
        public byte* Name;
        public nuint Byte;
        public Quad Quad;
    }

    public struct Contents
    {
        public byte* Text;
        public nint TextSize;
        public Link* Links;
        public nint LinkCount;
        public Icon* Icons;
        public nint IconCount;
        public double Scale;
        public int Overflows;
    }

    public struct Caret
    {
        public nuint Byte;
        public int IsUpstream;
    }

    public struct CaretShape
    {
        public Point Top, Bottom;
        public nint Line;
        public double Along;
        public int IsRightToLeft;
    }

    [DllImport(Name)] public static extern nint isoglyph_host_create(HostOptions* options);
    [DllImport(Name)] public static extern void isoglyph_host_destroy(nint host);
    [DllImport(Name)] public static extern int isoglyph_host_add(nint host, byte* name, Bytes* bytes);
    [DllImport(Name)] public static extern int isoglyph_host_remove(nint host, byte* name);

    [DllImport(Name)] public static extern nint isoglyph_batch_create(BatchOptions* options);
    [DllImport(Name)] public static extern void isoglyph_batch_destroy(nint batch);
    [DllImport(Name)] public static extern byte* isoglyph_batch_error(nint batch);
    [DllImport(Name)] public static extern int isoglyph_batch_error_code(nint batch);
    [DllImport(Name)] public static extern int isoglyph_batch_add_style(nint batch, byte* source, StyleId* style);
    [DllImport(Name)] public static extern int isoglyph_batch_replace_style(nint batch, StyleId style, byte* source);
    [DllImport(Name)] public static extern int isoglyph_batch_remove_style(nint batch, StyleId style);
    [DllImport(Name)] public static extern int isoglyph_batch_warm(nint batch, byte* text, StyleId style, double scale);
    [DllImport(Name)] public static extern int isoglyph_batch_add(nint batch, byte* text, StyleId style, int align, LabelId* label);
    [DllImport(Name)] public static extern int isoglyph_batch_set_label(nint batch, LabelId label, byte* json, StyleId style);
    [DllImport(Name)] public static extern int isoglyph_batch_set_box_size(nint batch, LabelId label, double width, double height);
    [DllImport(Name)] public static extern int isoglyph_batch_remove(nint batch, LabelId label);
    [DllImport(Name)] public static extern int isoglyph_batch_change(nint batch, Change* changes, nint count, nint itemSize);
    [DllImport(Name)] public static extern int isoglyph_batch_set_poses(nint batch, LabelId label, Pose* poses, nint count, nint itemSize);
    [DllImport(Name)] public static extern int isoglyph_batch_set_animations(nint batch, LabelId label, LetterAnimation* animations, nint count, nint itemSize);
    [DllImport(Name)] public static extern int isoglyph_batch_lay_out(nint batch, LabelId label, Layout* layout);
    [DllImport(Name)] public static extern int isoglyph_batch_cluster_count(nint batch, LabelId label, nuint bytes, nint* count);
    [DllImport(Name)] public static extern int isoglyph_batch_update(nint batch, Frame* frame, List** list);
    [DllImport(Name)] public static extern int isoglyph_batch_get_label_pass(nint batch, LabelId label, Pass** pass);
    [DllImport(Name)] public static extern int isoglyph_batch_draw_cpu(nint batch, byte* pixels, int width, int height, nint strideBytes);
    [DllImport(Name)] public static extern int isoglyph_batch_shader_count();
    [DllImport(Name)] public static extern int isoglyph_batch_get_shader(nint batch, int shader, int glslVersion, byte** vertex, byte** fragment);

    [DllImport(Name)] public static extern int isoglyph_batch_get_text_geometry(nint batch, LabelId label, nint* geometry);
    [DllImport(Name)] public static extern void isoglyph_text_geometry_destroy(nint geometry);
    [DllImport(Name)] public static extern Contents* isoglyph_contents_of(nint geometry);
    [DllImport(Name)] public static extern int isoglyph_caret_at(nint geometry, double x, double y, Caret* caret);
    [DllImport(Name)] public static extern int isoglyph_shape_of_caret(nint geometry, Caret* caret, CaretShape* shape);
    [DllImport(Name)] public static extern int isoglyph_move_caret(nint geometry, Caret* caret, int step, double* goal);
    [DllImport(Name)] public static extern int isoglyph_quads_of(nint geometry, nuint begin, nuint end, Quad* quads, nint capacity, nint* count);
    [DllImport(Name)] public static extern Link* isoglyph_link_at(nint geometry, double x, double y);

    public static string ToText(byte* utf8) => Marshal.PtrToStringUTF8((nint)utf8) ?? "";
}
