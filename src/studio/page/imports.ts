// Taking in the files that are opened, dropped or pasted.

import { listOf } from '../../../integrations/web/src/style.js';
import { byId, pickFiles } from './dom.js';
import { BESIDE_DATA, BESIDE_IMAGES, DATA, FONTS, IMAGES, sortFiles, type Parts, type SortedFiles } from './file-kinds.js';
import { changeLayers, hasOwnImage, hasTiff, setBackground } from './image-layers.js';
import { choose, complain, toast } from './messages.js';
import { newMapFrom, openNow, openScene, uploadData } from './new-maps.js';
import { addData, hasData } from './placing.js';
import { upload, type Patch } from './server.js';
import { pointer, type Session } from './session.js';
import { insertIcon } from './text-commands.js';

async function takeImage(session: Session, parts: Parts): Promise<void> {
  const { path, isInDemoFolder } = session.state;
  const choice = await choose(parts[0].name, isInDemoFolder ? 'A new map gets a folder of its own, and this one keeps its unsaved work.'
    : `It will be copied to ${path.replace(/[/\\][^/\\]*$/, '')}. A new map gets a scene of its own there, and this one keeps its unsaved work.`,
  ['Start a new map', 'Use as the background', 'Add as a layer']);
  if (choice < 0) return;
  if (choice === 0 && isInDemoFolder) return newMapFrom(session, { images: [parts], data: [] });
  const image = await upload(parts);
  if (choice === 0) session.run(() => openNow(session, { image }));
  else if (choice === 1) setBackground(session, image);
  else changeLayers(session, (layers) => [...layers, image]);
}

/** Gives the font to the selected labels, or to their style, as the inspector's scope says. Any fallbacks stay. */
async function takeFont(session: Session, parts: Parts): Promise<void> {
  const font = await upload(parts);
  session.run(async () => {
    await session.refreshFonts();
    const { labels, chosen: selection, state: { scene } } = session;
    const name = session.scope === 'style' ? session.sharedStyle : undefined;
    const set = (path: string, before: string | string[] | undefined): Patch[number] =>
      ({ op: 'add', path: `${path}/font`, value: listOf(before).length > 1 ? [font, ...listOf(before).slice(1)] : font });
    const patch = name === undefined ? selection.map((i) => set(pointer('labels', i), labels[i]?.font)) : [set(pointer('styles', name), scene.styles?.[name]?.font)];
    if (patch.length > 0) await session.act('edit', { patch });
    else toast(`${font} is now in the list of fonts.`);
  });
}

async function takeIcon(session: Session, parts: Parts): Promise<void> {
  const file = await upload(parts);
  if (session.selected === undefined) toast(`${file} is now in the map’s folder. To put it in a label’s text, select that label and drop it again.`);
  else insertIcon(session, file);
}

async function takeData(session: Session, { data, isGeographic }: SortedFiles): Promise<void> {
  const { state } = session;
  if (isGeographic && hasOwnImage(state) && !hasTiff(state) && !hasData(state) && !state.scene.georeference) {
    const choice = await choose('Data of the Earth', 'On this map’s image, the names will match only if the image says where it lies, or if you give its projection and bounds.',
      ['Start a new map', 'Put it on this image']);
    if (choice === 0) await newMapFrom(session, { images: [], data });
    if (choice !== 1) return;
  }
  session.run(async () => addData(session, await uploadData(data), false));
}

async function takeSorted(session: Session, files: SortedFiles): Promise<void> {
  if (files.scene) {
    openScene(session, files.scene, files);
  } else if (!byId('start', HTMLElement).hidden) {
    await newMapFrom(session, files);
  } else {
    for (const parts of files.images) await takeImage(session, parts).catch(complain);
    for (const parts of files.others) await takeFont(session, parts).catch(complain);
    for (const parts of files.icons) await takeIcon(session, parts).catch(complain);
    if (files.data.length > 0) await takeData(session, files);
  }
}

export function takeFiles(session: Session, files: File[]): void {
  sortFiles(files).then((sorted) => takeSorted(session, sorted)).catch(complain);
}

export function openFiles(session: Session, endings = [IMAGES, BESIDE_IMAGES, DATA, BESIDE_DATA, FONTS, '.svg']): void {
  void pickFiles(endings.join()).then((files) => { takeFiles(session, files); });
}

export function acceptDrops(session: Session): void {
  for (const type of ['dragover', 'dragleave', 'drop'] as const) {
    addEventListener(type, (event) => {
      if (!event.dataTransfer?.types.includes('Files')) return;
      event.preventDefault();
      document.body.classList.toggle('dropping', type === 'dragover');
      if (type === 'drop') takeFiles(session, [...event.dataTransfer.files]);
    });
  }
}
