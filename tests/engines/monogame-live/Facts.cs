using System.Collections;
using System.Reflection;
using System.Text;
using System.Text.Json;
using Isoglyph;
using Isoglyph.Engine;
using Microsoft.Xna.Framework;
using Microsoft.Xna.Framework.Graphics;

/// <summary>Uses the package as a game does, and notes what happens.</summary>
internal static class Facts
{
    public static readonly JsonSerializerOptions Json = new(JsonSerializerDefaults.Web) { IncludeFields = true };

    private static readonly TextStyle Sticker = TextStyle.Preset("sticker") with { Size = 40 };
    private static readonly TextLayout Rich = new() { Markup = true, WrapWidth = 300, Height = 100, Overflow = TextOverflow.Ellipsis };

    public static Dictionary<string, object> Find(Pictures pictures)
    {
        using IsoglyphFont font = pictures.Load("Roboto-Regular.ttf", "NotoSansArabic-Regular.ttf", "NotoSansCJK-Regular.ttc", "NotoColorEmoji.ttf");
        using IsoglyphFont baked = pictures.Load("ui.atlas.json");
        return new()
        {
            ["profile"] = pictures.Device.GraphicsProfile.ToString(),
            ["garbage"] = GarbageOfFrames(pictures, font),
            ["reset"] = AfterReset(pictures, font, baked),
            ["mixed"] = Mixed(pictures, font, baked),
            ["churn"] = AfterChurn(pictures, font),
            ["pages"] = Strain.RowsOfSecondPage(pictures),
            ["loading"] = Strain.FramesWhileLoading(pictures, font),
            ["waves"] = Strain.Waves(pictures, font),
            ["keptMegabytes"] = Strain.MegabytesKept(pictures, font),
            ["sizes"] = Sizes(pictures, font, baked),
            ["carets"] = Carets(font),
            ["mistakes"] = Mistakes(pictures, font, baked),
        };
    }

    public static string WithoutLibrary(Pictures pictures)
    {
        using IsoglyphFont baked = pictures.Load("ui.atlas.json");
        bool isDrawn = pictures.Capture(() => DrawBothWays(pictures, baked, "Text", 0)).Any(level => level > 0);
        return $"Drawn from the atlas: {isDrawn}. {MessageOf(() => pictures.Load("Roboto-Regular.ttf"))}";
    }

    private static void DrawBothWays(Pictures pictures, IsoglyphFont font, string text, float top)
    {
        pictures.Sprites.Begin(effect: font.Effect);
        pictures.Sprites.DrawString(font, text, new(10, top), Color.White);
        pictures.Sprites.End();
        pictures.Texts.Begin();
        pictures.Texts.DrawString(font, text, new(10, top + 50), Sticker);
        pictures.Texts.End();
    }

    private static int LevelsApart(byte[] first, byte[] second) => first.Zip(second, (a, b) => Math.Abs(a - b)).Max();

    /// <summary>In bytes, once the buffers have grown. Each frame has new strings, a new size and a new glyph.</summary>
    private static long GarbageOfFrames(Pictures pictures, IsoglyphFont font)
    {
        (SpriteBatch sprites, TextBatch texts) = (pictures.Sprites, pictures.Texts);
        using var label = new TextLabel(font, Sticker, "", Rich);
        using var field = new TextLabel(font, Sticker, "A field");
        var text = new StringBuilder(200);
        Span<char> span = stackalloc char[64];
        ReadOnlySpan<LetterAnimation> wave = [LetterAnimation.Wave()];
        long garbage = 0;
        for (int frame = 100; frame < 180; ++frame)
        {
            long before = GC.GetAllocatedBytesForCurrentThread();
            text.Clear().Append("[wave][b]Score[/b][/wave] عُمان 🎮 ").Append(frame).Append((char)(0x4E00 + frame));
            font.Size = frame / 8f;
            sprites.Begin(effect: font.Effect);
            sprites.DrawString(font, text, font.MeasureString(text), Color.White, layout: Rich);
            sprites.DrawString(font, "office flask", Vector2.Zero, Color.White, layout: new() { Curvature = frame / 1000f });
            sprites.End();
            texts.Time = TimeSpan.FromSeconds(frame / 60.0);
            texts.Begin();
            texts.DrawString(font, text, font.MeasureString("office", Sticker), Sticker, layout: Rich with { WrapWidth = frame });
            text.CopyTo(0, span, text.Length);
            label.SetText(span[..text.Length]);
            label.Reveal = frame % 9;
            label.SetAnimations(wave);
            texts.Draw(label, label.Measure());
            texts.Draw(field, field.Geometry.GetShapeOf(field.Geometry.GetCaretAt(new(frame, 0))).Top + field.Geometry.GetSelection(0, 4)[0].TopLeft);
            texts.End();
            if (frame >= 120) garbage += GC.GetAllocatedBytesForCurrentThread() - before;
            pictures.Device.Present();
        }
        (font.Size, texts.Time) = (32, default);
        return garbage;
    }

    /// <summary>How far the picture is from the first one when the GPU has lost its textures, and then after a reset.</summary>
    private static int[] AfterReset(Pictures pictures, IsoglyphFont font, IsoglyphFont baked)
    {
        using var label = new TextLabel(font, Sticker, "Kept 奈良");
        byte[] Picture() => pictures.Capture(() =>
        {
            DrawBothWays(pictures, font, "عُمان 🎮", 0);
            DrawBothWays(pictures, baked, "Baked", 120);
            pictures.Texts.Begin();
            pictures.Texts.Draw(label, new(10, 300));
            pictures.Texts.End();
        });
        byte[] before = Picture();
        // OpenGL on a desktop never loses a texture, so this wipes them as other platforms do.
        var resources = (IEnumerable)typeof(GraphicsDevice).GetField("_resources", BindingFlags.NonPublic | BindingFlags.Instance)!.GetValue(pictures.Device)!;
        foreach (Texture2D texture in resources.Cast<WeakReference>().Select(one => one.Target).OfType<Texture2D>().Where(one => !one.IsDisposed).ToArray())
            texture.SetData(new byte[texture.Width * texture.Height * (texture.Format == SurfaceFormat.Vector4 ? 16 : 4)]);
        int lost = LevelsApart(before, Picture());
        pictures.Device.Reset();
        return [lost, LevelsApart(before, Picture())];
    }

    /// <summary>Strings of both kinds of font, and sprites, in one batch; against each in a batch of its own.</summary>
    private static int[] Mixed(Pictures pictures, IsoglyphFont font, IsoglyphFont baked)
    {
        using IsoglyphFont other = pictures.Load("Lato-Bold.ttf");
        Texture2D tile = pictures.LoadTexture("tile.png");
        (SpriteBatch sprites, TextBatch texts) = (pictures.Sprites, pictures.Texts);
        byte[] Picture(bool isShared) => pictures.Capture(() =>
        {
            texts.Begin();
            foreach ((IsoglyphFont one, int i) in new[] { font, baked, other, baked, font }.Select((one, i) => (one, i)))
            {
                texts.DrawString(one, "Over", new(20 + 9 * i, 20 + 6 * i), Sticker, Color.White * 0.8f);
                if (isShared) continue;
                texts.End();
                texts.Begin();
            }
            texts.End();
            sprites.Begin(effect: font.Effect);
            sprites.DrawString(font, "[wave]Under[/wave]", new(20, 200), Color.White, layout: Rich);
            if (!isShared)
            {
                sprites.End();
                sprites.Begin();
            }
            sprites.Draw(tile, new Rectangle(40, 190, 60, 60), new(-2, -1, 20, 30), Color.Pink * 0.7f);
            if (!isShared)
            {
                sprites.End();
                sprites.Begin(effect: other.Effect);
            }
            sprites.DrawString(other, "Over", new(50, 215), Color.Red);
            // Time moves on while the SpriteBatch holds letters that wave.
            texts.Time = TimeSpan.FromSeconds(isShared ? 0.4 : 0);
            texts.Begin();
            texts.DrawString(font, "Inside", new(20, 300), Sticker);
            texts.End();
            texts.Time = default;
            sprites.End();
        });
        byte[] apart = Picture(false);
        return [apart.Count(level => level > 0), LevelsApart(apart, Picture(true))];
    }

    /// <summary>Frames with thousands of strings that come and go, and then how far one string is from what it first was.</summary>
    private static int[] AfterChurn(Pictures pictures, IsoglyphFont font)
    {
        byte[] Picture() => pictures.Capture(() => DrawBothWays(pictures, font, "Still 奈良", 0));
        byte[] first = Picture();
        var tiny = new TextStyle { Size = 2 };
        int calls = 0;
        for (int frame = 0; frame < 12; ++frame)
        {
            pictures.Texts.Begin();
            for (int i = 0; i < 5000; ++i) pictures.Texts.DrawString(font, $"{i + 500 * frame} points", new(i % 100 * 6, i / 100 * 6), i < 70 ? tiny with { Spacing = i / 99f } : tiny);
            _ = new TextLabel(font, tiny, "Never disposed").Measure();
            pictures.Texts.End();
            calls = (int)pictures.Device.Metrics.DrawCount;
            pictures.Device.Present();
            GC.Collect();
            GC.WaitForPendingFinalizers();
        }
        return [calls, LevelsApart(first, Picture())];
    }

    /// <summary>Pairs that must be equal.</summary>
    private static Vector2[][] Sizes(Pictures pictures, IsoglyphFont font, IsoglyphFont baked)
    {
        const string Text = "To the north,\nand then a long way east";
        using FileStream file = File.OpenRead("Roboto-Regular.ttf"), fallback = File.OpenRead("NotoSansArabic-Regular.ttf");
        using var streamed = IsoglyphFont.FromStream(pictures.Device, file, fallback);
        TextLayout[] layouts = [default, new() { WrapWidth = 200 }, new() { WrapWidth = 200, Align = TextAlign.Right }, new() { Curvature = 0.1f },
            new() { WrapWidth = 400, Align = TextAlign.Center, Json = "{}" }, new() { WrapWidth = float.PositiveInfinity }];
        TextStyle tall = Sticker with { LineHeight = 2 };
        return [
            .. layouts.Select(layout => new[] { font.MeasureString(Text, layout), baked.MeasureString(Text, layout) }),
            [font.MeasureString(Text, tall), baked.MeasureString(Text, tall)], [font.MeasureString("عُمان"), streamed.MeasureString("عُمان")],
            [font.MeasureString("[u]To[/u]", new TextLayout { Markup = true }), font.MeasureString("To")], [font.MeasureString(Text, Rich), new(300, 100)],
            [new(font.Ascent), new(baked.Ascent)]];
    }

    private static object Carets(IsoglyphFont font)
    {
        using var label = new TextLabel(font, new TextStyle(), "a👍🏽 [url=gate]gate[/url]", new() { Markup = true, WrapWidth = 400, Align = TextAlign.Right });
        TextGeometry geometry = label.Geometry;
        Caret caret = default;
        int[] walk = [.. new[] { CaretMove.Right, CaretMove.Right, CaretMove.LineEnd, CaretMove.PreviousWord }.Select(step => (caret = geometry.Move(caret, step)).Index)];
        (TextLink? link, CaretShape end) = (geometry.GetLinkAt(new(390, 20)), geometry.GetShapeOf(new(10)));
        label.Text = "b";
        return new { walk, link, end = end.Top, clusters = label.ClusterCount, after = label.Geometry.Text };
    }

    private static string MessageOf(Func<object> action)
    {
        try
        {
            return action().ToString()!;
        }
        catch (Exception error)
        {
            return $"{error.GetType().Name}: {error.Message}";
        }
    }

    private static string[] Mistakes(Pictures pictures, IsoglyphFont font, IsoglyphFont baked)
    {
        IsoglyphFont gone = pictures.Load("Lato-Bold.ttf");
        gone.Dispose();
        object SetTag(Action set)
        {
            set();
            return "No error";
        }
        return [.. new Func<object>[]
        {
            () => pictures.Load("absent.ttf"), () => pictures.Load("cut.ttf"), () => pictures.Load("Roboto-Regular.ttf", "tile.png"),
            () => pictures.Load("Inter-roman.var.ttf?wdth=70"), () => gone.MeasureString("a"), () => new TextLabel(baked, Sticker),
            () => SetTag(() => font.SetTag("bad", """{"fill": "bleu"}""")), () => SetTag(() => font.SetIcon("bad", new MemoryStream("\u0089PN"u8.ToArray()))),
            () => font.MeasureString("a", Sticker with { Halo = new(9, Color.White) }), () => font.MeasureString("a", new TextLayout { Json = "{" }),
            () => font.MeasureString("a\ud83d[bold]\0", Rich), () => baked.MeasureString("[b]", Rich).X > 0,
            () => font.MeasureString("a", Sticker with { Size = float.NaN }), () => font.Language = "not a language",
            () => SetTag(() => font.SetTag("fire", TextStyle.Preset("fire"))),
        }.Select(MessageOf)];
    }
}
