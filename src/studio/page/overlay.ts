// The selection's outlines and handles, over the canvas.

import type { Box } from '../../../integrations/web/src/geometry.js';
import type { Camera } from './camera.js';
import { byId, setAttributes, whenChanged } from './dom.js';
import { showHandles } from './handles.js';
import { cornersOf, polygonData, type Outlined } from './outlines.js';
import type { Picture } from './picture.js';
import type { Selected } from './server.js';
import type { Session } from './session.js';

export function showPath(id: string, data: string): void {
  const path = byId(id, SVGPathElement);
  if (path.getAttribute('d') !== data) setAttributes(path, { d: data });
}

export const dataOf = (labels: Outlined[]): string => labels.map(({ outline }) => outline).join('');

function guideOf({ form, lines }: Selected): string {
  const closes = form === 'quad' || form === 'trapezoid';
  return lines.map(({ points }) => `M${points.join('L')}${closes ? 'Z' : ''}`).join('');
}

export function showHover(labels: Outlined[] = []): void {
  showPath('hover', dataOf(labels));
}

export function showMarquee(box?: Box): void {
  showPath('marquee', box ? polygonData(cornersOf(box)) : '');
}

export function startOverlay(session: Session, camera: Camera, picture: Picture): void {
  const showFrame = whenChanged(() => [camera.x, camera.y, camera.zoom, ...session.state.area], () => {
    const [left, top, width, height] = session.state.area;
    const [x, y] = camera.toStage([left, top]);
    Object.assign(byId('paper', HTMLElement).style,
      { left: `${x}px`, top: `${y}px`, width: `${width * camera.zoom}px`, height: `${height * camera.zoom}px` });
    setAttributes(byId('marks', SVGGElement), { transform: `translate(${camera.x} ${camera.y}) scale(${camera.zoom})` });
  });
  const showGroup = whenChanged(() => [picture.group], () => { showPath('group', dataOf(picture.group)); });
  const update = (): void => {
    const selected = picture.selected?.label === session.selected ? picture.selected : undefined;
    showFrame();
    showGroup();
    showPath('outline', !selected || selected.lines.length > 0 ? '' : polygonData(selected.box) || selected.outline);
    showPath('guide', selected ? guideOf(selected) : '');
    showPath('curve', selected?.lines.map(({ data }) => data).join('') ?? '');
    showHandles(session.typing ? undefined : selected, camera, !!picture.shownDrag);
  };
  session.onChange(update);
  camera.listeners.push(update);
}
