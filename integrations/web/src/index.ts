export { loadAtlas, type Atlas, type AtlasOptions } from './atlas.js';
export type { DrawList } from './draw-list.js';
export { pixelMatrix, type Matrix } from './geometry.js';
export type { MapImage, MapSource } from './gl-maps.js';
export type { Fill, Halo, Label, LayoutOptions, Outline, Stop, Style } from './label.js';
export { layOut, type Layout } from './measure.js';
export { prepare, type PrepareOptions } from './prepare.js';
export { fitCanvas, Renderer, type RendererOptions } from './renderer.js';
export { loadScene, type Scene } from './scene.js';
