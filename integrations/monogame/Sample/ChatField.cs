using Isoglyph;
using Isoglyph.Engine;
using Microsoft.Xna.Framework;
using Microsoft.Xna.Framework.Graphics;
using Microsoft.Xna.Framework.Input;

/// <summary>One line to type in, in any script, with a caret, a selection and scrolling.</summary>
internal sealed class ChatField(IsoglyphFont font, TextStyle style, Rectangle frame) : IDisposable
{
    private const float Padding = 8;

    private readonly TextLabel label = new(font, style, layout: new() { Height = frame.Height, VerticalAlign = TextVerticalAlign.Middle });
    private readonly RasterizerState clipping = new() { CullMode = CullMode.None, ScissorTestEnable = true };
    private Caret caret;
    /// <summary>The fixed end of the selection.</summary>
    private int anchor;
    private float left = Padding;

    public event Action<string>? Submitted;

    public Rectangle Frame => frame;
    private Vector2 Corner => new(frame.X + left, frame.Y);

    /// <summary>Inserts the text at the caret, and replaces any selection.</summary>
    public void Insert(string text)
    {
        int begin = Math.Min(anchor, caret.Index);
        label.Text = label.Text[..begin] + text + label.Text[Math.Max(anchor, caret.Index)..];
        // The caret stays beside the typed text, whichever direction that text has.
        Place(new(begin + text.Length, IsUpstream: true), false);
    }

    public void PointAt(Vector2 point, bool selects) => Place(label.Geometry.GetCaretAt(point - Corner), selects);

    public void Press(Keys key, bool hasShift, bool hasControl)
    {
        CaretMove? step = key switch
        {
            Keys.Left => hasControl ? CaretMove.WordLeft : CaretMove.Left,
            Keys.Right => hasControl ? CaretMove.WordRight : CaretMove.Right,
            Keys.Home => CaretMove.LineStart,
            Keys.End => CaretMove.LineEnd,
            _ => null,
        };
        if (step is not null) Place(label.Geometry.Move(caret, step.Value), hasShift);
        if (key is Keys.Back or Keys.Delete)
        {
            if (anchor == caret.Index) caret = label.Geometry.Move(caret, key == Keys.Back ? CaretMove.Previous : CaretMove.Next);
            Insert("");
        }
        if (key != Keys.Enter || label.Text.Length == 0) return;
        Submitted?.Invoke(label.Text);
        (anchor, caret) = (0, new(label.Text.Length));
        Insert("");
    }

    /// <summary><paramref name="white"/> is a texture of one texel.</summary>
    public void Draw(SpriteBatch sprites, TextBatch texts, Texture2D white)
    {
        void Fill(Vector2 from, Vector2 to, Color color) => sprites.Draw(white, Corner + from, null, color, 0, default, to - from, default, 0);
        sprites.GraphicsDevice.ScissorRectangle = frame;
        sprites.Begin(rasterizerState: clipping);
        sprites.Draw(white, frame, new Color(8, 9, 14));
        foreach (TextQuad quad in label.Geometry.GetSelection(anchor, caret.Index)) Fill(quad.TopLeft, quad.BottomRight, Color.SteelBlue);
        CaretShape stroke = label.Geometry.GetShapeOf(caret);
        Fill(stroke.Top, stroke.Bottom + new Vector2(2, 0), Color.White);
        sprites.End();
        texts.Begin(rasterizerState: clipping);
        texts.Draw(label, Corner);
        texts.End();
    }

    public void Dispose()
    {
        label.Dispose();
        clipping.Dispose();
    }

    private void Place(Caret to, bool selects)
    {
        (caret, anchor) = (to, selects ? anchor : to.Index);
        // Scrolls just enough to show the caret, and never so far that room is wasted.
        float x = label.Geometry.GetShapeOf(caret).Top.X;
        left = Math.Max(left, frame.Width - Padding - label.Measure().X);
        left = Math.Min(Math.Clamp(left, Padding - x, frame.Width - Padding - x), Padding);
    }
}
