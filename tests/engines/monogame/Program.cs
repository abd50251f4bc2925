// Draws each job of jobs.json to a file of RGBA bytes, and writes what else it finds to facts.json.

using System.Diagnostics;
using System.Text;
using System.Text.Json;
using System.Text.Json.Nodes;
using Isoglyph;
using Microsoft.Xna.Framework;
using Microsoft.Xna.Framework.Graphics;

using var game = new TestGame();
game.RunOneFrame();
game.Work();

internal sealed record Label(string Text, JsonObject Style, float[] Position, string Align = "left", float Rotation = 0, float WrapWidth = 0, float Curvature = 0);

/// <summary>With a blend, the labels are plain text in a SpriteBatch.</summary>
internal sealed record Job(string Atlas, Label[] Labels, float Scale = 1, float Time = 0, string? Blend = null, string? Variant = null,
    SpriteEffects Flip = default, bool IsAsset = false, bool HasSprite = false);

internal sealed class TestGame : Game
{
    private const int Width = 600, Height = 480;
    private static readonly JsonSerializerOptions Json = new(JsonSerializerDefaults.Web) { IncludeFields = true };

    public TestGame() => _ = new GraphicsDeviceManager(this) { PreferredBackBufferWidth = Width, PreferredBackBufferHeight = Height };

    public void Work()
    {
        using var warnings = new StringWriter();
        Trace.Listeners.Add(new TextWriterTraceListener(warnings));
        foreach ((string name, Job job) in JsonSerializer.Deserialize<Dictionary<string, Job>>(File.ReadAllText("jobs.json"), Json)!)
            File.WriteAllBytes($"{name}.rgba", Picture(job));
        using IsoglyphFont font = Load("wide");
        font.Size = 20;
        File.WriteAllText("facts.json", JsonSerializer.Serialize(new
        {
            Profile = GraphicsDevice.GraphicsProfile.ToString(),
            Sizes = File.ReadAllLines("measured.txt").Select(text => font.MeasureString(text, new TextLayout { WrapWidth = 90 })),
            Garbage = GarbageOfFrames(font),
            Mistakes = File.ReadAllLines("mistakes.txt").Select(MessageOf),
            Warnings = warnings.ToString(),
            TooLarge = MessageOf("vast.atlas.json"),
            Layouts = Vectors.Layouts(Load),
            Styles = Vectors.Styles(),
        }, Json));
    }

    private IsoglyphFont Load(string atlas) => IsoglyphFont.FromFile(GraphicsDevice, Path.GetFullPath($"{atlas}.atlas.json"));
    private Texture2D LoadTexture(string name) => Texture2D.FromFile(GraphicsDevice, name);

    private string MessageOf(string name)
    {
        try
        {
            return (name.EndsWith(".style.json", StringComparison.Ordinal) ? TextStyle.FromFile(Path.GetFullPath(name)) : (object)Load(name.Split('.')[0])).GetType().Name;
        }
        catch (Exception error) when (error is InvalidDataException or FileNotFoundException)
        {
            return error.Message;
        }
    }

    private byte[] Picture(Job job)
    {
        IsoglyphFont font = job.IsAsset ? Content.Load<IsoglyphFont>($"Content/{job.Atlas}.atlas") : Load(job.Atlas);
        if (job.Variant is not null) font = font.Variant(job.Variant);
        using var target = new RenderTarget2D(GraphicsDevice, Width, Height);
        using var sprites = new SpriteBatch(GraphicsDevice);
        using var texts = new TextBatch(GraphicsDevice) { Time = TimeSpan.FromSeconds(job.Time) };
        // A game draws both kinds in a frame, and makes textures between.
        sprites.Begin(effect: font.Effect);
        sprites.DrawString(font, "Before", Vector2.Zero, Color.White);
        sprites.End();
        using var another = new Texture2D(GraphicsDevice, 1, 1);

        bool isStraight = job.Blend == nameof(BlendState.NonPremultiplied);
        // That blend leaves no true alpha, so it draws on the window.
        GraphicsDevice.SetRenderTarget(isStraight ? null : target);
        GraphicsDevice.Clear(isStraight ? Color.Teal : Color.Transparent);
        var camera = Matrix.CreateScale(job.Scale, job.Scale, 1);
        if (job.Blend is null) texts.Begin(camera);
        else sprites.Begin(SpriteSortMode.Deferred, isStraight ? BlendState.NonPremultiplied : null, SamplerState.PointWrap, transformMatrix: camera,
            effect: job.Labels.Any(label => label.Style.ContainsKey("smallText")) ? font.SmallTextEffect : job.Labels.Length > 0 ? font.Effect : null);

        foreach (Label label in job.Labels)
        {
            var style = TextStyle.Parse(label.Style.ToJsonString(), LoadTexture);
            var layout = new TextLayout { Align = Enum.Parse<TextAlign>(label.Align, true), WrapWidth = label.WrapWidth, Curvature = label.Curvature };
            Vector2 position = new(label.Position[0], label.Position[1]), size = font.MeasureString(label.Text, style, layout);
            Vector2 origin = job.Flip == default ? new(size.X * (int)layout.Align / 2, font.Ascent * style.Size) : size / 2;
            float angle = MathHelper.ToRadians(label.Rotation);
            (font.Size, font.Spacing) = (style.Size / 2, style.Spacing);
            Color straight = new(new Vector4(style.Fill.ToVector3() * 255 / style.Fill.A, style.Fill.A / 255f));
            if (job.Blend is null) texts.DrawString(font, label.Text, position, style, null, angle, origin, 1, job.Flip, 0, layout);
            else sprites.DrawString(font, label.Text, position, isStraight ? straight : style.Fill, angle, origin / 2, 2, job.Flip, 0,
                layout with { WrapWidth = layout.WrapWidth / 2 });
        }
        if (job.HasSprite) sprites.Draw(LoadTexture("tile.png"), new Rectangle(0, Height - 100, Width, 100), new(-20, -9, 80, 30), Color.Pink * 0.7f);
        (job.Blend is null ? texts.End : (Action)sprites.End)();

        byte[] bytes = new byte[4 * Width * Height];
        if (isStraight) GraphicsDevice.GetBackBufferData(bytes);
        else target.GetData(bytes);
        GraphicsDevice.SetRenderTarget(null);
        return bytes;
    }

    /// <summary>In bytes, once the buffers have grown.</summary>
    private long GarbageOfFrames(IsoglyphFont font)
    {
        using var sprites = new SpriteBatch(GraphicsDevice);
        using var texts = new TextBatch(GraphicsDevice);
        var style = TextStyle.Preset("gold");
        var layout = new TextLayout { WrapWidth = 100, Curvature = 0.05f, Align = TextAlign.Center };
        var text = new StringBuilder(200);
        long before = 0;
        for (int frame = 100; frame < 130; ++frame)
        {
            if (frame == 110) before = GC.GetAllocatedBytesForCurrentThread();
            text.Clear().Append("The office's score\tis extraordinarily Ж 𐍈\n").Append(frame);
            sprites.Begin(effect: font.Effect);
            sprites.DrawString(font, text, font.MeasureString(text), Color.White, layout: layout);
            sprites.DrawString(font, "office flask", Vector2.Zero, Color.White);
            sprites.End();
            texts.Begin();
            texts.DrawString(font, text, font.MeasureString("office", style), style, layout: layout);
            texts.End();
        }
        return GC.GetAllocatedBytesForCurrentThread() - before;
    }
}
