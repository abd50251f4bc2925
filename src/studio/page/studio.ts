import { Camera } from './camera.js';
import { baseName, byId, whenChanged } from './dom.js';
import { acceptDrops, reload } from './files.js';
import { startGestures } from './gestures.js';
import { startInspector } from './inspector.js';
import { startLabelList } from './label-list.js';
import { toast } from './messages.js';
import { startOverlay } from './overlay.js';
import { Picture } from './picture.js';
import { startPlacing } from './placing.js';
import { ask, stoppedBecause } from './server.js';
import { Session } from './session.js';
import { startShortcuts } from './shortcuts.js';

function showBanner(message: string, offersReload = false): void {
  byId('banner', HTMLElement).hidden = message === '';
  byId('banner-text', HTMLElement).textContent = message;
  byId('reload', HTMLElement).hidden = !offersReload;
}

function showStatus({ state, label }: Session): void {
  const name = baseName(state.path);
  document.title = `${state.isSaved ? '' : '• '}${name} – isoglyph studio`;
  Object.assign(byId('name', HTMLElement), { textContent: name, title: state.path });
  byId('status', HTMLElement).textContent = state.isSaved ? '' : 'Edited';
  byId('path', HTMLElement).textContent = state.path;
  byId('dimensions', HTMLElement).textContent = `${state.area[2]} × ${state.area[3]} pixels`;
  for (const [id, isOn] of Object.entries({ undo: state.canUndo, redo: state.canRedo, duplicate: label, delete: label })) {
    byId(id, HTMLButtonElement).disabled = !isOn;
  }
  if (stoppedBecause) showBanner(stoppedBecause);
  else if (state.isChangedOnDisk) showBanner(`${name} has changed on the disk.`, true);
  else showBanner(state.keepingError && `Unsaved work would not outlast the studio: ${state.keepingError}`);
}

async function start(): Promise<void> {
  const session = new Session((await ask('state'))[0]);
  const camera = new Camera(byId('stage', HTMLElement));
  const picture = new Picture(session, camera);
  startOverlay(session, camera, picture);
  startGestures(session, camera, picture);
  startInspector(session, picture);
  startLabelList(session, camera, picture);
  startShortcuts(session, camera);
  startPlacing(session);
  acceptDrops(session);
  camera.listeners.push(() => { byId('zoom', HTMLElement).textContent = `${Math.round(100 * camera.zoom)}%`; });
  byId('reload', HTMLElement).onclick = () => { reload(session); };

  let framed = '';
  session.onChange(whenChanged(() => [session.state, session.label, stoppedBecause], () => {
    showStatus(session);
    const frame = JSON.stringify([session.state.path, session.state.area]);
    if (frame !== framed) camera.fit(session.state.area);
    framed = frame;
  }));
  // Another window or another program may have been at work.
  addEventListener('focus', () => { session.run(() => session.refreshState()); });
  session.refreshView();
  session.run(() => session.refreshFonts());
  if (!session.state.isSaved) toast('Your unsaved work is as you left it.');
}

start().catch((error: unknown) => { showBanner(error instanceof Error ? error.message : String(error)); });
