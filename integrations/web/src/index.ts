export { loadAtlas, type Atlas, type AtlasOptions } from './atlas.js';
export { fitCanvas } from './canvas.js';
export type { DrawList } from './draw-list.js';
export { bakeAtlas, type BakedAtlas, type BakeOptions, type FontToBake } from './engine/bake.js';
export type { BatchLabel, LabelChange, LabelClip, LabelFacing, LabelTransform } from './engine/batch-label.js';
export type { BatchOptions, DrawOrder, FrameOptions, LabelBatch } from './engine/batch.js';
export { loadEngine, type Engine, type EngineOptions } from './engine/engine.js';
export type { FaceOptions } from './engine/font-faces.js';
export type { RichLayout } from './engine/layout.js';
export type { ClusterAnimation, ClusterPose } from './engine/letter-animation.js';
export {
  escapeMarkup, type Align, type AnimationKind, type FontNames, type Icon, type LetterAnimation, type RichLabel, type RichStyle, type Span, type Tag,
  type TextBox, type TextPath, type TextWarp,
} from './engine/rich-label.js';
export type { Fetch, FileSource } from './engine/sources.js';
export type { StylesheetOptions } from './engine/stylesheets.js';
export type { Caret, CaretMove, CaretShape, IconBox, Link, Quad, TextGeometry } from './engine/text-geometry.js';
export { pixelMatrix, type Matrix, type Point } from './geometry.js';
export type { MapImage, MapSource } from './gl-maps.js';
export type { Fill, Halo, Label, LayoutOptions, Outline, Stop, Style } from './label.js';
export { layOut, type Layout } from './measure.js';
export { prepare, type PrepareOptions } from './prepare.js';
export { Renderer, type DrawBatchOptions, type RendererOptions } from './renderer.js';
export { loadScene, type Scene } from './scene.js';
