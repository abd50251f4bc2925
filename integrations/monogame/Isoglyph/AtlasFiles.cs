using System.Buffers.Binary;
using System.Text.Json;

namespace Isoglyph;

/// <summary>An atlas's JSON, and the PNG of each page.</summary>
internal sealed record AtlasFiles(string Json, byte[][] Pages)
{
    private const int AssetVersion = 1;

    public static AtlasFiles Read(string jsonPath, Func<string, Stream> open)
    {
        using var reader = new StreamReader(open(jsonPath));
        string json = reader.ReadToEnd();
        return Blaming(jsonPath, () =>
        {
            using var document = JsonDocument.Parse(json.TrimStart().StartsWith('{') ? json : "{}");
            if (!document.RootElement.TryGetProperty("atlas", out JsonElement header))
                throw new InvalidDataException("this is not the JSON of an atlas; bake one with isoglyph atlas -json. If it is a font, load it with FromStream");
            if (header.GetProperty("type").GetString() is not ("sdf" or "psdf" or "msdf" or "mtsdf"))
                throw new InvalidDataException("this is no distance field; bake it with -type mtsdf");
            IEnumerable<string> paths = header.TryGetProperty("pages", out JsonElement names) && names.GetArrayLength() > 0
                ? names.EnumerateArray().Select(name => Path.Join(Path.GetDirectoryName(jsonPath), name.GetString()))
                : [Path.ChangeExtension(jsonPath, ".png")];
            return new AtlasFiles(json, [.. paths.Select(path => ReadPage(path, open, header))]);
        });
    }

    /// <summary>Turns any error in a file's content into one kind of exception, which names the file.</summary>
    public static T Blaming<T>(string name, Func<T> read)
    {
        try
        {
            return read();
        }
        catch (Exception error) when (error is InvalidDataException or JsonException or KeyNotFoundException or InvalidOperationException or FormatException)
        {
            throw new InvalidDataException($"{name}: {error.Message}", error);
        }
    }

    public static AtlasFiles ReadFrom(BinaryReader asset)
    {
        if (asset.ReadInt32() > AssetVersion)
            throw new InvalidDataException("This asset was built with a newer isoglyph; update the package.");
        return new(asset.ReadString(), [.. Enumerable.Range(0, asset.ReadInt32()).Select(_ => asset.ReadBytes(asset.ReadInt32()))]);
    }

    public void WriteTo(BinaryWriter asset)
    {
        asset.Write(AssetVersion);
        asset.Write(Json);
        asset.Write(Pages.Length);
        foreach (byte[] page in Pages)
        {
            asset.Write(page.Length);
            asset.Write(page);
        }
    }

    private static byte[] ReadPage(string path, Func<string, Stream> open, JsonElement header)
    {
        using Stream file = open(path);
        using var copy = new MemoryStream();
        file.CopyTo(copy);
        byte[] png = copy.ToArray();
        if (png is not [_, (byte)'P', (byte)'N', (byte)'G', ..] || png.Length < 24)
            throw new InvalidDataException($"{path} is not a PNG");
        (int width, int height) = (BinaryPrimitives.ReadInt32BigEndian(png.AsSpan(16)), BinaryPrimitives.ReadInt32BigEndian(png.AsSpan(20)));
        if (width != header.GetProperty("width").GetInt32() || height != header.GetProperty("height").GetInt32())
            throw new InvalidDataException($"{path} is {width} x {height}, so it is not this atlas's image; bake both again");
        return png;
    }
}
