// What one camera of one renderer sees.

import { Matrix4, Vector4, type Camera, type RenderTarget, type Texture, type WebGLRenderer } from 'three';

/** The parts of WebGPURenderer that are used here. Its own types would make users install those of WebGPU. */
interface NodeRenderer {
  isWebGPURenderer: true;
  info: { calls: number };
  _callDepth?: number;
  backend: {
    device?: { queue: { writeTexture(target: object, texels: ArrayBufferView, layout: object, size: number[]): void } };
    get(texture: Texture): { texture: unknown };
  };
  getPixelRatio(): number;
  getRenderTarget(): RenderTarget | null;
  getViewport(target: Vector4): Vector4;
  initTexture(texture: Texture): void;
}

export type AnyRenderer = WebGLRenderer | NodeRenderer;

export const isWebGLRenderer = (renderer: AnyRenderer): renderer is WebGLRenderer => !('backend' in renderer);

/** A number that changes with each call of `render`, including a nested call. */
export const renderCount = (renderer: AnyRenderer): number => (isWebGLRenderer(renderer) ? renderer.info.render.frame : renderer.info.calls);

/**
 * The number of renders that enclose the current render, as for a mirror, and whose draws have not reached the GPU yet.
 */
export const renderDepth = (renderer: AnyRenderer): number => (isWebGLRenderer(renderer) ? 0 : Math.max(renderer._callDepth ?? 0, 0));

const viewport = new Vector4();

/** A camera, as seen from the space that a batch's labels are placed in. */
export class View {
  readonly toView = new Matrix4();
  readonly fromView = new Matrix4();
  readonly toClip = new Matrix4();
  /** The viewport's size, in the target's pixels. */
  width = 1;
  height = 1;
  pixelRatio = 1;
  /** The length in view space of a CSS pixel, at a place whose w in clip space is 1. */
  cssPixel = 1;

  measure(renderer: AnyRenderer): void {
    this.pixelRatio = renderer.getPixelRatio();
    if (isWebGLRenderer(renderer)) renderer.getCurrentViewport(viewport);
    else viewport.copy(renderer.getRenderTarget()?.viewport ?? renderer.getViewport(viewport).multiplyScalar(this.pixelRatio));
    this.width = viewport.z;
    this.height = viewport.w;
  }

  /** Call this after setting `toView`. */
  project({ projectionMatrix }: Camera): void {
    this.fromView.copy(this.toView).invert();
    this.toClip.multiplyMatrices(projectionMatrix, this.toView);
    this.cssPixel = 2 * this.pixelRatio / Math.abs(this.height * projectionMatrix.elements[5]);
  }
}
