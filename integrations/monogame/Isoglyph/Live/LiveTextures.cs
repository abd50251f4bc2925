using System.Numerics;
using Isoglyph.Engine;
using Microsoft.Xna.Framework.Graphics;
using Rectangle = Microsoft.Xna.Framework.Rectangle;

namespace Isoglyph;

/// <summary>
/// A batch's two textures. SetData needs an array, and in OpenGL it waits for the GPU. So the changes of many updates are gathered,
/// and are sent in few calls.
/// </summary>
internal sealed class LiveTextures(GraphicsDevice device) : IDisposable
{
    private const int LeastTableRows = 16;
    /// <summary>The atlas is sent in bands of this many rows. A batch's atlas has at most 64 of them.</summary>
    private const int BandRows = 64;

    private Texture2D? table, atlas;
    private Vector4[] cells = [];
    private byte[] band = [];
    private int firstDirtyRow = int.MaxValue, endDirtyRow;
    private ulong dirtyBands;

    /// <summary>Call it for every list.</summary>
    public void Take(BatchList list)
    {
        foreach (TexelRect rect in list.DirtyAtlas)
        {
            for (int i = rect.Y / BandRows; i * BandRows < rect.Y + rect.Height; ++i) dirtyBands |= 1UL << i;
        }
        if (list.Table.Length > cells.Length)
        {
            cells = new Vector4[Math.Max(list.Table.Length, LeastTableRows * list.TableWidth)];
            list.Table.CopyTo(cells);
            table?.Dispose();
            table = null;
            return;
        }
        foreach (TexelRect rect in list.DirtyTable)
        {
            for (int y = rect.Y, first = y * list.TableWidth + rect.X; y < rect.Y + rect.Height; ++y, first += list.TableWidth)
                list.Table.Slice(first, rect.Width).CopyTo(cells.AsSpan(first));
            (firstDirtyRow, endDirtyRow) = (Math.Min(firstDirtyRow, rect.Y), Math.Max(endDirtyRow, rect.Y + rect.Height));
        }
    }

    /// <summary><paramref name="list"/> is the last that was taken.</summary>
    public (Texture2D Table, Texture2D Atlas) Send(BatchList list)
    {
        int width = list.TableWidth;
        if (table is null)
        {
            table = new(device, width, cells.Length / width, false, SurfaceFormat.Vector4);
            (firstDirtyRow, endDirtyRow) = (0, table.Height);
        }
        int rows = endDirtyRow - firstDirtyRow;
        if (rows > 0) table.SetData(0, new Rectangle(0, firstDirtyRow, width, rows), cells, firstDirtyRow * width, rows * width);
        (firstDirtyRow, endDirtyRow) = (int.MaxValue, 0);

        int rowBytes = 4 * list.AtlasWidth;
        if (atlas is null) (atlas, band, dirtyBands) = (new(device, list.AtlasWidth, list.AtlasHeight), new byte[BandRows * rowBytes], ulong.MaxValue);
        for (; dirtyBands != 0; dirtyBands &= dirtyBands - 1)
        {
            int top = BitOperations.TrailingZeroCount(dirtyBands) * BandRows;
            rows = Math.Min(BandRows, list.Atlas.Length / rowBytes - top);
            if (rows <= 0) continue;
            list.Atlas.Slice(top * rowBytes, rows * rowBytes).CopyTo(band);
            atlas.SetData(0, new Rectangle(0, top, list.AtlasWidth, rows), band, 0, rows * rowBytes);
        }
        return (table, atlas);
    }

    /// <summary>A later <see cref="Send"/> makes both textures anew, as it must after a reset of the device.</summary>
    public void Dispose()
    {
        table?.Dispose();
        atlas?.Dispose();
        (table, atlas) = (null, null);
    }
}
