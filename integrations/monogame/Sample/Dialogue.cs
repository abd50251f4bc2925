using Isoglyph;
using Isoglyph.Engine;
using Microsoft.Xna.Framework;

/// <summary>A line of dialogue that is typed out. The names of the languages are links that choose it.</summary>
internal sealed class Dialogue : IDisposable
{
    private const float ClustersInASecond = 45;
    private static readonly (string Language, string Name, string Line)[] Lines =
    [
        ("en", "English", "[who]Ferryman[/who]\nBring the [item]silver key[/item] 🗝️ to the [u]old gate[/u], and run [shake]now![/shake]"),
        ("de", "Deutsch", "[who]Fährmann[/who]\nBring den [item]Silberschlüssel[/item] 🗝️ zum [u]alten Stadttor[/u], und lauf dann [shake]sofort[/shake] los!"),
        ("ar", "العربية", "[who]صاحب القارب[/who]\nأحضر [item]المفتاح الفضي[/item] 🗝️ إلى [u]البوابة القديمة[/u]، واركض [shake]الآن![/shake]"),
        ("hi", "हिन्दी", "[who]मल्लाह[/who]\n[item]चाँदी की चाबी[/item] 🗝️ [u]पुराने फाटक[/u] तक लाओ, और [shake]अभी[/shake] भागो!"),
        ("ja", "日本語", "[who]渡し守[/who]\n[item][ruby=ぎん]銀[/ruby]の[ruby=かぎ]鍵[/ruby][/item]🗝️を[u]古い門[/u]へ持っていけ。[shake]今すぐ[/shake]走れ！"),
    ];

    private readonly TextLabel line, languages;
    private readonly Vector2 lineCorner, languagesCorner;
    private TimeSpan? typingStart;

    public Dialogue(IsoglyphFont font, TextStyle small, Rectangle frame)
    {
        font.SetTag("who", """{"weight": "bold", "fill": "#7fd6ff"}""");
        font.SetTag("item", """{"weight": "bold", "fill": {"gradient": ["#fff3b0", "#ffb020"]}, "glow": {"width": 0.45, "color": "#ffb02070"}}""");
        line = new(font, new() { Size = 22, Fill = Color.OldLace, Shadow = new(new(0.04f, 0.06f), Color.Black, 0.1f) }, Lines[0].Line,
            new() { Markup = true, Align = TextAlign.Start, WrapWidth = frame.Width - 28, Height = frame.Height - 42, Overflow = TextOverflow.Shrink });
        line.SetAnimations(LetterAnimation.Fade());
        languages = new(font, small, string.Join("    ", Lines.Select(one => $"[url={one.Language}]{one.Name}[/url]")), new() { Markup = true });
        (lineCorner, languagesCorner) = (new(frame.X + 14, frame.Y + 8), new(frame.X + 14, frame.Bottom - 30));
    }

    public void Click(Vector2 point, TimeSpan now)
    {
        if (languages.Geometry.GetLinkAt(point - languagesCorner) is not TextLink link) return;
        (line.Text, line.Style, typingStart) = (Lines.Single(one => one.Language == link.Target).Line, line.Style with { Language = link.Target }, now);
    }

    /// <summary>The batch has begun.</summary>
    public void Draw(TextBatch texts)
    {
        if (typingStart is TimeSpan start) line.Reveal = ClustersInASecond * (float)(texts.Time - start).TotalSeconds;
        texts.Draw(line, lineCorner);
        texts.Draw(languages, languagesCorner);
    }

    public void Dispose()
    {
        line.Dispose();
        languages.Dispose();
    }
}
