export { BatchedText } from './batched-text.js';
export { getCaretAtPoint, getSelectionRects, type SelectionRect, type TextCaret, type TextRenderInfo } from './carets.js';
export type { TextIntersection } from './hits.js';
export { preloadFont, type PreloadOptions } from './preload.js';
export type { LabelKeys, StyleRange } from './properties.js';
export { getEngine, setEngine } from './shared-engine.js';
export { preloadWebGPU } from './text-mesh.js';
export { Text } from './text.js';
