// Times frames of 2,000 outlined labels that move and fade, 5% of them with new text. bench/engines.js runs it.
// With a contender's name as its argument, it prints only the memory that the labels take.

using System.Diagnostics;
using System.Text.Json;
using FontStashSharp;
using Isoglyph;
using Microsoft.Xna.Framework;
using Microsoft.Xna.Framework.Graphics;
using TextStyle = Isoglyph.TextStyle;

const int Count = 2000, NewTexts = 100, Size = 20, Rounds = 5;
string[] names = ["Goblin", "Archer", "Wolf", "Knight", "Mage", "Troll", "Rogue", "Wisp"];
string[] contenders = ["Nothing", "FontStashSharp", "DrawString", "TextLabel", "FontStashSharp, no outline", "SpriteBatch, no outline"];

using var game = new Game { IsFixedTimeStep = false };
_ = new GraphicsDeviceManager(game) { PreferredBackBufferWidth = 1280, PreferredBackBufferHeight = 720, SynchronizeWithVerticalRetrace = false };
game.RunOneFrame();
GraphicsDevice device = game.GraphicsDevice;
using var sprites = new SpriteBatch(device);
using var batch = new TextBatch(device);
var style = new TextStyle { Size = Size, Outlines = [new(0.1f, Color.Black)] };
Random random = new(1);
(IsoglyphFont ours, DynamicSpriteFont theirs) = Load("Roboto-Regular.ttf");
string[] texts = [];
TextLabel[] labels = [];

if (args is [string only])
{
    Start(only, 1);
    Frame(only, 0);
    double before = ResidentMegabytes();
    Start(only, Count);
    for (int frame = 0; frame < 20; ++frame) Frame(only, frame);
    Console.WriteLine($"RESULT {JsonSerializer.Serialize(ResidentMegabytes() - before)}");
    return;
}

Dictionary<string, List<double>> frames = contenders.ToDictionary(name => name, _ => new List<double>());
// The first round lets the compiler finish with all of them.
for (int round = 0; round <= Rounds; ++round)
{
    foreach (string name in contenders)
    {
        Start(name, Count);
        for (int frame = 0; frame < (round == 0 ? 400 : 60); ++frame)
        {
            double milliseconds = Frame(name, frame % 60);
            if (round > 0 && frame >= 10) frames[name].Add(milliseconds);
        }
    }
}

// The frame in which a label gets 200 kanji that have never been drawn.
(ours, theirs) = Load("NotoSansCJK.otf");
Dictionary<string, List<double>> first = contenders[1..3].ToDictionary(name => name, _ => new List<double>());
for (int round = 0; round <= Rounds; ++round)
{
    foreach ((string name, List<double> times) in first)
    {
        Start(name, 1);
        Frame(name, 0);
        texts[0] = string.Concat(Enumerable.Range(0, 200).Select(i => (char)(0x4E00 + 100 * i + round) + (i % 25 == 24 ? "\n" : "")));
        double milliseconds = Frame(name, 0);
        if (round > 0) times.Add(milliseconds);
    }
}
Console.WriteLine($"RESULT {JsonSerializer.Serialize(new { frames, first })}");

(IsoglyphFont, DynamicSpriteFont) Load(string file)
{
    var system = new FontSystem();
    system.AddFont(File.ReadAllBytes(file));
    var font = IsoglyphFont.FromFile(device, Path.GetFullPath(file));
    font.Size = Size;
    // FontStashSharp's size is from the ascender to the descender.
    return (font, system.GetFont(font.MeasureString("x").Y));
}

string NewText() => $"{names[random.Next(names.Length)]} {random.Next(10_000)}";

void Start(string name, int count)
{
    random = new(1);
    Array.ForEach(labels, label => label.Dispose());
    texts = [.. Enumerable.Range(0, name == "Nothing" ? 0 : count).Select(_ => NewText())];
    labels = name == "TextLabel" ? [.. texts.Select(text => new TextLabel(ours, style, text))] : [];
}

double Frame(string name, int frame)
{
    long start = Stopwatch.GetTimestamp();
    for (int turn = 0; turn < NewTexts && texts.Length == Count; ++turn)
    {
        int i = random.Next(Count);
        texts[i] = NewText();
        if (labels.Length > 0) labels[i].Text = texts[i];
    }
    device.Clear(Color.Teal);
    int kind = Array.IndexOf(contenders, name);
    if (kind is 2 or 3) batch.Begin();
    else sprites.Begin(effect: kind == 5 ? ours.Effect : null);
    for (int i = 0; i < texts.Length; ++i)
    {
        var at = new Vector2(60 + i * 397 % 1100 + frame * 0.5f, 60 + i * 211 % 600 - frame * 0.3f);
        Color color = Color.White * (1 - (i + frame) % 50 / 60f);
        if (kind == 1) theirs.DrawText(sprites, texts[i], at, color, effect: FontSystemEffect.Stroked, effectAmount: 2);
        else if (kind == 2) batch.DrawString(ours, texts[i], at, style, color);
        else if (kind == 3) batch.Draw(labels[i], at, color);
        else if (kind == 4) theirs.DrawText(sprites, texts[i], at, color);
        else sprites.DrawString(ours, texts[i], at, color);
    }
    if (kind is 2 or 3) batch.End();
    else sprites.End();
    device.Present();
    return Stopwatch.GetElapsedTime(start).TotalMilliseconds;
}

static double ResidentMegabytes()
{
    GC.Collect(2, GCCollectionMode.Aggressive, true, true);
    return Environment.WorkingSet / 1e6;
}
