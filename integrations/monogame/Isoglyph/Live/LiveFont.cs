using System.Collections.Immutable;
using System.Text.Json;
using System.Text.Json.Nodes;
using Isoglyph.Engine;
using Microsoft.Xna.Framework.Graphics;

namespace Isoglyph;

/// <summary>A font file and its fallbacks, as the engine knows them, with the tags that its markup may name.</summary>
internal sealed class LiveFont
{
    private static readonly TextStyle Plain = new();

    private readonly List<string> resources = [];
    private readonly JsonObject tags = [];
    private bool isDisposed;

    /// <summary>Each name may end with settings, as in "Inter.ttf?wght=700". The streams are read now, and left open.</summary>
    public LiveFont(GraphicsDevice device, IEnumerable<(string Name, Stream Stream)> files)
    {
        ArgumentNullException.ThrowIfNull(device);
        Engine = LiveEngine.Take(device);
        try
        {
            foreach ((string name, Stream stream) in files)
            {
                resources.Add(Engine.Resources.Add(PathOf(name), stream));
                Names = Names.Add(resources[^1] + name[PathOf(name).Length..]);
            }
            // The last comes first, so that a fallback that is no font is an error too, and the metrics that stay are the first font's.
            lock (Engine) Names.Reverse().ToList().ForEach(ReadMetrics);
        }
        catch (Exception error)
        {
            Dispose();
            if (error is IsoglyphException) throw new InvalidDataException(error.Message, error);
            throw;
        }
    }

    public LiveEngine Engine { get; }
    public LiveEngine OpenEngine => isDisposed ? throw new ObjectDisposedException(nameof(IsoglyphFont)) : Engine;
    public ImmutableArray<string> Names { get; } = [];
    /// <summary>As JSON.</summary>
    public string Tags { get; private set; } = "{}";
    /// <summary>Goes up with each change that makes the font's styles and labels out of date.</summary>
    public int Version { get; private set; }
    // These three are in em. The height is from the ascender to the descender.
    public float Ascent { get; private set; }
    public float Height { get; private set; }
    public float LineHeight { get; private set; }
    public string? Language { get; private set; }
    public bool UsesInstalledFonts { get; private set; } = true;

    /// <summary>A name without the settings at its end.</summary>
    public static string PathOf(string name) => name.LastIndexOf('?') is >= 0 and int mark && name.IndexOf('=', mark) > 0 ? name[..mark] : name;

    public StyleKey KeyOf(TextStyle style)
    {
        ObjectDisposedException.ThrowIf(isDisposed, typeof(IsoglyphFont));
        ArgumentNullException.ThrowIfNull(style);
        return StyleKey.Of(this, style);
    }

    /// <summary>For plain text. At small sizes it takes more samples.</summary>
    public StyleKey KeyOf(IsoglyphFont font, float scale) =>
        KeyOf(Plain) with { Size = font.Size, Spacing = font.Spacing, LineHeight = font.LineHeight, IsSmall = font.Size * scale <= 14 };

    /// <summary>In pixels.</summary>
    public System.Numerics.Vector2 Measure(in StyleKey key, ReadOnlySpan<char> text, in TextLayout layout)
    {
        if (!(key.Size > 0)) return default;
        lock (Engine) return Engine.Labels.Measure(key, text, layout).Size * key.Size;
    }

    public void Change(string? language, bool usesInstalledFonts)
    {
        if (language != Language || usesInstalledFonts != UsesInstalledFonts) ++Version;
        (Language, UsesInstalledFonts) = (language, usesInstalledFonts);
    }

    /// <summary><paramref name="json"/> has the keys of a span.</summary>
    public void SetTag(string name, ReadOnlySpan<char> json)
    {
        try
        {
            var tag = JsonNode.Parse(json.ToString());
            // The engine checks it now, so that a mistake does not wait for the first markup.
            WithLabel(new JsonObject { ["tags"] = new JsonObject { [name] = tag?.DeepClone() }, ["font"] = Names[0], ["markup"] = true, ["text"] = $"[{name}]" },
                laysOut: tag is JsonObject keys && keys.ContainsKey("icon"));
            tags[name] = tag;
        }
        catch (Exception error) when (error is JsonException or IsoglyphException)
        {
            throw new InvalidDataException($"the tag {name}: {error.Message}", error);
        }
        Tags = tags.ToJsonString();
        ++Version;
    }

    public string AddFile(string name, Stream stream)
    {
        resources.Add(OpenEngine.Resources.Add(name, stream));
        return resources[^1];
    }

    public void Dispose()
    {
        if (isDisposed) return;
        isDisposed = true;
        resources.ForEach(Engine.Resources.Host.Remove);
        lock (Engine) Engine.Labels.Trim();
        Engine.Release();
    }

    private void ReadMetrics(string name)
    {
        LabelMetrics two = WithLabel(new() { ["font"] = name, ["text"] = "\n" }, laysOut: true);
        (Ascent, LineHeight) = (-two.Top, two.LastBaseline);
        Height = two.Height - LineHeight;
    }

    private LabelMetrics WithLabel(JsonObject keys, bool laysOut)
    {
        LabelId label = Engine.Batch.Add("", default);
        try
        {
            Engine.Batch.SetLabel(label, keys.ToJsonString());
            return laysOut ? Engine.Batch.Measure(label) : default;
        }
        finally
        {
            Engine.Batch.Remove(label);
        }
    }
}
