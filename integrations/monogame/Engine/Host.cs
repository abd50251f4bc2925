using System.Runtime.InteropServices;
using System.Text;

namespace Isoglyph.Engine;

/// <summary>Supplies the fonts and images that styles name. Any number of batches and threads may share one.</summary>
public sealed unsafe class Host : IDisposable
{
    private nint handle;

    /// <summary>With <paramref name="usesSystem"/>, a name that was not added may also be a file or an installed font.</summary>
    /// <exception cref="PlatformNotSupportedException">There is no native library.</exception>
    public Host(bool usesSystem = true)
    {
        if (!HasLibrary)
        {
            throw new PlatformNotSupportedException(
                $"A font file needs isoglyph's native library, and none can be loaded on {RuntimeInformation.RuntimeIdentifier}. The package that "
                + "scripts/build-games makes has it for linux-x64, linux-arm64 and win-x64. On other platforms, bake the font with isoglyph atlas, "
                + "and load that atlas's JSON.");
        }
        var options = new Native.HostOptions { StructSize = (nuint)sizeof(Native.HostOptions), NoSystem = usesSystem ? 0 : 1 };
        handle = Native.isoglyph_host_create(&options);
    }

    /// <summary>Frees the host, as <see cref="Dispose"/> does.</summary>
    ~Host() => Free();

    /// <summary>Whether the native library can be loaded on this platform.</summary>
    public static bool HasLibrary { get; } = TryLibrary();

    internal nint Handle => handle != 0 ? handle : throw new ObjectDisposedException(nameof(Host));

    /// <summary>
    /// Copies these bytes, and registers them under this name. They may be a font, a PNG, an SVG or a style.
    /// </summary>
    public void Add(string name, ReadOnlySpan<byte> bytes)
    {
        nint host = Handle;
        fixed (byte* utf8 = Encoding.UTF8.GetBytes(name + '\0'))
        {
            void* copy = NativeMemory.Alloc((nuint)bytes.Length);
            bytes.CopyTo(new Span<byte>(copy, bytes.Length));
            var resource = new Native.Bytes { Data = copy, Size = (nuint)bytes.Length, Release = &Release, User = copy };
            Check(Native.isoglyph_host_add(host, utf8, &resource));
        }
    }

    /// <summary>Forgets a resource. Its memory is freed once no batch uses it.</summary>
    public void Remove(string name)
    {
        fixed (byte* utf8 = Encoding.UTF8.GetBytes(name + '\0')) Check(Native.isoglyph_host_remove(Handle, utf8));
    }

    /// <summary>Batches that use the host keep working.</summary>
    public void Dispose()
    {
        Free();
        GC.SuppressFinalize(this);
    }

    private static bool TryLibrary()
    {
        try
        {
            return Native.isoglyph_batch_shader_count() > 0;
        }
        catch (Exception error) when (error is DllNotFoundException or EntryPointNotFoundException or BadImageFormatException)
        {
            return false;
        }
    }

    [UnmanagedCallersOnly]
    private static void Release(void* copy) => NativeMemory.Free(copy);

    private void Check(int status)
    {
        GC.KeepAlive(this);
        if (status != 0) throw new IsoglyphException(ErrorCode.OutOfMemory, "out of memory");
    }

    private void Free()
    {
        if (handle != 0) Native.isoglyph_host_destroy(handle);
        handle = 0;
    }
}
