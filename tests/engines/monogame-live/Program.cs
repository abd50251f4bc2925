// Draws each job of jobs.json to a file of RGBA bytes, and writes what else it finds to facts.json.
// With the argument "without", it says what happens when there is no native library.

using System.Diagnostics;
using System.Text.Json;
using System.Text.Json.Nodes;
using Isoglyph;
using Isoglyph.Engine;
using Microsoft.Xna.Framework;
using Microsoft.Xna.Framework.Graphics;

using var game = new Game();
_ = new GraphicsDeviceManager(game) { PreferredBackBufferWidth = Pictures.Width, PreferredBackBufferHeight = Pictures.Height };
game.RunOneFrame();
using var warnings = new StringWriter();
Trace.Listeners.Add(new TextWriterTraceListener(warnings));
using var pictures = new Pictures(game.GraphicsDevice);
if (args is ["without"])
{
    Console.WriteLine(Facts.WithoutLibrary(pictures));
    return;
}
foreach ((string name, JsonNode? job) in JsonNode.Parse(File.ReadAllText("jobs.json"))!.AsObject()) File.WriteAllBytes($"{name}.rgba", pictures.Draw(job!));
Dictionary<string, object> facts = Facts.Find(pictures);
facts["warnings"] = warnings.ToString();
File.WriteAllText("facts.json", JsonSerializer.Serialize(facts, Facts.Json));

/// <summary>Draws a job's labels, which have the keys of a scene file.</summary>
internal sealed class Pictures(GraphicsDevice device) : IDisposable
{
    public const int Width = 600, Height = 480;

    public GraphicsDevice Device => device;
    public SpriteBatch Sprites { get; } = new(device);
    public TextBatch Texts { get; } = new(device);

    public IsoglyphFont Load(params string[] files) => IsoglyphFont.FromFile(device, Path.GetFullPath(files[0]), [.. files[1..].Select(Path.GetFullPath)]);
    public Texture2D LoadTexture(string name) => Texture2D.FromFile(device, name);

    /// <summary>One frame.</summary>
    public byte[] Capture(Action draw)
    {
        using var target = new RenderTarget2D(device, Width, Height);
        device.SetRenderTarget(target);
        device.Clear(Color.Transparent);
        draw();
        byte[] bytes = new byte[4 * Width * Height];
        target.GetData(bytes);
        device.SetRenderTarget(null);
        device.Present();
        return bytes;
    }

    public byte[] Draw(JsonNode job)
    {
        using IsoglyphFont font = Load([.. job["fonts"]!.AsArray().Select(name => (string)name!)]), bold = Load("Lato-Bold.ttf");
        font.SetIcon("heart", LoadTexture("tile.png"));
        font.SetTag("title", bold);
        font.SetTag("danger", """{"fill": "crimson", "underline": true}""");
        font.SetTag("hot", TextStyle.Preset("neon"));
        string way = (string?)job["way"] ?? "strings";
        float zoom = (float?)job["scale"] ?? 1;
        Texts.Time = TimeSpan.FromSeconds((float?)job["time"] ?? 0);
        var retained = new List<TextLabel>();
        byte[] bytes = Capture(() =>
        {
            if (way == "sprites") Sprites.Begin(effect: font.Effect, samplerState: SamplerState.PointWrap);
            // The same picture, by way of a world whose y is up.
            else if (way == "3D") Texts.Begin(Matrix.CreateTranslation(-Width / 2, -Height / 2, 0) * Matrix.CreateScale(0.01f, -0.01f, 0.01f)
                * Matrix.CreateTranslation(0, 0, -Height / 200f), projection: Matrix.CreatePerspectiveFieldOfView(MathF.PI / 2, 1f * Width / Height, 1, 9));
            else Texts.Begin(Matrix.CreateScale(zoom, zoom, 1));
            foreach (JsonNode? label in job["labels"]!.AsArray()) DrawLabel(font, label!.AsObject(), way, retained);
            (way == "sprites" ? Sprites.End : (Action)Texts.End)();
        });
        retained.ForEach(label => label.Dispose());
        return bytes;
    }

    public void Dispose()
    {
        Sprites.Dispose();
        Texts.Dispose();
    }

    private void DrawLabel(IsoglyphFont font, JsonObject keys, string way, List<TextLabel> retained)
    {
        string text = (string)keys["text"]!;
        var style = TextStyle.Parse(keys["style"]!.ToJsonString(), LoadTexture);
        JsonNode? box = keys["box"];
        var others = new JsonObject(keys.Where(key => key.Key is "path" or "warp" or "writingMode").Select(key => KeyValuePair.Create(key.Key, key.Value!.DeepClone()))!);
        var layout = new TextLayout
        {
            Align = Enum.Parse<TextAlign>((string?)keys["align"] ?? "left", true),
            WrapWidth = (float?)(keys["wrapWidth"] ?? box?["width"]) ?? 0,
            Height = (float?)box?["height"] ?? 0,
            Overflow = Enum.Parse<TextOverflow>((string?)box?["overflow"] ?? "visible", true),
            VerticalAlign = Enum.Parse<TextVerticalAlign>((string?)box?["verticalAlign"] ?? "top", true),
            NoWrap = (bool?)box?["wrap"] == false,
            MaxLines = (int?)box?["maxLines"] ?? 0,
            Curvature = (float?)keys["curvature"] ?? 0,
            Markup = keys.ContainsKey("markup"),
            Json = others.Count > 0 ? others.ToJsonString() : null,
        };
        Vector2 position = keys["position"] is JsonArray and [var x, var y] ? new((float)x!, (float)y!) : default;
        // A label with no box is placed by its first baseline.
        Vector2 origin = box is not null || keys["position"] is null ? default
            : new(font.MeasureString(text, style, layout).X * (int)layout.Align / 2, font.Ascent * style.Size);
        float angle = MathHelper.ToRadians((float?)keys["rotation"] ?? 0);
        if (way == "sprites")
        {
            (font.Size, font.Spacing) = (style.Size, style.Spacing);
            Sprites.DrawString(font, text, position, style.Fill, angle, origin, layout: layout);
        }
        else if (way == "retained" || keys.ContainsKey("reveal"))
        {
            retained.Add(new(font, new TextStyle(), "Before") { Reveal = (float?)keys["reveal"] ?? float.PositiveInfinity });
            _ = retained[^1].Measure();
            (retained[^1].Text, retained[^1].Style, retained[^1].Layout) = (text, style, layout);
            if (keys["own"]?["lift"] is JsonNode lift) retained[^1].SetPoses([.. text.Select(_ => new ClusterPose { Offset = new(0, -(float)lift) })]);
            Texts.Draw(retained[^1], position + new Vector2(0, ((float?)keys["own"]?["lift"] ?? 0) * style.Size), null, angle, origin);
        }
        else
        {
            Texts.DrawString(font, text, position, style, null, angle, origin, layout: layout);
        }
    }
}
