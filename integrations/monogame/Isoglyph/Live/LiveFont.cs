using System.Collections.Immutable;
using System.Diagnostics;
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
            // Read every font, so that a fallback that is not a font is an error too. Go backwards, so that the first
            // font's metrics are kept.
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
    public LiveTags Tags { get; } = new();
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

    /// <summary>For a new style, call it before the engine is locked.</summary>
    public StyleKey KeyOf(TextStyle style)
    {
        ObjectDisposedException.ThrowIf(isDisposed, typeof(IsoglyphFont));
        ArgumentNullException.ThrowIfNull(style);
        _ = Engine.Resources.NameOf(style.FillTexture);
        return StyleKey.Of(this, style);
    }

    /// <summary>For plain text. At small sizes it takes more samples.</summary>
    public StyleKey KeyOf(IsoglyphFont font, float scale) =>
        KeyOf(Plain) with { Size = font.Size, Spacing = font.Spacing, LineHeight = font.LineHeight, IsSmall = font.Size * scale <= 14 };

    /// <summary>In pixels.</summary>
    public System.Numerics.Vector2 Measure(in StyleKey key, ReadOnlySpan<char> text, in TextLayout layout)
    {
        if (key.Size <= 0) return default;
        lock (Engine) return Engine.Labels.Measure(key, text, layout).Size * key.Size;
    }

    public void Change(string? language, bool usesInstalledFonts)
    {
        if (language == Language && usesInstalledFonts == UsesInstalledFonts) return;
        // A wrong language is refused now, and not by every later string.
        lock (OpenEngine) WithLabel(new() { ["font"] = Names[0], ["style"] = new JsonObject { ["language"] = language ?? "" } }, laysOut: true);
        (Language, UsesInstalledFonts) = (language, usesInstalledFonts);
        ++Version;
    }

    public void SetTag(string name, TextStyle style)
    {
        ArgumentNullException.ThrowIfNull(style);
        string? texture = OpenEngine.Resources.NameOf(style.FillTexture);
        if (style.Halo.Width > 0 || style.Bevel.Width > 0 || style.Noise.Amount != 0 || style.Noise.Thickness != 0 || !style.Ramp.IsDefaultOrEmpty)
            Trace.TraceWarning($"isoglyph: the tag {name} leaves out its style's halo, bevel, noise and ramp, which only a whole string can have");
        lock (Engine) SetTag(name, Engine.Json.OfSpan(style, texture).ToString(), style.FillTexture);
    }

    /// <summary>The font then owns the resource.</summary>
    public void SetIcon(string name, string resource)
    {
        lock (OpenEngine)
        {
            resources.Add(resource);
            SetTag(name, new JsonObject { ["icon"] = resource }.ToJsonString(), resource);
        }
    }

    /// <summary><paramref name="json"/> has the keys of a span. <paramref name="owned"/> is the texture that it needs, or its icon's resource.</summary>
    public void SetTag(string name, string json, object? owned = null)
    {
        lock (OpenEngine)
        {
            try
            {
                var tag = JsonNode.Parse(json);
                // The engine checks it now, so that a mistake does not wait for the first markup.
                WithLabel(new JsonObject { ["tags"] = new JsonObject { [name] = tag }, ["font"] = Names[0], ["markup"] = true, ["text"] = $"[{name}]" },
                    laysOut: tag is JsonObject keys && keys.ContainsKey("icon"));
            }
            catch (Exception error) when (error is JsonException or IsoglyphException)
            {
                throw new InvalidDataException($"the tag {name}: {error.Message}", error);
            }
            if (Tags.Set(name, json, owned) is string replaced && resources.Remove(replaced)) Engine.Resources.Host.Remove(replaced);
            ++Version;
        }
    }

    public void Dispose()
    {
        if (isDisposed) return;
        isDisposed = true;
        resources.ForEach(Engine.Resources.Host.Remove);
        lock (Engine) Engine.Labels.TrimSoon();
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
