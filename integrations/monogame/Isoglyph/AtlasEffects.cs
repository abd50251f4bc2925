using Microsoft.Xna.Framework;
using Microsoft.Xna.Framework.Graphics;

namespace Isoglyph;

/// <summary>Each technique of Isoglyph.fx, set up for one atlas.</summary>
internal sealed class AtlasEffects(Atlas atlas) : IDisposable
{
    private readonly Dictionary<string, Effect> byTechnique = [];

    public Marker Marker { get; } = new(atlas.Texture.GraphicsDevice);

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
        ObjectDisposedException.ThrowIf(atlas.Texture.IsDisposed, typeof(IsoglyphFont));
        if (Source is not null) return new(Source, technique, atlas, Marker.Color);
        using Effect ready = ReadyEffect.Load(atlas.Texture.GraphicsDevice, "Isoglyph");
        return new(ready, technique, atlas, Marker.Color);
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
            // In OpenGL, creating any texture can unbind these slots without MonoGame knowing. Clearing them makes
            // MonoGame bind them again.
            for (int slot = 1; slot <= 3; ++slot) GraphicsDevice.Textures[slot] = null;
        }
    }
}
