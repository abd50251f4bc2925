// The list of maps, and the ways to start one. It lies over the map that is open.

import { baseName, button, byId, h, stemOf, whenChanged } from './dom.js';
import { BESIDE_DATA, BESIDE_IMAGES, DATA, IMAGES } from './file-kinds.js';
import { openFiles } from './imports.js';
import { complain, messageOf, toast } from './messages.js';
import { newBlankMap, openNow } from './new-maps.js';
import { ask, type Changes, type ListedMap } from './server.js';
import type { Session } from './session.js';

const UNITS: [Intl.RelativeTimeFormatUnit, seconds: number][] = [['year', 31_557_600], ['month', 2_629_800], ['day', 86_400], ['hour', 3600], ['minute', 60]];

const screen = byId('start', HTMLElement);

function ageOf({ ageSeconds }: ListedMap): string {
  const [unit, seconds] = UNITS.find(([, least]) => ageSeconds >= least) ?? [];
  return unit && seconds ? new Intl.RelativeTimeFormat('en').format(-Math.floor(ageSeconds / seconds), unit) : 'just now';
}

function setShown(isShown: boolean): void {
  screen.hidden = !isShown;
  for (const part of document.querySelectorAll<HTMLElement>('#bar, nav, main, aside')) part.inert = isShown;
  byId(isShown ? 'new-image' : 'stage', HTMLElement).focus();
}

function open(session: Session, which: Changes['open']): void {
  session.run(async () => {
    if ('demo' in which) toast('Opening the demo…', 'busy');
    await openNow(session, which);
    toast(session.state.isSaved ? '' : 'Your unsaved work is as you left it.');
  });
}

async function drawThumbnail(map: string, canvas: HTMLCanvasElement): Promise<void> {
  try {
    const [{ image }, bundle] = await ask('thumbnail', { map });
    const bitmap = await createImageBitmap(new Blob([bundle.bytes(image)]));
    Object.assign(canvas, { width: bitmap.width, height: bitmap.height, ariaBusy: 'false' }).getContext('2d')?.drawImage(bitmap, 0, 0);
  } catch (error) {
    canvas.replaceWith(h('span', { className: 'broken' }, messageOf(error)));
  }
}

async function listMaps(session: Session): Promise<void> {
  const [{ maps }] = await ask('list');
  // Thumbnails are drawn one at a time, and only when visible, because each renders a whole map.
  let drawing = Promise.resolve();
  const paths = new Map<Element, string>();
  const observer = new IntersectionObserver((entries) => {
    for (const { target } of entries.filter(({ isIntersecting }) => isIntersecting)) {
      observer.unobserve(target);
      drawing = drawing.then(() => (screen.hidden || !target.isConnected ? undefined : drawThumbnail(paths.get(target) ?? '', target as HTMLCanvasElement)));
    }
  });
  byId('maps', HTMLElement).replaceChildren(...maps.map((map) => {
    const canvas = h('canvas', { ariaBusy: 'true' });
    paths.set(canvas, map.path);
    observer.observe(canvas);
    const card = Object.assign(button('', map.path, () => { open(session, { map: map.path }); }, 'card'), { ariaLabel: null });
    card.append(canvas, h('b', {}, map.isDemo ? 'The demo' : stemOf(map.path)), h('span', {}, `${ageOf(map)}${map.hasUnsavedWork ? ', with unsaved work' : ''}`));
    return card;
  }));
}

export function showStartScreen(session: Session): void {
  byId('maps-folder', HTMLElement).textContent = `New maps go in ${session.state.mapsFolder}. You can also drop an image, map data or a scene here.`;
  byId('start-back', HTMLElement).textContent = `Back to ${session.state.isInDemoFolder && baseName(session.state.path) === 'map.json' ? 'the demo' : stemOf(session.state.path)}`;
  setShown(true);
  listMaps(session).catch(complain);
}

export function startStartScreen(session: Session): void {
  const actions = {
    'new-image': () => { openFiles(session, [IMAGES, BESIDE_IMAGES]); },
    'new-data': () => { openFiles(session, [DATA, BESIDE_DATA]); },
    'new-blank': () => { newBlankMap(session).catch(complain); },
    'new-demo': () => { open(session, { demo: true }); },
    'start-open': () => { openFiles(session); },
    'start-back': () => { setShown(false); },
  };
  for (const [id, onclick] of Object.entries(actions)) byId(id, HTMLElement).onclick = onclick;
  screen.onkeydown = ({ key }) => { if (key === 'Escape') setShown(false); };
  session.onChange(whenChanged(() => [session.state.path, session.openings], () => { if (!screen.hidden) setShown(false); }));
  if (session.state.offersList) showStartScreen(session);
}
