// The selected label's outline and handles, over the canvas.

import type { Point } from '../../../integrations/web/src/geometry.js';
import type { Camera } from './camera.js';
import { byId, h, setAttributes } from './dom.js';
import type { Picture } from './picture.js';
import type { Grip, Selected } from './server.js';
import type { Session } from './session.js';

/** More would hide the line that they are on. */
const MOST_POINTS = 400;

const TITLES = {
  left: 'Spacing and curvature', middle: 'Move', right: 'Size and rotation', point: 'Point',
};

const grips = new WeakMap<EventTarget, Grip>();
export const gripOf = (target: EventTarget | null): Grip | undefined => (target ? grips.get(target) : undefined);

function handlesOf({ handles, lines }: Selected): [Grip, Point][] {
  const named = (['left', 'right', 'middle'] as const).flatMap((handle): [Grip, Point][] => {
    const place = handles[handle];
    return place ? [[{ handle }, place]] : [];
  });
  const points = lines.flatMap(({ points: all }, line) =>
    all.map((place, point): [Grip, Point] => [{ handle: 'point', line, point }, place]));
  return [...named, ...points.length > MOST_POINTS ? [] : points];
}

function guideOf({ form, lines }: Selected): string {
  const closes = form === 'quad' || form === 'trapezoid';
  return lines.map(({ points }) => `M${points.join('L')}${closes ? 'Z' : ''}`).join('');
}

export function showHover(outline = ''): void {
  setAttributes(byId('hover', SVGPathElement), { d: outline });
}

export function startOverlay(session: Session, camera: Camera, picture: Picture): void {
  // They last from step to step, since one of them may have the focus.
  const elements = new Map<string, HTMLElement>();
  const elementFor = (key: string, grip: Grip): HTMLElement => {
    const title = grip.handle === 'point' ? `Point ${grip.point + 1}` : TITLES[grip.handle];
    const element = h('button', { type: 'button', className: `handle ${grip.handle}`, title, ariaLabel: title });
    grips.set(element, grip);
    elements.set(key, element);
    return byId('handles', HTMLElement).appendChild(element);
  };
  const update = (): void => {
    const selected = picture.selected?.label === session.selected ? picture.selected : undefined;
    const [left, top, width, height] = session.state.area;
    const [x, y] = camera.toStage([left, top]);
    Object.assign(byId('paper', HTMLElement).style,
      { left: `${x}px`, top: `${y}px`, width: `${width * camera.zoom}px`, height: `${height * camera.zoom}px` });
    setAttributes(byId('marks', SVGGElement), { transform: `translate(${camera.x} ${camera.y}) scale(${camera.zoom})` });
    setAttributes(byId('outline', SVGPathElement), { d: selected && selected.lines.length === 0 ? selected.outline : '' });
    setAttributes(byId('guide', SVGPathElement), { d: selected ? guideOf(selected) : '' });
    setAttributes(byId('curve', SVGPathElement), { d: selected?.lines.map(({ data }) => data).join('') ?? '' });
    const unused = new Set(elements.keys());
    for (const [grip, place] of selected ? handlesOf(selected) : []) {
      const key = JSON.stringify(grip);
      unused.delete(key);
      (elements.get(key) ?? elementFor(key, grip)).style.translate = camera.toStage(place).map((one) => `${one}px`).join(' ');
    }
    for (const key of unused) {
      // Or the next Delete would take the whole label.
      if (elements.get(key) === document.activeElement) [...elements].filter(([other]) => !unused.has(other)).at(-1)?.[1].focus();
      elements.get(key)?.remove();
      elements.delete(key);
    }
  };
  session.onChange(update);
  camera.listeners.push(update);
}
