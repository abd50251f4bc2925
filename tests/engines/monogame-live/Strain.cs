using System.Reflection;
using Isoglyph;
using Microsoft.Xna.Framework;

/// <summary>What a long game does: it fills the atlas, loads on another thread, and goes through many fonts.</summary>
internal static class Strain
{
    private const string Cjk = "NotoSansCJK-Regular.ttc";

    private static string Kanji(int first, int count) => string.Concat(Enumerable.Range(0x4E00 + first, count).Select(code => (char)code));

    /// <summary>Each of two pages fits the atlas, but not both. Counts the rows that show in the first frame of the second.</summary>
    public static int RowsOfSecondPage(Pictures pictures)
    {
        const int Columns = 78, RowPixels = 9;
        using IsoglyphFont font = pictures.Load(Cjk);
        var style = new TextStyle { Size = 8 };
        byte[] Page(int first, int rows) => pictures.Capture(() =>
        {
            pictures.Texts.Begin();
            for (int row = 0; row < rows; ++row) pictures.Texts.DrawString(font, Kanji(first + row * Columns, Columns), new(0, row * RowPixels), style);
            pictures.Texts.End();
        });
        Page(0, 49);
        byte[] second = Page(6000, 49);
        return Enumerable.Range(0, 49).Count(row => second.AsSpan(4 * Pictures.Width * (row * RowPixels + 6), 4 * Pictures.Width).ContainsAnyExcept((byte)0));
    }

    /// <summary>How many frames are drawn while another thread reads a texture and makes glyphs. A deadlock never returns.</summary>
    public static int FramesWhileLoading(Pictures pictures, IsoglyphFont font)
    {
        var style = new TextStyle { FillTexture = pictures.LoadTexture("tile.png") };
        var loading = Task.Run(() => font.Warm(Kanji(12000, 300), style));
        int frames = 0;
        for (; !loading.IsCompleted; ++frames)
        {
            pictures.Texts.Begin();
            pictures.Texts.DrawString(font, "Loading", default, style with { FillTexture = null });
            pictures.Texts.End();
            // A game's loop does this: it runs what other threads have asked of the GPU.
            typeof(Game).Assembly.GetType("Microsoft.Xna.Framework.Threading")!.GetMethod("Run", BindingFlags.NonPublic | BindingFlags.Static)!.Invoke(null, null);
        }
        loading.Wait();
        return frames;
    }

    /// <summary>Whether markup in a SpriteBatch moves with a time, though the only TextBatch that draws has none.</summary>
    public static bool Waves(Pictures pictures, IsoglyphFont font)
    {
        using TextBatch clock = new(pictures.Device), timeless = new(pictures.Device);
        byte[] At(double seconds) => pictures.Capture(() =>
        {
            clock.Time = TimeSpan.FromSeconds(seconds);
            pictures.Sprites.Begin(effect: font.Effect);
            pictures.Sprites.DrawString(font, "[wave]Waves[/wave]", new(20, 20), Color.White, layout: new() { Markup = true });
            pictures.Sprites.End();
            timeless.Begin();
            timeless.DrawString(font, "Still", new(20, 100), new TextStyle());
            timeless.End();
        });
        byte[] first = At(0.3);
        return !first.SequenceEqual(At(0.6)) && first.SequenceEqual(At(0.3));
    }

    /// <summary>The growth of the process over ten fonts of 20 MB that are loaded, drawn and disposed.</summary>
    public static long MegabytesKept(Pictures pictures, IsoglyphFont kept)
    {
        void Frame(IsoglyphFont font)
        {
            pictures.Texts.Begin();
            pictures.Texts.DrawString(font, "奈良", default, new TextStyle());
            pictures.Texts.End();
            pictures.Device.Present();
        }
        long before = 0;
        for (int i = -1; i < 10; ++i)
        {
            using (IsoglyphFont font = pictures.Load(Cjk)) Frame(font);
            for (int frame = 0; frame < 6; ++frame) Frame(kept);
            GC.Collect(2, GCCollectionMode.Aggressive, true, true);
            if (i < 0) before = Environment.WorkingSet;
        }
        return (Environment.WorkingSet - before) >> 20;
    }
}
