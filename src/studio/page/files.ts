// Saving, exporting, and taking in the files that are opened or dropped.

import type { Style } from '../../../integrations/web/src/label.js';
import { listOf } from '../../../integrations/web/src/style.js';
import { baseName, h } from './dom.js';
import { choose, complain, toast } from './messages.js';
import { addData } from './placing.js';
import { ask, type Patch, type State } from './server.js';
import { patchFor, pointer, type Session } from './session.js';

const MOST_UPLOAD_BYTES = 256 * 2 ** 20;

export function reload(session: Session): void {
  session.run(async () => {
    const kept = session.state.isSaved ? '' : ` It is also kept as .${baseName(session.state.path)}.replaced.`;
    await session.act('reload', {});
    toast(`Loaded from the disk. Undo brings your version back.${kept}`);
  });
}

export function save(session: Session, overwrite = false): void {
  session.run(async () => {
    await session.act('save', { overwrite });
    const name = baseName(session.state.path);
    if (!session.state.isChangedOnDisk) {
      toast(`Saved ${name}`);
      return;
    }
    void choose(`${name} has changed on the disk`, 'Another program has written it since it was opened here. Nothing has been saved.',
      ['Load the file', 'Overwrite it'], true).then((choice) => {
      if (choice === 0) reload(session);
      if (choice === 1) save(session, true);
    });
  });
}

const format = h('select', { id: 'export-format' }, new Option('PNG', 'png'), new Option('JPEG', 'jpg'),
  new Option('SVG, with outlines', 'svg'), new Option('Scene for the web runtime', 'isoglyph'));
const scale = h('input', { id: 'export-scale', type: 'number', value: '1', min: '0.05', step: 'any' });
const onlyLabels = h('input', { id: 'export-labels', type: 'checkbox' });

export async function exportPicture(session: Session): Promise<void> {
  const size = h('output');
  const update = (): void => {
    size.value = session.state.area.slice(2).map((side) => Math.round(side * Number(scale.value))).join(' × ');
    onlyLabels.disabled = format.value === 'jpg';
  };
  update();
  const row = (name: string, input: HTMLElement, ...more: Node[]): Node =>
    h('div', { className: 'row' }, h('label', { htmlFor: input.id }, name), input, ...more);
  const form = h('div', { oninput: update }, row('Format', format), row('Scale', scale, size), row('Labels alone', onlyLabels));
  if (await choose('Export', form, ['Export']) < 0) return;
  toast('Rendering…', 'busy');
  const [{ file, warnings }, bundle] = await ask('export',
    { format: format.value, scale: Number(scale.value), onlyLabels: onlyLabels.checked && !onlyLabels.disabled });
  // Not the scene's own name, which its background may well have.
  const download = `${baseName(session.state.path).replace(/\.json$/i, '')}-labelled.${format.value}`;
  const href = URL.createObjectURL(new Blob([bundle.bytes(file)]));
  h('a', { href, download }).click();
  setTimeout(() => { URL.revokeObjectURL(href); }, 60_000);
  toast([`Exported ${download}`, ...warnings].join('\n'));
}

function withLayer(background: unknown, file: string): unknown {
  if (background == null || typeof background === 'string' || Array.isArray(background)) return [...listOf<unknown>(background), file];
  return { ...background, layers: [...listOf((background as { layers?: unknown }).layers), file] };
}

function knockoutsToBlurs({ styles = {}, labels = [] }: State['scene']): Patch {
  const patch = (path: string, keys: Style | string | undefined): Patch => (typeof keys === 'object' && keys.halo?.mode === 'knockout'
    ? patchFor(`${path}/halo`, keys.halo, { ...keys.halo, mode: 'blur', layers: undefined }) : []);
  return [...Object.entries(styles).flatMap(([name, style]) => patch(pointer('styles', name), style)),
    ...labels.flatMap((label, i) => [...patch(pointer('labels', i), label), ...patch(pointer('labels', i, 'style'), label.style)])];
}

async function upload(file: File): Promise<string> {
  if (file.size > MOST_UPLOAD_BYTES) throw new Error(`${file.name} is over 256 MiB; name it on the command line instead.`);
  return (await ask('upload', file))[0].file;
}

async function takeImage(session: Session, file: File): Promise<void> {
  const folder = session.state.path.slice(0, session.state.path.lastIndexOf('/'));
  const choice = await choose(file.name, `It will be copied to ${folder}. A new map gets a scene of its own there, and this one keeps its unsaved work.`,
    ['Start a new map', 'Use as the background', 'Add as a layer']);
  if (choice < 0) return;
  const image = await upload(file);
  session.run(async () => {
    if (choice === 0) {
      await session.act('open', { image });
      session.select(undefined);
    } else {
      const value = choice === 1 ? { image } : withLayer(session.state.scene.background, image);
      const halos = choice === 1 ? knockoutsToBlurs(session.state.scene) : [];
      await session.act('edit', { patch: [{ op: 'add', path: '/background', value }, ...halos] });
      if (halos.length > 0) toast('One image has no layers to erase, so the knockouts are now blurs.');
    }
  });
}

/** The selected label takes it. */
async function takeFont(session: Session, file: File): Promise<void> {
  const font = await upload(file);
  session.run(async () => {
    await session.refreshFonts();
    const patch: Patch = [{ op: 'add', path: pointer('labels', session.selected ?? 0, 'font'), value: font }];
    if (session.label) await session.act('edit', { patch });
    else toast(`${font} is now in the list of fonts.`);
  });
}

async function takeData(session: Session, file: File): Promise<void> {
  if (/\.json$/i.test(file.name) && !/"(Feature|FeatureCollection|features|coordinates)"/.test(await file.slice(0, 65_536).text())) {
    throw new Error('This is not GeoJSON. Rules go to isoglyph place --rules, and another scene to isoglyph studio.');
  }
  const name = file.name.replace(/(\.geo)?\.?json$/i, '');
  addData(session, name, await upload(new File([file], `${name}.geojson`)));
}

async function takeFiles(session: Session, files: File[]): Promise<void> {
  for (const file of files) {
    if (/\.(geo)?json$/i.test(file.name)) await takeData(session, file).catch(complain);
    else await (/\.(png|jpe?g)$/i.test(file.name) ? takeImage : takeFont)(session, file).catch(complain);
  }
}

export function openFiles(session: Session): void {
  const input = h('input', { type: 'file', multiple: true, accept: '.png,.jpg,.jpeg,.ttf,.otf,.ttc,.otc,.woff,.woff2,.geojson,.json' });
  input.onchange = () => takeFiles(session, [...input.files ?? []]);
  input.click();
}

export function acceptDrops(session: Session): void {
  for (const type of ['dragover', 'dragleave', 'drop'] as const) {
    addEventListener(type, (event) => {
      if (!event.dataTransfer?.types.includes('Files')) return;
      event.preventDefault();
      document.body.classList.toggle('dropping', type === 'dragover');
      if (type === 'drop') void takeFiles(session, [...event.dataTransfer.files]);
    });
  }
}
