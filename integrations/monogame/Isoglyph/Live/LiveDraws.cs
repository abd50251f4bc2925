using System.Numerics;
using System.Runtime.InteropServices;
using Isoglyph.Engine;
using Microsoft.Xna.Framework.Graphics;
using Color = Microsoft.Xna.Framework.Color;
using Matrix = Microsoft.Xna.Framework.Matrix;

namespace Isoglyph;

/// <summary>The labels of a TextBatch that come from font files, and have not been drawn yet.</summary>
internal sealed class LiveDraws
{
    /// <summary>The limit of 16-bit indices, which are all that the Reach profile allows.</summary>
    private const int MostQuads = 16383;

    private static readonly short[] Indices = [.. Enumerable.Range(0, MostQuads).SelectMany(quad => ((int[])[0, 1, 2, 2, 1, 3]).Select(i => (short)(4 * quad + i)))];

    private readonly List<Entry> entries = new(256);
    private Corner[] corners = new Corner[4096];
    private LiveEngine? engine;

    /// <summary>The size on the screen of one unit of the batch's world, at a place.</summary>
    public static float PixelsInUnit(in Matrix toClip, Viewport viewport, Microsoft.Xna.Framework.Vector2 at, float depth)
    {
        float w = at.X * toClip.M14 + at.Y * toClip.M24 + depth * toClip.M34 + toClip.M44;
        var half = new Vector2(viewport.Width, viewport.Height) / (2 * w);
        return MathF.Sqrt(Math.Max((new Vector2(toClip.M11, toClip.M12) * half).LengthSquared(), (new Vector2(toClip.M21, toClip.M22) * half).LengthSquared()));
    }

    public bool IsEmpty => entries.Count == 0;

    /// <summary><paramref name="toWorld"/> starts from the label's em.</summary>
    public void Add(LiveEngine from, int slot, in Matrix3x2 toWorld, float depth, Color color)
    {
        engine = from;
        entries.Add(new(slot, from.Labels[slot].Id, toWorld, depth, color));
    }

    public void Clear() => entries.Clear();

    /// <summary>The device's states must already be set. If <paramref name="time"/> is null, the engine keeps its own time.</summary>
    public void Draw(in Matrix transform, TimeSpan? time)
    {
        lock (engine!)
        {
            if (engine.IsDisposed) return;
            engine.WantedSeconds = time?.TotalSeconds ?? engine.WantedSeconds;
            engine.Update();
            engine.Effects.Styled.Transform.SetValue(transform);
            (int quads, int features) = (0, 0);
            foreach (ref readonly Entry entry in CollectionsMarshal.AsSpan(entries))
            {
                // A retained label may have been disposed since it was drawn.
                if (engine.Labels[entry.Slot].Id != entry.Label) continue;
                Pieces pieces = engine.PiecesOf(entry.Label);
                for (int done = 0, count; done < pieces.Count; done += count, quads += count)
                {
                    if (quads == MostQuads)
                    {
                        Send(quads, features);
                        (quads, features) = (0, 0);
                    }
                    count = Math.Min(pieces.Count - done, MostQuads - quads);
                    while (corners.Length < 4 * (quads + count)) Array.Resize(ref corners, 2 * corners.Length);
                    Write(entry, pieces.First + 3 * done, engine.Table, corners.AsSpan(4 * quads, 4 * count));
                    features |= pieces.Features;
                }
            }
            if (quads > 0) Send(quads, features);
        }
    }

    /// <summary>
    /// Does the work of the engine's vertex shader, since a vertex shader cannot read the table here.
    /// </summary>
    private static void Write(in Entry entry, int cell, ReadOnlySpan<Vector4> table, Span<Corner> corners)
    {
        (Vector2 across, Vector2 down, Vector2 start) = (new(entry.ToWorld.M11, entry.ToWorld.M12), new(entry.ToWorld.M21, entry.ToWorld.M22), entry.ToWorld.Translation);
        for (int i = 0; i + 3 < corners.Length; i += 4, cell += 3)
        {
            Vector4 box = table[cell];
            (Vector2 left, Vector2 right, Vector2 top, Vector2 bottom) = (start + across * box.X, start + across * box.Z, down * box.Y, down * box.W);
            (float column, float row) = (cell & 2047, cell >> 11);
            corners[i] = new(left + top, entry.Depth, entry.Color, new(box.X, box.Y, column, row));
            corners[i + 1] = new(right + top, entry.Depth, entry.Color, new(box.Z, box.Y, column, row));
            corners[i + 2] = new(left + bottom, entry.Depth, entry.Color, new(box.X, box.W, column, row));
            corners[i + 3] = new(right + bottom, entry.Depth, entry.Color, new(box.Z, box.W, column, row));
        }
    }

    private void Send(int quads, int features)
    {
        LiveEffects.TextEffect effect = engine!.Effects.Styled;
        effect.Choose(features);
        effect.CurrentTechnique.Passes[0].Apply();
        engine.Device.DrawUserIndexedPrimitives(PrimitiveType.TriangleList, corners, 0, 4 * quads, Indices, 0, 2 * quads, Corner.Declaration);
    }

    private readonly record struct Entry(int Slot, LabelId Label, Matrix3x2 ToWorld, float Depth, Color Color);

    [StructLayout(LayoutKind.Sequential, Pack = 1)]
    private readonly record struct Corner(Vector2 Position, float Depth, Color Color, Vector4 Place)
    {
        public static readonly VertexDeclaration Declaration = new(
            new VertexElement(0, VertexElementFormat.Vector3, VertexElementUsage.Position, 0),
            new VertexElement(12, VertexElementFormat.Color, VertexElementUsage.Color, 0),
            new VertexElement(16, VertexElementFormat.Vector4, VertexElementUsage.TextureCoordinate, 0));
    }
}
