import { clamp, type Box, type Point } from '../../../integrations/web/src/geometry.js';
import type { State } from './server.js';

/** From the scene's pixels to the stage's CSS pixels. */
export class Camera {
  x = 0;
  y = 0;
  zoom = 1;
  readonly listeners: (() => void)[] = [];

  constructor(private readonly stage: HTMLElement) {
    new ResizeObserver(() => { this.moveBy(0, 0); }).observe(stage);
  }

  get centre(): Point { return [this.stage.clientWidth / 2, this.stage.clientHeight / 2]; }

  toStage([x, y]: Point): Point { return [this.x + x * this.zoom, this.y + y * this.zoom]; }
  toScene([x, y]: Point): Point { return [(x - this.x) / this.zoom, (y - this.y) / this.zoom]; }

  /** The visible part of the scene, grown on each side by the fraction `margin` of its size. */
  seen(margin = 0): Box {
    const [width, height] = [this.stage.clientWidth, this.stage.clientHeight];
    const [minX, minY] = this.toScene([-margin * width, -margin * height]);
    const [maxX, maxY] = this.toScene([(1 + margin) * width, (1 + margin) * height]);
    return { minX, minY, maxX, maxY };
  }

  moveBy(x: number, y: number): void {
    this.x += x;
    this.y += y;
    for (const listener of this.listeners) listener();
  }

  /** The scene's point under `about`, which is a point of the stage, stays where it is. */
  zoomTo(zoom: number, about = this.centre): void {
    const place = this.toScene(about);
    this.zoom = clamp(zoom, 1 / 128, 64);
    this.show(place, about);
  }

  show(place: Point, at = this.centre): void {
    const [x, y] = this.toStage(place);
    this.moveBy(at[0] - x, at[1] - y);
  }

  fit([left, top, width, height]: State['area']): void {
    const [halfWidth, halfHeight] = this.centre;
    this.zoom = clamp(1.92 * Math.min(halfWidth / width, halfHeight / height), 1 / 128, 2);
    this.show([left + width / 2, top + height / 2]);
  }
}
