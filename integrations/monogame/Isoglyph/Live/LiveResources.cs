using System.Collections.Concurrent;
using System.Runtime.CompilerServices;
using Isoglyph.Engine;
using Microsoft.Xna.Framework;
using Microsoft.Xna.Framework.Graphics;

namespace Isoglyph;

/// <summary>Hands files and textures to the engine, which knows each by a name.</summary>
internal sealed class LiveResources : IDisposable
{
    private readonly ConditionalWeakTable<Texture2D, Copy> copies = [];
    private readonly ConcurrentQueue<string> unwanted = new();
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
        ArgumentNullException.ThrowIfNull(stream);
        using var bytes = new MemoryStream();
        stream.CopyTo(bytes);
        string name = $"{Path.GetFileName(fileName)} ({Interlocked.Increment(ref count)})";
        Host.Add(name, bytes.GetBuffer().AsSpan(0, (int)bytes.Length));
        return name;
    }

    /// <summary>
    /// Adds a copy of a premultiplied texture, and returns its name. Reading a texture waits for the thread that draws,
    /// so the caller must not have locked the engine.
    /// </summary>
    public string Add(Texture2D texture)
    {
        ArgumentNullException.ThrowIfNull(texture);
        if (texture.Format != SurfaceFormat.Color)
            throw new ArgumentException($"A texture for a font file must have the format Color, and not {texture.Format}.", nameof(texture));
        var texels = new Color[texture.Width * texture.Height];
        texture.GetData(texels);
        using var straight = new Texture2D(texture.GraphicsDevice, texture.Width, texture.Height);
        straight.SetData(Array.ConvertAll(texels, ToStraight));
        using var png = new MemoryStream();
        straight.SaveAsPng(png, texture.Width, texture.Height);
        png.Position = 0;
        return Add("a texture", png);
    }

    /// <summary>As Add, the first time. The copy is kept until the texture has been collected.</summary>
    public string? NameOf(Texture2D? texture)
    {
        if (texture is null) return null;
        if (copies.TryGetValue(texture, out Copy? copy)) return copy.Name;
        while (unwanted.TryDequeue(out string? name)) Host.Remove(name);
        copies.TryAdd(texture, new(Add(texture), unwanted));
        return NameOf(texture);
    }

    public void Dispose() => Host.Dispose();

    private sealed class Copy(string name, ConcurrentQueue<string> unwanted)
    {
        ~Copy() => unwanted.Enqueue(name);

        public string Name => name;
    }
}
