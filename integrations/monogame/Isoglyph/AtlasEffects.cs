using Microsoft.Xna.Framework;
using Microsoft.Xna.Framework.Graphics;
using MonoGame.Framework.Utilities;

namespace Isoglyph;

/// <summary>Each technique of Isoglyph.fx, set up for one atlas.</summary>
internal sealed class AtlasEffects : IDisposable
{
    private static int count;
    private readonly Atlas atlas;
    private readonly Color markerColor;
    private readonly Dictionary<string, Effect> byTechnique = [];

    public AtlasEffects(Atlas atlas)
    {
        this.atlas = atlas;
        // No sprite has such a colour, and no other atlas. Without the effect, text shows as green boxes.
        int number = Interlocked.Increment(ref count);
        markerColor = new(1 + number % 61, 251, 1 + number / 61 % 61, 2);
        Marker = new(atlas.Texture.GraphicsDevice, 1, 1);
        Marker.SetData([markerColor]);
    }

    /// <summary>
    /// It stands for the atlas in a SpriteBatch. The atlas itself is in another slot, so the batch's
    /// sampler and its other sprites are left alone.
    /// </summary>
    public Texture2D Marker { get; }

    public Effect? Source { get; set; }

    public Effect this[string technique] => byTechnique.GetValueOrDefault(technique) ?? (byTechnique[technique] = Make(technique));

    public void Forget()
    {
        foreach (Effect effect in byTechnique.Values) effect.Dispose();
        byTechnique.Clear();
    }

    public void Dispose()
    {
        Forget();
        Marker.Dispose();
    }

    private TextEffect Make(string technique)
    {
        ObjectDisposedException.ThrowIf(Marker.IsDisposed, typeof(IsoglyphFont));
        if (Source is not null) return new(Source, technique, atlas, markerColor);
        if (PlatformInfo.MonoGamePlatform != MonoGamePlatform.DesktopGL)
            throw new InvalidOperationException("The ready effect is for DesktopGL. Build Isoglyph.fx with your content, and pass it to UseEffect.");
        using var code = new BinaryReader(typeof(Atlas).Assembly.GetManifestResourceStream("effect")!);
        using var ready = new Effect(Marker.GraphicsDevice, code.ReadBytes((int)code.BaseStream.Length));
        return new(ready, technique, atlas, markerColor);
    }

    private sealed class TextEffect : Effect
    {
        private readonly Atlas atlas;
        private readonly EffectParameter? shape;

        public TextEffect(Effect source, string technique, Atlas atlas, Color marker) : base(source)
        {
            this.atlas = atlas;
            CurrentTechnique = Techniques[technique]
                ?? throw new InvalidOperationException($"The effect has no technique {technique}. For DirectX, build Isoglyph.fx with HIDEF defined.");
            (float outer, float inner) = atlas.Range;
            shape = Parameters["AtlasShape"];
            Parameters["Atlas"]?.SetValue(atlas.Texture);
            Parameters["PlainEdge"]?.SetValue(new Vector4(inner - outer, outer, 1, 2 * Math.Min(-outer, inner)));
            Parameters["Marker"]?.SetValue(marker.ToVector4());
        }

        protected override void OnApply()
        {
            bool isStraight = GraphicsDevice.BlendState.ColorSourceBlend == Blend.SourceAlpha;
            shape?.SetValue(new Vector4(1f / atlas.Texture.Width, 1f / atlas.Texture.Height, 1 / atlas.TexelsPerEm, isStraight ? 1 : 0));
            GraphicsDevice.SamplerStates[1] = SamplerState.LinearClamp;
            // In OpenGL, making any texture can unbind these behind MonoGame's back. Now it binds them anew.
            for (int slot = 1; slot <= 3; ++slot) GraphicsDevice.Textures[slot] = null;
        }
    }
}
