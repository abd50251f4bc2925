using System.Numerics;
using System.Runtime.InteropServices;

namespace Isoglyph.Engine;

/// <summary>Moves and paints one grapheme cluster: a letter with its marks, a space, or a line end. The default is at rest.</summary>
public readonly record struct ClusterPose
{
    private readonly float? scale, opacity;

    /// <summary>In em, with y down.</summary>
    public Vector2 Offset { get; init; }
    /// <summary>The scale and the rotation are about the middle of the cluster, 0.3 em above the baseline.</summary>
    public float Scale { get => scale ?? 1; init => scale = value == 1 ? null : value; }
    /// <summary>Clockwise.</summary>
    public float Degrees { get; init; }
    /// <summary>Applies to the cluster's outlines and effects too.</summary>
    public float Opacity { get => opacity ?? 1; init => opacity = value == 1 ? null : value; }
    /// <summary>Replaces the style's fill. The colour is sRGB with straight alpha, from 0 to 1.</summary>
    public Vector4? Fill { get; init; }
}

/// <summary>A ready-made animation of a label's clusters. Speeds are in times a second, and lengths count clusters.</summary>
[StructLayout(LayoutKind.Sequential)]
public readonly record struct LetterAnimation
{
    private readonly int kind;
    private readonly float amount, speed, length;

    private LetterAnimation(int kind, float amount, float speed, float length) => (this.kind, this.amount, this.speed, this.length) = (kind, amount, speed, length);

    /// <summary>The first cluster that the animation applies to.</summary>
    public int FirstCluster { get; init; }
    /// <summary>By default, all the clusters from the first one on.</summary>
    public int ClusterCount { get; init; } = int.MaxValue;

    /// <summary>Letters rise and fall.</summary>
    public static LetterAnimation Wave(float heightEm = 0.1f, float speed = 1, float length = 8) => new(0, heightEm, speed, length);
    /// <summary>Letters jump about at random.</summary>
    public static LetterAnimation Shake(float distanceEm = 0.04f, float speed = 20) => new(1, distanceEm, speed, 1);
    /// <summary>
    /// Each letter fades in and rises while the label's reveal advances by <paramref name="length"/>. So let the reveal
    /// run that far past the text's end.
    /// </summary>
    public static LetterAnimation Fade(float length = 4, float riseEm = 0) => new(2, riseEm, 0, length);
    /// <summary>Letters go round in circles.</summary>
    public static LetterAnimation Tornado(float radiusEm = 0.1f, float speed = 1, float length = 8) => new(3, radiusEm, speed, length);
    /// <summary>Letters lose this share of their opacity, and regain it.</summary>
    public static LetterAnimation Pulse(float depth = 0.75f, float speed = 1) => new(4, depth, speed, 1);
    /// <summary>Hues run along the text, in place of its fill.</summary>
    public static LetterAnimation Rainbow(float saturation = 0.8f, float speed = 1, float length = 8) => new(5, saturation, speed, length);
    /// <summary>After the first clusters, the text trails off.</summary>
    public static LetterAnimation FadeOut(float start = 0, float length = 10) => new(6, start, 0, length);
}
