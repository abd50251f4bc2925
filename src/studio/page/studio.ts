import { Camera } from './camera.js';
import { startClipboard } from './clipboard.js';
import { startDataLayers } from './data-layers.js';
import { baseName, byId, whenChanged } from './dom.js';
import { BESIDE_DATA, BESIDE_IMAGES, DATA, IMAGES } from './file-kinds.js';
import { reload } from './files.js';
import { startGestures } from './gestures.js';
import { startImageLayers } from './image-layers.js';
import { acceptDrops, openFiles } from './imports.js';
import { startInspector } from './inspector.js';
import { startLabelList } from './label-list.js';
import { startLeftOut } from './left-out.js';
import { startMapPanel } from './map-panel.js';
import { toast } from './messages.js';
import { startOverlay } from './overlay.js';
import { Picture } from './picture.js';
import { startProblems } from './problems.js';
import { ask, stoppedBecause } from './server.js';
import { Session } from './session.js';
import { startShortcuts } from './shortcuts.js';
import { startStartScreen } from './start-screen.js';
import { startTyping } from './typing.js';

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
  for (const [id, isOn] of Object.entries({ undo: state.canUndo, redo: state.canRedo, duplicate: label, delete: label })) {
    byId(id, HTMLButtonElement).disabled = !isOn;
  }
  if (stoppedBecause) showBanner(stoppedBecause);
  else if (state.isChangedOnDisk) showBanner(`${name} has changed on the disk.`, true);
  else if (state.isMissing) showBanner(`${name} is no longer on the disk. Save writes it again.`);
  else showBanner(state.keepingError && `Unsaved work would not outlast the studio: ${state.keepingError}`);
}

async function start(): Promise<void> {
  const session = new Session((await ask('state'))[0]);
  const camera = new Camera(byId('stage', HTMLElement));
  const picture = new Picture(session, camera);
  startOverlay(session, camera, picture);
  startGestures({ session, camera, picture });
  startTyping(session, camera, picture);
  startInspector(session, picture);
  startLabelList(session);
  startLeftOut(session, camera);
  startProblems(session, camera, picture);
  startMapPanel(session);
  startImageLayers(session);
  startDataLayers(session);
  startShortcuts(session, camera);
  startClipboard(session, camera);
  startStartScreen(session);
  acceptDrops(session);
  byId('add-image', HTMLElement).onclick = () => { openFiles(session, [IMAGES, BESIDE_IMAGES]); };
  byId('add-data', HTMLElement).onclick = () => { openFiles(session, [DATA, BESIDE_DATA]); };
  camera.listeners.push(() => { byId('zoom', HTMLElement).textContent = `${Math.round(100 * camera.zoom)}%`; });
  byId('reload', HTMLElement).onclick = () => { reload(session); };

  let framed = '';
  session.onChange(whenChanged(() => [session.state, session.label, stoppedBecause], () => {
    showStatus(session);
    const frame = JSON.stringify([session.state.path, session.state.area]);
    if (frame !== framed) camera.fit(session.state.area);
    framed = frame;
  }));
  // Another window or another program may have changed the scene meanwhile.
  addEventListener('focus', () => { session.run(() => session.refreshState()); });
  session.refreshView();
  session.run(() => session.refreshFonts());
  if (!session.state.isSaved) toast('Your unsaved work is as you left it.');
}

start().catch((error: unknown) => { showBanner(error instanceof Error ? error.message : String(error)); });
