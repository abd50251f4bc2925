using Microsoft.Xna.Framework.Graphics;

namespace Isoglyph;

internal static class DeviceResets
{
    /// <summary>Calls <paramref name="restore"/> after each reset of the device, without keeping the owner alive.</summary>
    public static void Follow<T>(GraphicsDevice device, T owner, Action<T> restore) where T : class
    {
        var weak = new WeakReference<T>(owner);
        void OnReset(object? sender, EventArgs arguments)
        {
            if (weak.TryGetTarget(out T? alive)) restore(alive);
            else device.DeviceReset -= OnReset;
        }
        device.DeviceReset += OnReset;
    }
}
