// Draws the labels of labels.json through the binding alone, to binding.rgba, and prints what else it finds as JSON.

using System.Numerics;
using System.Runtime.InteropServices;
using System.Text.Json;
using System.Text.Json.Nodes;
using Isoglyph.Engine;

const int Width = 600, Height = 480;
var warnings = new List<string>();
using var host = new Host(usesSystem: false);
foreach (string file in Directory.GetFiles(".").Where(file => Path.GetExtension(file) is ".ttf" or ".ttc" or ".png"))
    host.Add(Path.GetFileName(file), File.ReadAllBytes(file));
using var batch = new LabelBatch(host, new() { OnWarning = warnings.Add });
foreach (JsonNode? keys in JsonNode.Parse(File.ReadAllText("labels.json"))!.AsArray()) batch.SetLabel(batch.Add("", default), keys!.ToJsonString());

// Each setter has a turn on this label, which must come out as the last of the test's.
StyleId style = batch.AddStyle("""{"font": "Roboto-Regular.ttf"}""");
LabelId label = batch.Add("Before", style, LabelAlign.Right);
batch.ReplaceStyle(style, """{"font": "Roboto-Regular.ttf", "size": 20, "fill": "white"}""");
batch.SetText(label, "Every setter, and more");
batch.SetReveal(label, 12);
batch.SetTransform(label, new(600, 440, 0), 1, -5);
batch.SetAxes(label, new(1.25f, 0, 0), new(0, 1.25f, 0));
batch.SetTint(label, new(1, 1, 0, 1));
batch.SetPoses(label, [new() { Fill = new Vector4(1, 0, 1, 1) }, default]);
batch.SetAnimations(label, [LetterAnimation.FadeOut(0, 0.001f) with { FirstCluster = 10 }]);
batch.SetClip(label, new(0, 0, Width, Height));
batch.SetZIndex(label, 1);

BatchList list = batch.Update(new(Width, Height) { BudgetSeconds = double.PositiveInfinity });
byte[] pixels = new byte[4 * Width * Height];
batch.DrawOnCpu(pixels, Width, Height);
File.WriteAllBytes("binding.rgba", pixels);
bool listIsSound = list.PassCount > 0 && list.GetPass(0).QuadCount > 0 && list.GetPass(0).Shader < LabelBatch.ShaderCount && list.Waiting == 0 && list.SkippedCount == 0
    && list.Table.Length % list.TableWidth == 0 && list.Atlas.ContainsAnyExcept((byte)0) && !list.DirtyAtlas.IsEmpty && list.Revision != list.DirtySince;

batch.SetLabel(label, JsonSerializer.Serialize(new { text = $"𐍈 [url=gate]gate[/url] {Markup.Escape("[b]")}", markup = true }), style);
TextGeometry geometry = batch.GetTextGeometry(label);
TextQuad link = geometry.GetSelection(3, 7)[0];
batch.SetTint(label, new(float.NaN));
SkippedLabel skipped = batch.Update(new(Width, Height)).GetSkipped(0);
batch.Remove(label);
IsoglyphException? removed = null;
try
{
    // Under Wine 8, any .NET program hangs at its second exception, and the engine's own is the first.
    if (!OperatingSystem.IsWindows()) batch.SetVisible(label, false);
}
catch (IsoglyphException error)
{
    removed = error;
}
Console.WriteLine(JsonSerializer.Serialize(new
{
    system = RuntimeInformation.RuntimeIdentifier,
    listIsSound,
    hasShaders = batch.GetShaders(0, GlslVersion.Es300).Vertex.StartsWith("#version 300 es", StringComparison.Ordinal),
    text = geometry.Text,
    link = geometry.GetLinkAt((link.TopLeft + link.BottomRight) / 2),
    next = geometry.Move(default, CaretMove.Next).Index,
    skipped = skipped.Label == label && skipped.Code == ErrorCode.InvalidArgument && skipped.Message.Contains("not finite", StringComparison.Ordinal),
    removed = removed?.Code.ToString(),
    warned = warnings.Any(warning => warning.Contains("U+10348", StringComparison.Ordinal)),
    hasMonoGame = AppDomain.CurrentDomain.GetAssemblies().Any(assembly => assembly.FullName!.Contains("MonoGame", StringComparison.Ordinal)),
}));
