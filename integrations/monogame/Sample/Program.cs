// A camera that zooms in on some text, over a dialogue box and a chat. The wheel takes the camera over, and the left button pans.
// With the arguments SECONDS FILE.png, it saves that moment and ends.

using System.Globalization;
using Isoglyph;
using Isoglyph.Engine;
using Microsoft.Xna.Framework;
using Microsoft.Xna.Framework.Graphics;
using Microsoft.Xna.Framework.Input;

using var game = new SampleGame(args);
game.Run();

internal sealed class SampleGame : Game
{
    private const int Width = 960, Height = 660;
    private const string Story = "The road climbs out of the valley to a gate that nobody has kept for years. Travellers say "
        + "that the letters over it stay sharp however near you stand.";
    private static readonly TextStyle Title = TextStyle.Preset("gold") with { Size = 92 };
    private static readonly TextStyle Sign = TextStyle.Preset("neon") with { Size = 54 };
    private static readonly TextStyle Warning = TextStyle.Preset("fire") with { Size = 54 };
    private static readonly TextStyle Hit = TextStyle.Preset("comic") with { Size = 44 };
    private static readonly TextStyle Small = new() { Size = 16, Fill = Color.LightSteelBlue };
    private static readonly Rectangle DialogueFrame = new(12, 520, 560, 128), ChatFrame = new(584, 520, 364, 128);

    private readonly string[] arguments;
    private IsoglyphFont body = null!, heading = null!;
    private SpriteBatch sprites = null!;
    private TextBatch texts = null!;
    private Texture2D white = null!;
    private Dialogue dialogue = null!;
    private ChatField field = null!;
    private string chat = "[who]Asha[/who]  नमस्ते!\n[who]Yuki[/who]  こんにちは 👋\n[who]Omar[/who]  [fsi]مرحبا بالجميع[pdi]";
    private Vector2 centre;
    private float zoom = 1;
    private bool isSteered;
    private MouseState mouse;

    public SampleGame(string[] arguments)
    {
        this.arguments = arguments;
        _ = new GraphicsDeviceManager(this) { PreferredBackBufferWidth = Width, PreferredBackBufferHeight = Height };
        IsMouseVisible = true;
    }

    protected override void LoadContent()
    {
        body = IsoglyphFont.FromFile(GraphicsDevice, "NotoSans-Regular.ttf",
            "NotoSansArabic-Regular.ttf", "NotoSansDevanagari-Regular.ttf", "NotoSansCJK-Regular.ttc", "NotoColorEmoji.ttf");
        body.Size = 20;
        heading = IsoglyphFont.FromFile(GraphicsDevice, "NotoSerif-Bold.ttf");
        (sprites, texts, white) = (new(GraphicsDevice), new(GraphicsDevice), new(GraphicsDevice, 1, 1));
        white.SetData([Color.White]);
        dialogue = new(body, Small, DialogueFrame);
        field = new(body, Small, new(ChatFrame.X + 10, ChatFrame.Bottom - 42, ChatFrame.Width - 20, 32));
        field.Insert("Type here, in any script");
        // A player's text must not be read as tags, and must not reverse the line's direction.
        field.Submitted += text => chat = $"{chat[(chat.IndexOf('\n') + 1)..]}\n[who]You[/who]  [fsi]{Markup.Escape(text)}[pdi]";
        Window.TextInput += (_, input) =>
        {
            if (!char.IsControl(input.Character)) field.Insert(input.Character.ToString());
        };
        Window.KeyDown += (_, input) => field.Press(input.Key, IsDown(Keys.LeftShift, Keys.RightShift), IsDown(Keys.LeftControl, Keys.RightControl));
    }

    protected override void UnloadContent()
    {
        foreach (IDisposable one in (IDisposable[])[dialogue, field, body, heading, texts, sprites, white]) one.Dispose();
    }

    protected override void Update(GameTime gameTime)
    {
        texts.Time = arguments is [string seconds, _] ? TimeSpan.FromSeconds(double.Parse(seconds, CultureInfo.InvariantCulture)) : gameTime.TotalGameTime;
        (MouseState before, mouse) = (mouse, Mouse.GetState());
        (bool isPressed, bool wasPressed) = (mouse.LeftButton == ButtonState.Pressed, before.LeftButton == ButtonState.Pressed);
        if (isPressed && !wasPressed) dialogue.Click(mouse.Position.ToVector2(), texts.Time);
        if (isPressed && field.Frame.Contains(mouse.Position)) field.PointAt(mouse.Position.ToVector2(), wasPressed);
        bool pans = wasPressed && mouse.Y < DialogueFrame.Top;
        isSteered |= mouse.ScrollWheelValue != 0 || pans;
        zoom = Math.Clamp(zoom * MathF.Exp((mouse.ScrollWheelValue - before.ScrollWheelValue) / 600f), 0.2f, 60);
        if (pans) centre -= (mouse.Position - before.Position).ToVector2() / zoom;
        if (isSteered) return;
        zoom = MathF.Pow(12, 0.5f - 0.5f * MathF.Cos((float)texts.Time.TotalSeconds * 0.5f));
        centre = new Vector2(-60, -150) * (1 - 1 / zoom);
    }

    protected override void Draw(GameTime gameTime)
    {
        using RenderTarget2D? picture = arguments.Length == 2 ? new(GraphicsDevice, Width, Height) : null;
        GraphicsDevice.SetRenderTarget(picture);
        GraphicsDevice.Clear(new Color(22, 26, 40));
        Point middle = new(Width / 2, 270);
        Matrix camera = Matrix.CreateTranslation(-centre.X, -centre.Y, 0) * Matrix.CreateScale(zoom, zoom, 1) * Matrix.CreateTranslation(middle.X, middle.Y, 0);

        var column = new TextLayout { WrapWidth = 560, Align = TextAlign.Center };
        sprites.Begin(effect: body.Effect, transformMatrix: camera);
        sprites.DrawString(body, Story, new(0, 10), Color.Gainsboro, origin: body.MeasureString(Story, column) / 2, layout: column);
        sprites.End();

        texts.Begin(camera);
        DrawCentred(heading, "The Far Gate", new(0, -160), Title, 0, new() { Align = TextAlign.Center, Curvature = 0.06f });
        DrawCentred(body, "Tavern", new(-290, 150), Sign, -0.1f);
        DrawCentred(heading, "Dragons", new(0, 150), Warning, 0);
        DrawCentred(heading, "+250 XP", new(300, 150), Hit, 0.12f);
        texts.End();

        // A span is drawn with no garbage.
        Span<char> status = stackalloc char[64];
        status.TryWrite($"Zoom {zoom:0.0}x. Scroll or drag.", out int length);
        sprites.Begin(effect: body.Effect);
        sprites.Draw(white, DialogueFrame, new Color(34, 42, 66));
        sprites.Draw(white, ChatFrame, new Color(34, 42, 66));
        sprites.DrawString(body, status[..length], new(12, 10), Color.SlateGray, scale: 0.65f);
        sprites.End();

        texts.Begin();
        dialogue.Draw(texts);
        texts.DrawString(body, chat, new(ChatFrame.X + 14, ChatFrame.Y + 8), Small,
            layout: new() { Markup = true, WrapWidth = ChatFrame.Width - 28, Height = 72, VerticalAlign = TextVerticalAlign.Bottom, Overflow = TextOverflow.Clip });
        texts.End();
        field.Draw(sprites, texts, white);

        if (picture is null) return;
        GraphicsDevice.SetRenderTarget(null);
        using FileStream file = File.Create(arguments[1]);
        picture.SaveAsPng(file, Width, Height);
        Exit();
    }

    private static bool IsDown(Keys first, Keys second) => Keyboard.GetState().IsKeyDown(first) || Keyboard.GetState().IsKeyDown(second);

    private void DrawCentred(IsoglyphFont font, string text, Vector2 position, TextStyle style, float rotation, TextLayout layout = default) =>
        texts.DrawString(font, text, position, style, rotation: rotation, origin: font.MeasureString(text, style) / 2, layout: layout);
}
