using System.Runtime.CompilerServices;
using Isoglyph.Engine;
using Microsoft.Xna.Framework;
using Microsoft.Xna.Framework.Graphics;

namespace Isoglyph;

/// <summary>Hands files and textures to the engine, which knows each by a name.</summary>
internal sealed class LiveResources : IDisposable
{
    private readonly ConditionalWeakTable<Texture2D, string> textures = [];
    private int count;

    public Host Host { get; } = new();

    public static Color ToStraight(Color color)
    {
        int Channel(int value) => color.A == 0 ? 0 : (255 * value + color.A / 2) / color.A;
        return new(Channel(color.R), Channel(color.G), Channel(color.B), color.A);
    }

    /// <summary>Messages show the name, so it starts with the file's own.</summary>
    public string Add(string fileName, Stream stream)
    {
        using var bytes = new MemoryStream();
        stream.CopyTo(bytes);
        string name = $"{Path.GetFileName(fileName)} ({Interlocked.Increment(ref count)})";
        Host.Add(name, bytes.GetBuffer().AsSpan(0, (int)bytes.Length));
        return name;
    }

    /// <summary>The texture is read once, and is taken to be premultiplied.</summary>
    public string? NameOf(Texture2D? texture)
    {
        if (texture is null) return null;
        if (textures.TryGetValue(texture, out string? name)) return name;
        if (texture.Format != SurfaceFormat.Color)
            throw new ArgumentException($"A texture for a font with no atlas must have the format Color, and not {texture.Format}.", nameof(texture));
        var texels = new Color[texture.Width * texture.Height];
        texture.GetData(texels);
        using var straight = new Texture2D(texture.GraphicsDevice, texture.Width, texture.Height);
        straight.SetData(Array.ConvertAll(texels, ToStraight));
        using var png = new MemoryStream();
        straight.SaveAsPng(png, texture.Width, texture.Height);
        png.Position = 0;
        textures.Add(texture, name = Add("a texture", png));
        return name;
    }

    public void Dispose() => Host.Dispose();
}
