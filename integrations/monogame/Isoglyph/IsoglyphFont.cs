using System.Text;
using Microsoft.Xna.Framework;
using Microsoft.Xna.Framework.Content;
using Microsoft.Xna.Framework.Graphics;

namespace Isoglyph;

/// <summary>A font from a distance-field atlas, isoglyph's or msdf-atlas-gen's. Use it from one thread at a time.</summary>
public sealed class IsoglyphFont : IDisposable
{
    private readonly Face[] faces;
    private readonly Typesetter typesetter;
    private char[] copied = [];

    internal IsoglyphFont(Atlas atlas, Face[] faces)
    {
        (Atlas, this.faces) = (atlas, faces);
        typesetter = new(atlas, faces);
    }

    /// <summary>Pixels per em, for plain text. A style has its own.</summary>
    public float Size { get; set; } = 32;
    /// <summary>Added between the letters of plain text, in em.</summary>
    public float Spacing { get; set; }
    /// <summary>From one baseline of plain text to the next, in em. 0 is the font's.</summary>
    public float LineHeight { get; set; }
    /// <summary>From the top of a text to its first baseline, in em.</summary>
    public float Ascent => faces[0].Ascent;

    /// <summary>For <see cref="SpriteBatch.Begin"/>. It draws this atlas's text, and any sprites as usual.</summary>
    public Effect Effect => Atlas.Effects["Standard"];
    /// <summary>The same, with more samples: for text under about 14 pixels.</summary>
    public Effect SmallTextEffect => Atlas.Effects["SmallText"];

    internal Atlas Atlas { get; }

    /// <summary>Loads the JSON, and the PNG or the pages beside it. A relative path is from the game's folder.</summary>
    /// <exception cref="InvalidDataException">They are not such an atlas.</exception>
    public static IsoglyphFont FromFile(GraphicsDevice device, string jsonPath) => FromStreams(device, jsonPath, OpenFile);

    /// <summary>The same, from wherever <paramref name="open"/> finds each path.</summary>
    public static IsoglyphFont FromStreams(GraphicsDevice device, string jsonPath, Func<string, Stream> open) =>
        Create(device, jsonPath, AtlasFiles.Read(jsonPath, open));

    /// <summary>Another of the atlas's fonts, by its place from 0. The rest are its fallbacks, and all share one effect.</summary>
    public IsoglyphFont Variant(int index)
    {
        ArgumentOutOfRangeException.ThrowIfGreaterThanOrEqual((uint)index, (uint)Atlas.Faces.Length, nameof(index));
        return new(Atlas, [.. Atlas.Faces.OrderBy(face => face != Atlas.Faces[index])]) { Size = Size, Spacing = Spacing, LineHeight = LineHeight };
    }

    /// <summary>The same, by the name that <c>-fontname</c> gave it.</summary>
    public IsoglyphFont Variant(string name) => Array.FindIndex(Atlas.Faces, face => face.Name == name) is >= 0 and int index ? Variant(index)
        : throw new ArgumentException($"The atlas has no font named \"{name}\"; name one with -fontname when you bake it.", nameof(name));

    /// <summary>Takes your own build of Isoglyph.fx, which any platform but DesktopGL needs.</summary>
    public void UseEffect(Effect effect)
    {
        Atlas.Effects.Forget();
        Atlas.Effects.Source = effect;
    }

    /// <summary>The widest line, or the wrap width that lines are aligned within, and the height of all, in pixels. A curved text is measured straight.</summary>
    public Vector2 MeasureString(ReadOnlySpan<char> text, TextLayout layout = default) =>
        text.IsEmpty ? Vector2.Zero : Set(text, layout).Frame.Size * Size;

    /// <inheritdoc cref="MeasureString(ReadOnlySpan{char}, TextLayout)"/>
    public Vector2 MeasureString(StringBuilder text, TextLayout layout = default) => MeasureString(Copy(text), layout);

    /// <summary>The same, in a style. Outlines and effects are not counted.</summary>
    public Vector2 MeasureString(ReadOnlySpan<char> text, TextStyle style, TextLayout layout = default) =>
        text.IsEmpty ? Vector2.Zero : Set(text, style, layout).Frame.Size * style.Size;

    /// <inheritdoc cref="MeasureString(ReadOnlySpan{char}, TextStyle, TextLayout)"/>
    public Vector2 MeasureString(StringBuilder text, TextStyle style, TextLayout layout = default) => MeasureString(Copy(text), style, layout);

    /// <summary>Frees the atlas. A variant owns nothing, and lasts as long as the font that was loaded.</summary>
    public void Dispose()
    {
        if (faces != Atlas.Faces) return;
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
        if (copied.Length < text.Length) copied = new char[2 * text.Length];
        text.CopyTo(0, copied, text.Length);
        return copied.AsSpan(0, text.Length);
    }
}

/// <summary>An asset names it.</summary>
internal sealed class IsoglyphFontReader : ContentTypeReader<IsoglyphFont>
{
    protected override IsoglyphFont Read(ContentReader input, IsoglyphFont existingInstance) =>
        IsoglyphFont.Create(input.GetGraphicsDevice(), input.AssetName, AtlasFiles.ReadFrom(input));
}
