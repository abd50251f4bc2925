using Microsoft.Xna.Framework;
using Microsoft.Xna.Framework.Graphics;

namespace Isoglyph;

/// <summary>The two techniques of IsoglyphLive.fx, set up for one engine.</summary>
internal sealed class LiveEffects(LiveEngine engine) : IDisposable
{
    private Effect? source;
    private TextEffect? sprites, styled;

    public Marker Marker { get; } = new(engine.Device);
    public TextEffect Sprites => sprites ??= Make("LiveSprites");
    public TextEffect Styled => styled ??= Make("LiveStyled");

    public void Use(Effect effect)
    {
        Forget();
        source = effect;
    }

    public void Dispose()
    {
        Forget();
        Marker.Dispose();
    }

    private void Forget()
    {
        sprites?.Dispose();
        styled?.Dispose();
        (sprites, styled) = (null, null);
    }

    private TextEffect Make(string technique)
    {
        if (source is not null) return new(source, technique, engine, Marker.Color);
        using Effect ready = ReadyEffect.Load(engine.Device, "IsoglyphLive");
        return new(ready, technique, engine, Marker.Color);
    }

    internal sealed class TextEffect : Effect
    {
        private readonly LiveEngine engine;
        private readonly EffectTechnique general, simple;
        private readonly EffectParameter shapes, table, atlas;
        private readonly bool isForSprites;

        public TextEffect(Effect source, string technique, LiveEngine engine, Color marker) : base(source)
        {
            (this.engine, isForSprites) = (engine, technique == "LiveSprites");
            CurrentTechnique = general = Techniques[technique]
                ?? throw new InvalidOperationException($"The effect has no technique {technique}. A font file needs IsoglyphLive.fx.");
            // Only the ready effect has a cheaper shader for the usual styles.
            simple = Techniques[technique + "Simple"] ?? general;
            (shapes, table, atlas, Transform) = (Parameters["Shapes"], Parameters["Table"], Parameters["Atlas"], Parameters["Transform"]);
            Parameters["Marker"].SetValue(marker.ToVector4());
        }

        public EffectParameter Transform { get; }

        public void Choose(int features) => CurrentTechnique = (features & ~Core.SimpleFeatures) == 0 ? simple : general;

        protected override void OnApply()
        {
            lock (engine)
            {
                if (isForSprites)
                {
                    Choose(engine.SpriteFeatures);
                    engine.HoldsTime = false;
                }
                (Texture2D cells, Texture2D fields) = engine.SendTextures();
                bool isStraight = GraphicsDevice.BlendState.ColorSourceBlend == Blend.SourceAlpha;
                shapes.SetValue(new Vector4(1f / fields.Width, 1f / fields.Height, 1f / cells.Height, isStraight ? 1 : 0));
                table.SetValue(cells);
                atlas.SetValue(fields);
            }
            (GraphicsDevice.SamplerStates[1], GraphicsDevice.SamplerStates[2]) = (SamplerState.LinearClamp, SamplerState.PointClamp);
            // In OpenGL, creating any texture can unbind these slots without MonoGame knowing. Clearing them makes
            // MonoGame bind them again.
            for (int slot = 0; slot <= 2; ++slot) GraphicsDevice.Textures[slot] = null;
        }
    }
}
