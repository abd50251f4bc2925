using Microsoft.Xna.Framework.Content.Pipeline;
using Microsoft.Xna.Framework.Content.Pipeline.Serialization.Compiler;

namespace Isoglyph.Pipeline;

/// <summary>An atlas's files as they are: no texture processor gets to change a texel.</summary>
public sealed class IsoglyphFontContent
{
    internal IsoglyphFontContent(AtlasFiles files) => Files = files;

    internal AtlasFiles Files { get; }
}

// This constructor, and the exception's, are those that both MGCB 3.8.3 and 3.8.6 have.
[ContentImporter([".json"], DisplayName = "Atlas - isoglyph", DefaultProcessor = nameof(IsoglyphFontProcessor))]
public sealed class IsoglyphFontImporter : ContentImporter<IsoglyphFontContent>
{
    public override IsoglyphFontContent Import(string filename, ContentImporterContext context)
    {
        try
        {
            return new(AtlasFiles.Read(filename, path =>
            {
                context.AddDependency(path);
                return File.OpenRead(path);
            }));
        }
        catch (Exception error) when (error is InvalidDataException or IOException)
        {
            throw new InvalidContentException(error.Message, error);
        }
    }
}

[ContentProcessor(DisplayName = "Atlas - isoglyph")]
public sealed class IsoglyphFontProcessor : ContentProcessor<IsoglyphFontContent, IsoglyphFontContent>
{
    public override IsoglyphFontContent Process(IsoglyphFontContent input, ContentProcessorContext context) => input;
}

[ContentTypeWriter]
internal sealed class IsoglyphFontWriter : ContentTypeWriter<IsoglyphFontContent>
{
    public override string GetRuntimeReader(TargetPlatform targetPlatform) => "Isoglyph.IsoglyphFontReader, Isoglyph.MonoGame";

    protected override void Write(ContentWriter output, IsoglyphFontContent value) => value.Files.WriteTo(output);
}
