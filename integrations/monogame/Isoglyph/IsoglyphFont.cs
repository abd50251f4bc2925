using System.Text;
using System.Text.Json.Nodes;
using Microsoft.Xna.Framework;
using Microsoft.Xna.Framework.Content;
using Microsoft.Xna.Framework.Graphics;

namespace Isoglyph;

/// <summary>
/// A font of either of two kinds. A font file, with its fallbacks, draws any text. A baked atlas, isoglyph's or
/// msdf-atlas-gen's, needs no native library. Use a font from one thread at a time.
/// </summary>
public sealed class IsoglyphFont : IDisposable
{
    // A font has either these fields and an Atlas, or Live.
    private readonly Face[] faces = null!;
    private readonly Typesetter typesetter = null!;
    private char[] copied = [];

    internal IsoglyphFont(Atlas atlas, Face[] faces)
    {
        (Atlas, this.faces) = (atlas, faces);
        typesetter = new(atlas, faces);
    }

    private IsoglyphFont(LiveFont live) => Live = live;

    /// <summary>Pixels per em, for plain text. A style has its own.</summary>
    public float Size { get; set; } = 32;
    /// <summary>Added between the letters of plain text, in em.</summary>
    public float Spacing { get; set; }
    /// <summary>From one baseline of plain text to the next, in em. 0 is the font's.</summary>
    public float LineHeight { get; set; }
    /// <summary>From the top of a text to its first baseline, in em.</summary>
    public float Ascent => Live?.Ascent ?? faces[0].Ascent;

    /// <summary>A BCP 47 tag, for local forms and line breaks, unless a style has its own. A baked atlas has none.</summary>
    public string? Language
    {
        get => Live?.Language;
        set => Live?.Change(value, UsesInstalledFonts);
    }

    /// <summary>Whether the machine's own fonts are tried for characters that the font and its fallbacks lack. A baked atlas never does.</summary>
    public bool UsesInstalledFonts
    {
        get => Live?.UsesInstalledFonts ?? false;
        set => Live?.Change(Language, value);
    }

    /// <summary>
    /// The effect for <see cref="SpriteBatch.Begin"/>. It draws sprites as usual, and also the text of this atlas, or
    /// of all font files. The effect is disposed with the last font that uses it.
    /// </summary>
    public Effect Effect => Live is null ? Atlas.Effects["Standard"] : Live.OpenEngine.Effects.Sprites;
    /// <summary>
    /// Like Effect, but with more samples, for text below about 14 pixels. A font file takes those samples
    /// automatically.
    /// </summary>
    public Effect SmallTextEffect => Live is null ? Atlas.Effects["SmallText"] : Effect;

    internal Atlas Atlas { get; } = null!;
    internal LiveFont? Live { get; }

    /// <summary>
    /// Loads a font file: TrueType, OpenType, WOFF or WOFF2. The path may end with axes or a face, as in "Inter.ttf?wght=700" or "Noto.ttc?face=2".
    /// Or loads an atlas's JSON, and the PNG or the pages beside it. A relative path is from the game's folder.
    /// </summary>
    /// <exception cref="InvalidDataException">It is neither.</exception>
    /// <exception cref="PlatformNotSupportedException">It is a font file, and there is no native library.</exception>
    public static IsoglyphFont FromFile(GraphicsDevice device, string jsonPath) => FromStreams(device, jsonPath, OpenFile);

    /// <summary>Loads a font file, and the font files to try in turn for the characters that it lacks.</summary>
    /// <inheritdoc cref="FromFile(GraphicsDevice, string)" path="/exception"/>
    public static IsoglyphFont FromFile(GraphicsDevice device, string path, params string[] fallbacks) =>
        fallbacks.Length == 0 ? FromFile(device, path) : new(new LiveFont(device, Opened([path, .. fallbacks], OpenFile)));

    /// <summary>The same, from streams. They are read to their ends now, and left open.</summary>
    /// <inheritdoc cref="FromFile(GraphicsDevice, string)" path="/exception"/>
    public static IsoglyphFont FromStream(GraphicsDevice device, Stream font, params Stream[] fallbacks) =>
        new(new LiveFont(device, fallbacks.Prepend(font).Select(stream => ((stream as FileStream)?.Name ?? "a stream", stream))));

    /// <summary>As <see cref="FromFile(GraphicsDevice, string)"/>, from wherever <paramref name="open"/> finds each path.</summary>
    public static IsoglyphFont FromStreams(GraphicsDevice device, string jsonPath, Func<string, Stream> open) =>
        Path.GetExtension(LiveFont.PathOf(jsonPath)).ToUpperInvariant() is ".TTF" or ".OTF" or ".TTC" or ".OTC" or ".WOFF" or ".WOFF2"
            ? new(new LiveFont(device, Opened([jsonPath], open))) : Create(device, jsonPath, AtlasFiles.Read(jsonPath, open));

    /// <summary>
    /// Returns another of the atlas's fonts, by its index from 0. The other fonts are its fallbacks, and all share one
    /// effect.
    /// </summary>
    public IsoglyphFont Variant(int index)
    {
        RequireAtlas();
        ArgumentOutOfRangeException.ThrowIfGreaterThanOrEqual((uint)index, (uint)Atlas.Faces.Length, nameof(index));
        return new(Atlas, [.. Atlas.Faces.OrderBy(face => face != Atlas.Faces[index])]) { Size = Size, Spacing = Spacing, LineHeight = LineHeight };
    }

    /// <summary>Returns another of the atlas's fonts, by the name that <c>-fontname</c> gave it.</summary>
    public IsoglyphFont Variant(string name) => Array.FindIndex(RequireAtlas().Faces, face => face.Name == name) is >= 0 and int index ? Variant(index)
        : throw new ArgumentException($"The atlas has no font named \"{name}\"; name one with -fontname when you bake it.", nameof(name));

    /// <summary>Makes <c>[name]</c> a tag of this font's markup. <paramref name="json"/> has the keys of a span, as in <c>{"fill": "crimson", "weight": 700}</c>.</summary>
    /// <exception cref="InvalidDataException">They are not the keys of a span.</exception>
    /// <exception cref="NotSupportedException">The font is a baked atlas.</exception>
    public void SetTag(string name, string json) => RequireLive("A tag").SetTag(name, json);

    /// <summary>
    /// Adds a tag that gives its text a style's fill, outlines, glow, shadow, opacity, thickness, slant and spacing.
    /// </summary>
    public void SetTag(string name, TextStyle style) => RequireLive("A tag").SetTag(name, style);

    /// <summary>
    /// Adds a tag that sets its text in another font, which must outlive this font. The names "b", "i" and "code" set
    /// the fonts of those built-in tags.
    /// </summary>
    public void SetTag(string name, IsoglyphFont font) =>
        SetTag(name, new JsonObject { ["font"] = new JsonArray([.. font.RequireLive("A tag").Names.Select(one => (JsonNode)one)]) }.ToJsonString());

    /// <summary>An icon for <c>[name]</c> or <c>[img]name[/img]</c>, 1 em high. The texture is premultiplied, and is read now.</summary>
    public void SetIcon(string name, Texture2D texture) => RequireLive("An icon").SetIcon(name, Live!.OpenEngine.Resources.Add(texture));

    /// <summary>Adds an icon from a PNG, or from an SVG, which is painted as the letters are.</summary>
    public void SetIcon(string name, Stream file) => RequireLive("An icon").SetIcon(name, Live!.OpenEngine.Resources.Add(name, file));

    /// <summary>Makes the glyphs of a text now, as on a loading screen, for plain text or for a style. A baked atlas has nothing to make.</summary>
    public void Warm(ReadOnlySpan<char> text, TextStyle? style = null) => Live?.Engine.Warm(text, style is null ? Live.KeyOf(this, 1) : Live.KeyOf(style));

    /// <summary>
    /// Uses your own build of the effect, which every platform but DesktopGL needs. Build Isoglyph.fx for an atlas, or
    /// IsoglyphLive.fx for font files. All font files share one effect.
    /// </summary>
    public void UseEffect(Effect effect)
    {
        if (Live is not null)
        {
            Live.OpenEngine.Effects.Use(effect);
            return;
        }
        Atlas.Effects.Forget();
        Atlas.Effects.Source = effect;
    }

    /// <summary>
    /// Measures a text, in pixels. The width is that of the widest line, or the wrap width if lines are aligned within
    /// it. Curved text is measured as if it were straight.
    /// </summary>
    public Vector2 MeasureString(ReadOnlySpan<char> text, TextLayout layout = default) =>
        text.IsEmpty ? Vector2.Zero : Live?.Measure(Live.KeyOf(this, 1), text, layout) ?? Set(text, layout).Frame.Size * Size;

    /// <inheritdoc cref="MeasureString(ReadOnlySpan{char}, TextLayout)"/>
    public Vector2 MeasureString(StringBuilder text, TextLayout layout = default) => MeasureString(Copy(text), layout);

    /// <summary>Measures a text in a style. Outlines and effects are not counted.</summary>
    public Vector2 MeasureString(ReadOnlySpan<char> text, TextStyle style, TextLayout layout = default) =>
        text.IsEmpty ? Vector2.Zero : Live?.Measure(Live.KeyOf(style), text, layout) ?? Set(text, style, layout).Frame.Size * style.Size;

    /// <inheritdoc cref="MeasureString(ReadOnlySpan{char}, TextStyle, TextLayout)"/>
    public Vector2 MeasureString(StringBuilder text, TextStyle style, TextLayout layout = default) => MeasureString(Copy(text), style, layout);

    /// <summary>Frees the font. A variant owns nothing, and lasts as long as the font that was loaded.</summary>
    public void Dispose()
    {
        Live?.Dispose();
        if (Live is not null || faces != Atlas.Faces) return;
        Atlas.Effects.Dispose();
        Atlas.Texture.Dispose();
    }

    internal static Stream OpenFile(string path) => Path.IsPathRooted(path) ? File.OpenRead(path) : TitleContainer.OpenStream(path);

    internal static IsoglyphFont Create(GraphicsDevice device, string name, AtlasFiles files)
    {
        ArgumentNullException.ThrowIfNull(device);
        Atlas atlas = AtlasFiles.Blaming(name, () => new Atlas(device, files));
        return new(atlas, atlas.Faces);
    }

    internal LiveFont RequireLive(string what) =>
        Live ?? throw new NotSupportedException($"{what} needs a font that was loaded from its own file, and not from a baked atlas.");

    internal Typesetter Set(ReadOnlySpan<char> text, in TextLayout layout)
    {
        ObjectDisposedException.ThrowIf(Atlas.Texture.IsDisposed, this);
        typesetter.Set(text, Size, Spacing, LineHeight, layout);
        return typesetter;
    }

    internal Typesetter Set(ReadOnlySpan<char> text, TextStyle style, in TextLayout layout)
    {
        ObjectDisposedException.ThrowIf(Atlas.Texture.IsDisposed, this);
        ArgumentNullException.ThrowIfNull(style);
        typesetter.Set(text, style.Size, style.Spacing, style.LineHeight, layout);
        return typesetter;
    }

    internal ReadOnlySpan<char> Copy(StringBuilder text)
    {
        ArgumentNullException.ThrowIfNull(text);
        if (copied.Length < text.Length) copied = new char[2 * text.Length];
        text.CopyTo(0, copied, text.Length);
        return copied.AsSpan(0, text.Length);
    }

    private static IEnumerable<(string, Stream)> Opened(string[] paths, Func<string, Stream> open)
    {
        foreach (string path in paths)
        {
            using Stream stream = open(LiveFont.PathOf(path));
            yield return (path, stream);
        }
    }

    private Atlas RequireAtlas() => Live is null ? Atlas : throw new NotSupportedException("Only a baked atlas has variants. Load the other font's file.");
}

/// <summary>Content assets refer to this reader by its name.</summary>
internal sealed class IsoglyphFontReader : ContentTypeReader<IsoglyphFont>
{
    protected override IsoglyphFont Read(ContentReader input, IsoglyphFont existingInstance) =>
        IsoglyphFont.Create(input.GetGraphicsDevice(), input.AssetName, AtlasFiles.ReadFrom(input));
}
