using Microsoft.Xna.Framework.Graphics;
using MonoGame.Framework.Utilities;

namespace Isoglyph;

internal static class ReadyEffect
{
    /// <summary>The package's build of NAME.fx.</summary>
    public static Effect Load(GraphicsDevice device, string name)
    {
        if (PlatformInfo.MonoGamePlatform != MonoGamePlatform.DesktopGL)
            throw new InvalidOperationException($"The ready effect is for DesktopGL. Build {name}.fx with your content, and pass it to UseEffect.");
        using var code = new BinaryReader(typeof(ReadyEffect).Assembly.GetManifestResourceStream(name)!);
        return new(device, code.ReadBytes((int)code.BaseStream.Length));
    }
}
