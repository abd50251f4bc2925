// Opening another map, and making one in the user's folder of maps.

import { h, stemOf } from './dom.js';
import type { Parts, SortedFiles } from './file-kinds.js';
import { folderNote } from './files.js';
import { askName, dialogRow, toast } from './messages.js';
import { PAPERS } from './papers.js';
import { addData } from './placing.js';
import { ask, upload, type Changes } from './server.js';
import type { Session } from './session.js';

const SCREEN = { width: 1600, height: 1000 };

/** Only from a task. The map that was open keeps its unsaved work. */
export async function openNow(session: Session, which: Changes['open']): Promise<void> {
  await session.act('open', which);
  await session.refreshFonts();
}

export async function uploadData(data: Parts[], isForDraft = false): Promise<{ name: string; file: string }[]> {
  const files = [];
  for (const parts of data) {
    toast(`Reading ${parts[0].name}…`, 'busy');
    files.push({ name: stemOf(parts[0].name.replace(/\.gz$/i, '')), file: await upload(parts, isForDraft) });
  }
  return files;
}

/** Only from a task. `fill` uploads the map's files. If anything fails, no folder is left. */
async function create(session: Session, name: string, fill: () => Promise<Changes['create']>): Promise<void> {
  await ask('draft', { name });
  try {
    await session.act('create', await fill());
  } catch (error) {
    await ask('draft');
    throw error;
  }
  await session.refreshFonts();
}

export async function newBlankMap(session: Session): Promise<void> {
  const paper = h('select', { id: 'new-paper' }, new Option(`${SCREEN.width} × ${SCREEN.height} pixels`), ...[...PAPERS.keys()].map((name) => new Option(name)));
  const [choice, name] = await askName('A blank map', 'Untitled', ['Make it'], dialogRow('Size', paper), folderNote(session));
  if (choice === 0) session.run(() => create(session, name, () => Promise.resolve(PAPERS.get(paper.value) ?? SCREEN)));
}

/** Makes a map over the first image, if there is one, and places the names of any data. */
export async function newMapFrom(session: Session, { images: [image], data }: Pick<SortedFiles, 'images' | 'data'>): Promise<void> {
  const first = (image ?? data[0])?.[0];
  if (!first) throw new Error('A new map starts from an image, or from map data.');
  const [choice, name] = await askName('A new map', stemOf(first.name), ['Make it'], folderNote(session));
  if (choice < 0) return;
  session.run(async () => {
    let files: Awaited<ReturnType<typeof uploadData>> = [];
    await create(session, name, async () => {
      files = await uploadData(data, true);
      return image ? { image: await upload(image, true) } : SCREEN;
    });
    if (files.length === 0) return;
    await addData(session, files, !image);
    await session.act('save', { overwrite: false });
  });
}

/**
 * A browser does not reveal a file's path. So a scene that matches no listed map is copied, with the files that came
 * with it.
 */
export function openScene(session: Session, scene: File, { images, data, icons, others }: SortedFiles): void {
  session.run(async () => {
    const text = await scene.text();
    const [{ map }] = await ask('find', { text });
    if (map) {
      await openNow(session, { map });
      return;
    }
    await create(session, stemOf(scene.name), async () => {
      for (const parts of [...images, ...data, ...icons, ...others]) await upload(parts, true);
      return { text };
    });
    toast(`This is a copy, in ${session.state.path}. To edit the original where it is, name it after isoglyph studio.`);
  });
}
