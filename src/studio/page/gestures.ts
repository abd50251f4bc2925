// The pointer on the stage: which gesture a press starts.

import type { Point } from '../../../integrations/web/src/geometry.js';
import { addPoint } from './commands.js';
import { byId } from './dom.js';
import { dragSelection, marquee, pan, selectText, type Gesture, type Stage } from './drags.js';
import { handleNear } from './handles.js';
import { titleOf } from './label-keys.js';
import { bringIn, nameOfGhost } from './left-out.js';
import { showMenu, type MenuItem } from './menu.js';
import { showHover } from './overlay.js';
import { newGroup } from './session.js';
import { addLabel, endTyping } from './text-commands.js';
import { focusTyping, retype, selectWord } from './typing.js';

/** A press that moves by at most this many pixels is a click. */
const CLICK_PIXELS = 3;
const MOVE = { handle: 'middle' } as const;

const element = byId('stage', HTMLElement);

function onStage(event: MouseEvent): Point {
  const { left, top } = element.getBoundingClientRect();
  return [event.clientX - left, event.clientY - top];
}

/** Uses the pointer's position, because the stage is the target of every event once it has captured the pointer. */
const isOnGuide = (event: MouseEvent): boolean => document.elementFromPoint(event.clientX, event.clientY) === byId('guide-target', SVGUseElement);

/** `hits` are the labels under the pointer, from the top down. */
function pressOnLabel(stage: Stage, event: PointerEvent, place: Point, hits: number[]): Gesture {
  const { session } = stage;
  const before = session.selection;
  const stacked = [...hits].sort((a, b) => b - a);
  const [label = 0] = event.altKey ? [...stacked.slice(stacked.indexOf(session.selected ?? -1) + 1), ...stacked] : hits;
  const adds = event.shiftKey || event.ctrlKey || event.metaKey;
  if (!before.includes(label)) session.select(adds ? [...before, label] : [label]);
  // Pressing a selected label may start a drag of the whole selection, so only a click changes the selection.
  const click = (): void => { session.select(adds ? before.filter((other) => other !== label) : [label]); };
  return { ...dragSelection(stage, MOVE, place), click: before.includes(label) ? click : undefined };
}

function gestureFor(stage: Stage, event: PointerEvent, pans: boolean): Gesture {
  const { session, camera, picture } = stage;
  const at = onStage(event);
  const place = camera.toScene(at);
  const hits = picture.labelsAt(place).map(({ label }) => label);
  if (pans) return pan(stage, at);
  if (session.typing && hits.includes(session.selected ?? -1)) {
    focusTyping();
    return selectText(stage, place, event.shiftKey);
  }
  endTyping(session);
  const handle = event.altKey ? undefined : handleNear(at);
  // Move the focus first, so that a field's typed value goes to the labels that were selected until now.
  (handle?.element ?? element).focus({ preventScroll: true });
  if (handle) return { ...dragSelection(stage, handle.grip, place), isEager: true };
  const name = nameOfGhost(event.target);
  if (name) {
    const group = newGroup();
    bringIn(session, name, group);
    return dragSelection(stage, MOVE, place, group);
  }
  if (isOnGuide(event) && !event.altKey) return dragSelection(stage, MOVE, place);
  if (hits.length > 0) return pressOnLabel(stage, event, place, hits);
  if (event.pointerType === 'touch') return { ...pan(stage, at), click: () => { session.select([]); } };
  return marquee(stage, place, event.shiftKey || event.ctrlKey || event.metaKey ? session.selection : []);
}

function doubleClick({ session, camera, picture }: Stage, event: MouseEvent): void {
  const place = camera.toScene(onStage(event));
  const handle = handleNear(onStage(event));
  if (event.altKey || event.shiftKey || event.ctrlKey || event.metaKey || (handle && 'point' in handle.grip)) return;
  if (session.typing) selectWord(session);
  else if (handle ?? picture.labelsAt(place)[0]) retype(session);
  else if (isOnGuide(event)) addPoint(session, place);
  else addLabel(session, place);
}

function menuFor({ session, camera, picture }: Stage, event: MouseEvent): MenuItem[] {
  const place = camera.toScene(onStage(event));
  const hasLine = picture.selected?.form === 'path' || picture.selected?.form === 'curves';
  return [
    ...picture.labelsAt(place).map(({ label }): MenuItem => [`Select ${titleOf(session.labels[label])}`, () => { session.select([label]); }]),
    ...hasLine ? [['Add a point here', () => { addPoint(session, place); }] as MenuItem] : [],
    ['Add a label here', () => { addLabel(session, place); }],
  ];
}

export function startGestures(stage: Stage): void {
  const { session, camera, picture } = stage;
  let press: { gesture: Gesture; pointerId: number; start: Point; last: Point; hasMoved: boolean } | undefined;
  let isSpaceDown = false;
  const pans = (): boolean => isSpaceDown || byId('hand', HTMLElement).ariaPressed === 'true';

  const release = (keeps: boolean): void => {
    const ended = press;
    press = undefined;
    element.classList.remove('dragging');
    if (ended?.hasMoved) ended.gesture.end?.(keeps);
    else if (keeps) ended?.gesture.click?.();
  };

  // The gesture decides what gets the focus.
  element.addEventListener('mousedown', (event) => { event.preventDefault(); });
  element.addEventListener('pointerdown', (event) => {
    if (press || event.button > 1) return;
    const gesture = gestureFor(stage, event, pans() || event.button === 1);
    press = { gesture, pointerId: event.pointerId, start: onStage(event), last: onStage(event), hasMoved: !!gesture.isEager };
    element.setPointerCapture(event.pointerId);
    showHover();
  });

  element.addEventListener('pointermove', (event) => {
    if (press && event.pointerId !== press.pointerId) return;
    const at = onStage(event);
    if (!press) {
      const handle = handleNear(at);
      const [hit] = handle ? [] : picture.labelsAt(camera.toScene(at));
      showHover(hit && !session.selection.includes(hit.label) ? [hit] : []);
      element.style.cursor = handle ?? pans() ? 'grab' : !hit ? '' : session.typing?.label === hit.label ? 'text' : 'move';
      return;
    }
    press.hasMoved ||= Math.hypot(at[0] - press.start[0], at[1] - press.start[1]) > CLICK_PIXELS;
    if (!press.hasMoved) return;
    element.classList.toggle('dragging', !session.typing);
    press.last = at;
    press.gesture.move(at, event.shiftKey);
  });

  element.addEventListener('pointerup', (event) => { if (event.pointerId === press?.pointerId) release(true); });
  element.addEventListener('pointercancel', () => { release(false); });
  element.addEventListener('pointerleave', () => { showHover(); });
  element.addEventListener('dblclick', (event) => { if (!pans()) doubleClick(stage, event); });
  element.addEventListener('contextmenu', (event) => {
    event.preventDefault();
    endTyping(session);
    showMenu([event.clientX, event.clientY], menuFor(stage, event));
  });

  element.addEventListener('wheel', (event) => {
    event.preventDefault();
    const pixels = event.deltaY * (event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : 30);
    // A pinch on a touchpad comes as small steps with Ctrl.
    const rate = event.ctrlKey && Math.abs(pixels) < 50 ? 0.01 : 0.002;
    camera.zoomTo(camera.zoom * Math.exp(-pixels * rate), onStage(event));
  }, { passive: false });

  for (const type of ['keydown', 'keyup'] as const) {
    addEventListener(type, (event) => {
      if (event.key === ' ') isSpaceDown = type === 'keydown' && !(event.target as Element).matches('textarea, input');
      if (!press?.hasMoved || !press.gesture.end) return;
      // No shortcut may change the scene during a drag.
      event.stopPropagation();
      if (event.key === 'Escape') release(false);
      else if (event.key === 'Shift') press.gesture.move(press.last, event.shiftKey);
    }, true);
  }
  addEventListener('blur', () => { isSpaceDown = false; });
}
