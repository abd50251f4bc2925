using System.Collections.Concurrent;
using System.Diagnostics;
using System.Numerics;
using System.Runtime.CompilerServices;
using Isoglyph.Engine;
using Microsoft.Xna.Framework.Graphics;

namespace Isoglyph;

/// <summary>The quads of one label: each is a piece of three cells in the table, the first of which is its box in em.</summary>
internal readonly record struct Pieces(int First, int Count, int Features);

/// <summary>
/// What all the font files on one device share: the native engine's batch, and its textures. MonoGame places each
/// string itself. So in the batch every label is at the middle of a vast view, with the scale that it has on the
/// screen. Lock this object to use it, because fonts may be loaded on a different thread from the one that draws.
/// </summary>
internal sealed class LiveEngine : IDisposable
{
    private const float ViewPixels = 1e6f;
    private const int FirstPieceUniform = 29;
    /// <summary>If the device never presents, a frame is assumed to end after this many of our draw calls.</summary>
    private const int MostDrawsInFrame = 512;

    private static readonly ConditionalWeakTable<GraphicsDevice, LiveEngine> ByDevice = [];

    private readonly LiveTextures textures;
    private readonly ConcurrentQueue<int> abandoned = new();
    private long drawCountBefore;
    private int fonts, drawsInFrame, skipped;
    private double seconds;
    private bool hasNewText;
    private LiveEffects? effects;

    private LiveEngine(GraphicsDevice device)
    {
        Device = device;
        Batch = new(Resources.Host, new() { OnePass = true, OnWarning = message => Trace.TraceWarning($"isoglyph: {message}") });
        Styles = new(Batch, Resources, Json);
        Labels = new(Batch, Styles, Json) { HasChanged = true };
        textures = new(device);
        Update();
        DeviceResets.Follow(device, this, engine => engine.ForgetTextures());
    }

    public GraphicsDevice Device { get; }
    public LiveResources Resources { get; } = new();
    public JsonText Json { get; } = new();
    public LabelBatch Batch { get; }
    public LiveStyles Styles { get; }
    public LiveLabels Labels { get; }
    public LiveEffects Effects => effects ??= new(this);
    public bool IsDisposed { get; private set; }
    public ReadOnlySpan<Vector4> Table => Batch.List.Table;

    /// <summary>The last time that any TextBatch was given.</summary>
    public double WantedSeconds { get; set; }
    /// <summary>Whether a SpriteBatch holds pieces that depend on the time, and has not drawn them yet.</summary>
    public bool HoldsTime { get; set; }
    /// <summary>The features of all the sprites of this frame.</summary>
    public int SpriteFeatures { get; set; }

    /// <summary>Each font takes the engine, and releases it when it is disposed.</summary>
    public static LiveEngine Take(GraphicsDevice device)
    {
        lock (ByDevice)
        {
            LiveEngine engine = ByDevice.GetValue(device, own => new(own));
            ++engine.fonts;
            return engine;
        }
    }

    /// <summary>Null while the device has no font file.</summary>
    public static LiveEngine? Of(GraphicsDevice device) => ByDevice.TryGetValue(device, out LiveEngine? engine) ? engine : null;

    public void Release()
    {
        lock (ByDevice)
        {
            if (--fonts > 0) return;
            ByDevice.Remove(Device);
        }
        lock (this) Dispose();
    }

    /// <summary>For a finalizer: the label is released in the next frame.</summary>
    public void Abandon(int slot) => abandoned.Enqueue(slot);

    /// <summary>
    /// Call this before a label is looked up or shown. It detects a new frame from the device's count of draw calls,
    /// which restarts in each frame.
    /// </summary>
    public void FollowFrames()
    {
        hasNewText = true;
        if (Device.Metrics.DrawCount >= drawCountBefore && drawsInFrame < MostDrawsInFrame) return;
        (drawCountBefore, drawsInFrame, SpriteFeatures, HoldsTime) = (0, 0, 0, false);
        while (abandoned.TryDequeue(out int slot)) Labels.Release(slot);
        if (Labels.StartFrame() && skipped > 0) RetrySkipped();
    }

    /// <summary>Makes the glyphs and the quads of the labels that have changed.</summary>
    public void Update()
    {
        bool movesOn = !HoldsTime && seconds != WantedSeconds;
        if (!Labels.HasChanged && !movesOn) return;
        if (movesOn) seconds = WantedSeconds;
        Labels.HasChanged = false;
        int skippedBefore = skipped;
        UpdateBatch();
        // The strings of the last few frames may be what fills the atlas.
        if (skipped > skippedBefore && Labels.HideOlderThan(0)) RetrySkipped();
    }

    /// <summary>Makes a text's glyphs now. It locks the engine for a few words at a time, so that another thread can go on drawing.</summary>
    public void Warm(ReadOnlySpan<char> text, in StyleKey key)
    {
        for (int length; !text.IsEmpty; text = text[length..])
        {
            // Letters change with their neighbours, but not across a space, and not in the scripts of East Asia.
            for (length = Math.Min(16, text.Length); length < text.Length; ++length)
            {
                if (char.IsWhiteSpace(text[length]) || text[length] is (>= '\u4e00' and <= '\u9fff') or (>= '\uac00' and <= '\ud7a3')) break;
            }
            lock (this)
            {
                Batch.Warm(text[..length], Styles.Get(key));
                // The update keeps the batch's list valid.
                UpdateBatch();
            }
            Thread.Yield();
        }
    }

    /// <summary>As of the last update.</summary>
    public Pieces PiecesOf(LabelId label)
    {
        BatchPass pass = Batch.GetPassOf(label);
        return new((int)pass.Uniforms[FirstPieceUniform], pass.QuadCount, pass.Features);
    }

    /// <summary>Call it right before a draw call.</summary>
    public (Texture2D Table, Texture2D Atlas) SendTextures()
    {
        // A SpriteBatch applies its effect again for each texture among its sprites.
        if (hasNewText) ++drawsInFrame;
        (drawCountBefore, hasNewText) = (Device.Metrics.DrawCount + 1, false);
        return textures.Send(Batch.List);
    }

    public void Dispose()
    {
        IsDisposed = true;
        foreach (IDisposable? part in (IDisposable?[])[effects, textures, Labels, Batch, Json, Resources]) part?.Dispose();
    }

    /// <summary>
    /// Call this after hiding labels. The engine needs one update to find that they have gone, and a second to reuse
    /// their room in the atlas.
    /// </summary>
    private void RetrySkipped()
    {
        UpdateBatch();
        UpdateBatch();
    }

    private void UpdateBatch()
    {
        BatchList list = Batch.Update(new(ViewPixels, ViewPixels)
        {
            Matrix = Matrix4x4.CreateScale(2 / ViewPixels),
            Order = DrawOrder.None,
            TimeSeconds = seconds,
            BudgetSeconds = double.PositiveInfinity,
        });
        textures.Take(list);
        skipped = list.SkippedCount;
    }

    private void ForgetTextures()
    {
        lock (this) textures.Dispose();
    }
}
