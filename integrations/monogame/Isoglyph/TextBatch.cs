using System.Runtime.CompilerServices;
using System.Runtime.InteropServices;
using System.Text;
using Microsoft.Xna.Framework;
using Microsoft.Xna.Framework.Graphics;
using Cell = System.Numerics.Vector4;

namespace Isoglyph;

/// <summary>
/// Draws styled text, each string as one shape, in the order of the calls. Strings of any styles share
/// a draw call for as long as they come from font files, or from one baked atlas with one fill's texture.
/// </summary>
public sealed class TextBatch(GraphicsDevice device) : IDisposable
{
    private const int TableWidth = 1024;
    private const int MostRows = 2048;
    private const int FlushCells = 64 * TableWidth;
    /// <summary>The most that the Reach profile allows in one draw call.</summary>
    private const int MostCorners = 3 * 65535;

    private readonly ConditionalWeakTable<Atlas, ConditionalWeakTable<TextStyle, StyleUniforms>> uniformsByStyle = [];
    private readonly PieceTable table = new();
    private LiveDraws? liveDraws;
    private Corner[] corners = new Corner[1024];
    private int cornerCount;
    private Cell[] uploaded = [];
    private Texture2D? tableTexture, fill;
    private Atlas? atlas;
    private TimeSpan? time;
    private (Matrix Transform, BlendState Blend, DepthStencilState Depth, RasterizerState Rasterizer)? begun;

    /// <summary>
    /// The time for animated letters, and for styles with noise. Text from font files also uses this time in a
    /// SpriteBatch, and in any TextBatch that has been given no time.
    /// </summary>
    public TimeSpan Time
    {
        get => time ?? default;
        set
        {
            time = value;
            if (LiveEngine.Of(device) is LiveEngine engine) engine.WantedSeconds = value.TotalSeconds;
        }
    }

    /// <summary>
    /// As with a SpriteBatch, the transform is followed by the projection from the viewport's pixels, unless another is
    /// given. The blend must take premultiplied colour. The defaults are AlphaBlend, no depth and no culling.
    /// </summary>
    public void Begin(Matrix? transformMatrix = null, BlendState? blendState = null, DepthStencilState? depthStencilState = null,
        RasterizerState? rasterizerState = null, Matrix? projection = null)
    {
        if (begun is not null) throw new InvalidOperationException("End must come before the next Begin.");
        ObjectDisposedException.ThrowIf(tableTexture is { IsDisposed: true }, this);
        float shift = device.UseHalfPixelOffset ? 0.5f : 0;
        projection ??= Matrix.CreateOrthographicOffCenter(shift, device.Viewport.Width + shift, device.Viewport.Height + shift, shift, 0, -1);
        begun = ((transformMatrix ?? Matrix.Identity) * projection.Value, blendState ?? BlendState.AlphaBlend,
            depthStencilState ?? DepthStencilState.None, rasterizerState ?? RasterizerState.CullNone);
    }

    /// <summary>
    /// Draws a string. The position is that of the top left corner, or of the origin. The colour tints the whole
    /// string, and is white by default.
    /// </summary>
    public void DrawString(IsoglyphFont font, ReadOnlySpan<char> text, Vector2 position, TextStyle style, Color? color = null,
        float rotation = 0, Vector2 origin = default, float scale = 1, SpriteEffects effects = default, float layerDepth = 0, TextLayout layout = default) =>
        DrawString(font, text, position, style, color, rotation, origin, new Vector2(scale), effects, layerDepth, layout);

    /// <inheritdoc cref="DrawString(IsoglyphFont, ReadOnlySpan{char}, Vector2, TextStyle, Color?, float, Vector2, float, SpriteEffects, float, TextLayout)"/>
    public void DrawString(IsoglyphFont font, ReadOnlySpan<char> text, Vector2 position, TextStyle style, Color? color,
        float rotation, Vector2 origin, Vector2 scale, SpriteEffects effects = default, float layerDepth = 0, TextLayout layout = default)
    {
        if (begun is null) throw new InvalidOperationException("Begin must come before DrawString.");
        ArgumentNullException.ThrowIfNull(font);
        if (font.Live is LiveFont live)
        {
            StyleKey key = live.KeyOf(style);
            if (text.IsEmpty || style.Size <= 0) return;
            lock (live.Engine)
            {
                int step = StartLive(live.Engine, position, scale, layerDepth, style.Size);
                AddLive(live.Engine, live.Engine.Labels.Find(key, text, layout, step), style.Size, position, color, rotation, origin, scale, effects, layerDepth);
            }
            return;
        }
        Typesetter set = font.Set(text, style, layout);
        if (style.Size <= 0) return;
        if (liveDraws is { IsEmpty: false } || font.Atlas != atlas || (style.FillTexture is not null && style.FillTexture != fill) || table.Cells.Count > FlushCells) Flush();
        (atlas, fill) = (font.Atlas, style.FillTexture ?? fill);
        ConditionalWeakTable<TextStyle, StyleUniforms> known = uniformsByStyle.GetOrCreateValue(atlas);
        if (!known.TryGetValue(style, out StyleUniforms? uniforms)) known.Add(style, uniforms = new(style, atlas));

        System.Numerics.Matrix3x2 toWorld = Placement.ToWorld(set.Frame, style.Size, position, rotation, origin, scale, effects);
        int uniformCell = table.Cells.Count;
        foreach ((Box area, int firstCell, int count) in table.Add(set, style, uniforms, layout.Curvature != 0, Time.TotalSeconds))
        {
            if (count == 0) continue;
            if (cornerCount + 6 > corners.Length) Array.Resize(ref corners, 2 * corners.Length);
            for (int i = 0; i < 4; ++i)
            {
                var at = new System.Numerics.Vector2(i % 2 == 0 ? area.Min.X : area.Max.X, i < 2 ? area.Min.Y : area.Max.Y);
                corners[cornerCount + (i == 3 ? 5 : i)] = new(
                    new(System.Numerics.Vector2.Transform(at, toWorld), layerDepth), color ?? Color.White, at, new(uniformCell, firstCell, count));
            }
            (corners[cornerCount + 3], corners[cornerCount + 4]) = (corners[cornerCount + 2], corners[cornerCount + 1]);
            cornerCount += 6;
        }
    }

    /// <inheritdoc cref="DrawString(IsoglyphFont, ReadOnlySpan{char}, Vector2, TextStyle, Color?, float, Vector2, float, SpriteEffects, float, TextLayout)"/>
    public void DrawString(IsoglyphFont font, StringBuilder text, Vector2 position, TextStyle style, Color? color = null,
        float rotation = 0, Vector2 origin = default, float scale = 1, SpriteEffects effects = default, float layerDepth = 0, TextLayout layout = default) =>
        DrawString(font, font.Copy(text), position, style, color, rotation, origin, scale, effects, layerDepth, layout);

    /// <inheritdoc cref="DrawString(IsoglyphFont, ReadOnlySpan{char}, Vector2, TextStyle, Color?, float, Vector2, float, SpriteEffects, float, TextLayout)"/>
    public void DrawString(IsoglyphFont font, StringBuilder text, Vector2 position, TextStyle style, Color? color,
        float rotation, Vector2 origin, Vector2 scale, SpriteEffects effects = default, float layerDepth = 0, TextLayout layout = default) =>
        DrawString(font, font.Copy(text), position, style, color, rotation, origin, scale, effects, layerDepth, layout);

    /// <summary>
    /// Places a label as DrawString places a string. Change the label only before this call, or after End.
    /// </summary>
    public void Draw(TextLabel label, Vector2 position, Color? color = null, float rotation = 0, Vector2 origin = default, float scale = 1,
        SpriteEffects effects = default, float layerDepth = 0) => Draw(label, position, color, rotation, origin, new Vector2(scale), effects, layerDepth);

    /// <inheritdoc cref="Draw(TextLabel, Vector2, Color?, float, Vector2, float, SpriteEffects, float)"/>
    public void Draw(TextLabel label, Vector2 position, Color? color, float rotation, Vector2 origin, Vector2 scale,
        SpriteEffects effects = default, float layerDepth = 0)
    {
        if (begun is null) throw new InvalidOperationException("Begin must come before Draw.");
        ArgumentNullException.ThrowIfNull(label);
        if (label.Style.Size <= 0) return;
        lock (label.Engine)
        {
            int slot = label.Prepare();
            label.Engine.Labels.Show(slot, StartLive(label.Engine, position, scale, layerDepth, label.Style.Size));
            AddLive(label.Engine, slot, label.Style.Size, position, color, rotation, origin, scale, effects, layerDepth);
        }
    }

    /// <summary>
    /// Draws the remaining text. Like a SpriteBatch, it leaves its device states set, including the samplers 1 to 3.
    /// </summary>
    public void End()
    {
        if (begun is null) throw new InvalidOperationException("Begin must come before End.");
        try
        {
            Flush();
        }
        finally
        {
            (begun, atlas, fill) = (null, null, null);
        }
    }

    /// <inheritdoc/>
    public void Dispose() => tableTexture?.Dispose();

    /// <summary>Returns the label's scale step.</summary>
    private int StartLive(LiveEngine engine, Vector2 position, Vector2 scale, float layerDepth, float size)
    {
        if (engine.Device != device) throw new ArgumentException("The font is of another GraphicsDevice than the batch.");
        if (cornerCount > 0) Flush();
        engine.FollowFrames();
        float pixels = LiveDraws.PixelsInUnit(Nullable.GetValueRefOrDefaultRef(in begun).Transform, device.Viewport, position, layerDepth);
        return LiveLabels.ScaleStepOf(pixels * Math.Max(Math.Abs(scale.X), Math.Abs(scale.Y)), size);
    }

    private void AddLive(LiveEngine engine, int slot, float size, Vector2 position, Color? color, float rotation, Vector2 origin, Vector2 scale,
        SpriteEffects effects, float layerDepth) => (liveDraws ??= new()).Add(
        engine, slot, Placement.ToWorld(engine.Labels[slot].Frame, size, position, rotation, origin, scale, effects), layerDepth, color ?? Color.White);

    private void Flush()
    {
        try
        {
            if (cornerCount > 0) DrawBaked(atlas!.Effects["Styled"], Upload());
            if (liveDraws is { IsEmpty: false }) liveDraws.Draw(SetStates(), time);
        }
        finally
        {
            table.Clear();
            liveDraws?.Clear();
            cornerCount = 0;
        }
    }

    private Texture2D Upload()
    {
        int rows = table.Cells.Count / TableWidth + 1;
        if (rows > MostRows) throw new InvalidOperationException("A styled string is too long; draw it in parts of under 10,000 characters.");
        if (tableTexture is null || tableTexture.Height < rows)
        {
            tableTexture?.Dispose();
            tableTexture = new(device, TableWidth, Math.Min(2 * rows, MostRows), false, SurfaceFormat.Vector4);
            uploaded = new Cell[TableWidth * tableTexture.Height];
        }
        table.Cells.CopyTo(uploaded);
        tableTexture.SetData(0, new Rectangle(0, 0, TableWidth, rows), uploaded, 0, TableWidth * rows);
        return tableTexture;
    }

    /// <summary>Returns the transform.</summary>
    private Matrix SetStates()
    {
        (Matrix transform, device.BlendState, device.DepthStencilState, device.RasterizerState) = begun!.Value;
        return transform;
    }

    private void DrawBaked(Effect effect, Texture2D cells)
    {
        Matrix transform = SetStates();
        (device.SamplerStates[2], device.SamplerStates[3]) = (SamplerState.PointClamp, SamplerState.LinearWrap);
        effect.Parameters["Transform"].SetValue(transform);
        effect.Parameters["TableShape"].SetValue(new Vector4(TableWidth, 1f / TableWidth, 1f / cells.Height, table.Features));
        effect.Parameters["Table"].SetValue(cells);
        effect.Parameters["Fill"].SetValue(fill);
        effect.CurrentTechnique.Passes[0].Apply();
        for (int first = 0; first < cornerCount; first += MostCorners)
            device.DrawUserPrimitives(PrimitiveType.TriangleList, corners, first, Math.Min(cornerCount - first, MostCorners) / 3, Corner.Declaration);
    }

    [StructLayout(LayoutKind.Sequential, Pack = 1)]
    private readonly record struct Corner(Vector3 Position, Color Color, Vector2 At, Vector3 Piece)
    {
        public static readonly VertexDeclaration Declaration = new(
            new VertexElement(0, VertexElementFormat.Vector3, VertexElementUsage.Position, 0),
            new VertexElement(12, VertexElementFormat.Color, VertexElementUsage.Color, 0),
            new VertexElement(16, VertexElementFormat.Vector2, VertexElementUsage.TextureCoordinate, 0),
            new VertexElement(24, VertexElementFormat.Vector3, VertexElementUsage.TextureCoordinate, 1));
    }
}
