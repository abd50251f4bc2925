using Microsoft.Xna.Framework;
using Microsoft.Xna.Framework.Graphics;

namespace Isoglyph;

/// <summary>
/// A texture of one texel, which stands for text in a SpriteBatch. The atlas itself is in another slot, so the batch's sampler and
/// its other sprites are left alone.
/// </summary>
internal sealed class Marker : IDisposable
{
    private static int count;

    public Marker(GraphicsDevice device)
    {
        // The colour differs from any sprite's and from every other marker's. Without the effect, text shows as green
        // boxes.
        int number = Interlocked.Increment(ref count);
        Color = new(1 + number % 61, 251, 1 + number / 61 % 61, 2);
        Texture = new(device, 1, 1);
        Paint();
        DeviceResets.Follow(device, this, marker => marker.Paint());
    }

    public Color Color { get; }
    public Texture2D Texture { get; }

    public void Dispose() => Texture.Dispose();

    private void Paint()
    {
        if (!Texture.IsDisposed) Texture.SetData([Color]);
    }
}
