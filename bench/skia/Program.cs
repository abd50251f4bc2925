// Draws bench_render's labels with Skia on the CPU, and prints two times in milliseconds: with an empty glyph cache, and
// then with a full one. Skia does no shaping here, which spares it some work.
//   Skia JOB.json

using System.Diagnostics;
using System.Text.Json;
using SkiaSharp;

Job job = JsonSerializer.Deserialize<Job>(File.ReadAllText(args[0]))!;
using var bitmap = new SKBitmap(job.Side, job.Side, SKColorType.Bgra8888, SKAlphaType.Premul);
using var canvas = new SKCanvas(bitmap);
using var fill = new SKPaint { IsAntialias = true, Color = SKColors.Black };
using var halo = new SKPaint
{
    IsAntialias = true,
    Color = SKColors.White.WithAlpha((byte)(255 * job.HaloAlpha)),
    Style = SKPaintStyle.Stroke,
    StrokeWidth = 2 * job.HaloPixels,
    StrokeJoin = SKStrokeJoin.Round,
};

double Draw(SKTypeface typeface)
{
    canvas.Clear();
    long start = Stopwatch.GetTimestamp();
    // Like ours, the letters are not hinted, and stand at fractions of a pixel.
    using var font = new SKFont(typeface, job.SizePixels)
    {
        Hinting = SKFontHinting.None,
        Subpixel = true,
        LinearMetrics = true,
        BaselineSnap = false,
    };
    foreach (Label label in job.Labels)
    {
        using SKTextBlob blob = SKTextBlob.Create(label.Text, font)!;
        canvas.DrawText(blob, label.X, label.Y, halo);
        canvas.DrawText(blob, label.X, label.Y, fill);
    }
    return Stopwatch.GetElapsedTime(start).TotalMilliseconds;
}

// The first drawing loads Skia's code, and is not timed.
using (SKTypeface first = SKTypeface.FromFile(job.Font))
{
    Draw(first);
}
SKGraphics.PurgeAllCaches();
using SKTypeface face = SKTypeface.FromFile(job.Font);
double cold = Draw(face);
Console.WriteLine(FormattableString.Invariant($"{cold} {Draw(face)}"));
if (job.Picture != null)
{
    File.WriteAllBytes(job.Picture, bitmap.Encode(SKEncodedImageFormat.Png, 100).ToArray());
}

internal sealed record Label(string Text, float X, float Y);

internal sealed record Job(int Side, string Font, float SizePixels, float HaloPixels, float HaloAlpha, Label[] Labels, string? Picture);
