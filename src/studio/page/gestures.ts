// The pointer on the stage.

import type { Point } from '../../../integrations/web/src/geometry.js';
import type { Camera } from './camera.js';
import { addLabel, addPoint, focusText } from './commands.js';
import { byId } from './dom.js';
import { gripOf, showHover } from './overlay.js';
import type { Picture } from './picture.js';
import type { Grip } from './server.js';
import type { Session } from './session.js';

/** A press on a label that moves by less is a click, and changes nothing. A handle follows at once. */
const CLICK_PIXELS = 3;

interface Press {
  pointerId: number;
  start: Point;
  last: Point;
  /** Where it began, in the scene: the camera may zoom meanwhile. */
  place: Point;
  /** With none, it pans. */
  grip: Grip | undefined;
  hasMoved: boolean;
}

export function startGestures(session: Session, camera: Camera, picture: Picture): void {
  const stage = byId('stage', HTMLElement);
  let press: Press | undefined;
  let isSpaceDown = false;
  const onStage = (event: MouseEvent): Point => {
    const { left, top } = stage.getBoundingClientRect();
    return [event.clientX - left, event.clientY - top];
  };

  const follow = ({ grip, place, last }: Press, snaps: boolean): void => {
    if (!grip) return;
    const [x, y] = camera.toScene(last);
    picture.drag = { ...grip, shift: [x - place[0], y - place[1]], snaps };
    session.refreshView();
  };

  const release = (keeps: boolean): void => {
    const [label, drag] = [session.selected, picture.drag];
    press = undefined;
    stage.classList.remove('dragging');
    if (!drag) return;
    session.run(async () => {
      const shown = picture.shownDrag;
      if (picture.drag === drag) picture.drag = undefined;
      if (!keeps || label === undefined) return;
      // Where the pointer has ended at a shape that cannot be, the label stays as it was last seen.
      await session.act('drag', { label, drag }).catch(async (error: unknown) => {
        if (shown) await session.act('drag', { label, drag: shown });
        throw error;
      });
    });
  };

  stage.addEventListener('pointerdown', (event) => {
    if (press || event.button > 1) return;
    // What has been typed in a field belongs to the label that is selected until now.
    if (document.activeElement instanceof HTMLInputElement) stage.focus();
    const start = onStage(event);
    const place = camera.toScene(start);
    const pans = isSpaceDown || event.button === 1;
    const held = pans ? undefined : gripOf(event.target);
    const hit = pans || held ? undefined : picture.labelAt(place);
    const isOnGuide = event.target === byId('guide-target', SVGUseElement);
    if (hit && !isOnGuide) session.select(hit.label);
    const grip = held ?? (!pans && (hit ?? isOnGuide) ? { handle: 'middle' } : undefined);
    press = { pointerId: event.pointerId, start, last: start, place, grip, hasMoved: !!held || pans };
    stage.setPointerCapture(event.pointerId);
    showHover();
  });

  stage.addEventListener('pointermove', (event) => {
    const at = onStage(event);
    if (!press) {
      const hit = gripOf(event.target) ? undefined : picture.labelAt(camera.toScene(at));
      showHover(hit?.label === session.selected ? '' : hit?.outline);
      stage.classList.toggle('over-label', !!hit && !isSpaceDown);
      return;
    }
    if (event.pointerId !== press.pointerId) return;
    press.hasMoved ||= Math.hypot(at[0] - press.start[0], at[1] - press.start[1]) > CLICK_PIXELS;
    if (!press.hasMoved) return;
    stage.classList.add('dragging');
    if (!press.grip) camera.moveBy(at[0] - press.last[0], at[1] - press.last[1]);
    press.last = at;
    follow(press, event.shiftKey);
  });

  stage.addEventListener('pointerup', (event) => {
    if (event.pointerId !== press?.pointerId) return;
    if (!press.grip && !press.hasMoved) session.select(undefined);
    release(true);
  });
  stage.addEventListener('pointercancel', () => { release(false); });
  stage.addEventListener('pointerleave', () => { showHover(); });

  stage.addEventListener('dblclick', (event) => {
    const place = camera.toScene(onStage(event));
    // The stage had captured the pointer, so it is the event's target.
    const under = document.elementFromPoint(event.clientX, event.clientY);
    if (gripOf(under)?.handle === 'point') return;
    if (under === byId('guide-target', SVGUseElement)) addPoint(session, place);
    else if (gripOf(under) ?? picture.labelAt(place)) focusText();
    else addLabel(session, place);
  });

  stage.addEventListener('wheel', (event) => {
    event.preventDefault();
    const pixels = event.deltaY * (event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : 30);
    // A pinch on a touchpad comes as small steps with Ctrl.
    const rate = event.ctrlKey && Math.abs(pixels) < 50 ? 0.01 : 0.002;
    camera.zoomTo(camera.zoom * Math.exp(-pixels * rate), onStage(event));
  }, { passive: false });

  for (const type of ['keydown', 'keyup'] as const) {
    addEventListener(type, (event) => {
      if (event.key === ' ') isSpaceDown = type === 'keydown' && !(event.target as Element).matches('textarea, input');
      if (!press || !picture.drag) return;
      // Nothing else may change the scene under a drag.
      event.stopPropagation();
      if (event.key === 'Escape') release(false);
      else follow(press, event.shiftKey);
    }, true);
  }
  addEventListener('blur', () => { isSpaceDown = false; });
}
