// The export dialog. It gives the same files that `isoglyph render` would write.

import { optionsOf } from './controls.js';
import { h } from './dom.js';
import { choose, dialogRow, toast } from './messages.js';
import { PAPER_NAMES } from './papers.js';
import { ask } from './server.js';
import type { Session } from './session.js';

const FORMATS = {
  png: 'PNG', jpg: 'JPEG', pdf: 'PDF', svg: 'SVG, with outlines', live: 'SVG, with text that can be edited', tif: 'GeoTIFF',
  geojson: 'The labels, as GeoJSON', isoglyph: 'Scene for the web runtime',
};

// The controls are made once, so they keep their values from one export to the next.
const format = h('select', { id: 'export-format' }, ...optionsOf(FORMATS));
const paper = h('select', { id: 'export-paper' }, new Option('The map’s own size', ''), ...optionsOf(PAPER_NAMES));
const scale = h('input', { id: 'export-scale', type: 'number', value: '1', min: '0.01', max: '100', step: 'any', required: true, title: 'Scale must be from 0.01 to 100.' });
const dpi = h('input', { id: 'export-dpi', type: 'number', min: '1', max: '9600', step: 'any', title: 'Dots per inch must be from 1 to 9600, or be left empty.' });
const onlyLabels = h('input', { id: 'export-labels', type: 'checkbox' });
const worldFile = h('input', { id: 'export-world', type: 'checkbox' });

/** Turns off the controls that mean nothing for the format. */
function update({ state }: Session, size: HTMLOutputElement): void {
  const is = (...names: string[]): boolean => names.includes(format.value);
  for (const option of format.options) option.disabled = option.value === 'geojson' && !state.scene.georeference;
  if (format.selectedOptions[0]?.disabled) format.value = 'png';
  const isRaster = is('png', 'jpg', 'tif');
  paper.disabled = is('geojson', 'isoglyph');
  scale.disabled = is('geojson') || (!paper.disabled && paper.value !== '');
  dpi.disabled = !isRaster && !is('pdf');
  dpi.placeholder = isRaster ? '96' : is('pdf') ? '300' : '';
  onlyLabels.disabled = is('jpg', 'geojson');
  worldFile.disabled = !is('png', 'jpg') || !state.scene.georeference;
  const factor = scale.valueAsNumber * (isRaster ? (dpi.valueAsNumber || 96) / 96 : is('pdf') ? 25.4 / 96 : 1);
  size.value = scale.disabled || !(factor > 0) ? '' : `${state.area.slice(2).map((side) => Math.round(side * factor)).join(' × ')} ${is('pdf') ? 'mm' : 'px'}`;
}

function download(name: string, bytes: Uint8Array<ArrayBuffer>): void {
  const href = URL.createObjectURL(new Blob([bytes]));
  h('a', { href, download: name }).click();
  setTimeout(() => { URL.revokeObjectURL(href); }, 60_000);
}

export async function exportPicture(session: Session): Promise<void> {
  const size = h('output');
  update(session, size);
  const form = h('div', { oninput: () => { update(session, size); } }, dialogRow('Format', format), dialogRow('Paper', paper), dialogRow('Scale', scale, size),
    dialogRow('Dots per inch', dpi), dialogRow('Labels alone', onlyLabels), dialogRow('World file', worldFile));
  if (await choose('Export', form, ['Export']) < 0) return;
  await session.caughtUp();
  toast('Rendering…', 'busy');
  const valueOf = (input: HTMLInputElement | HTMLSelectElement): string | undefined => (input.disabled || input.value === '' ? undefined : input.value);
  const isOn = (box: HTMLInputElement): boolean => box.checked && !box.disabled;
  const [{ files, warnings }, bundle] = await ask('export', {
    format: format.value.replace('live', 'svg'), liveText: format.value === 'live', paper: valueOf(paper), scale: Number(valueOf(scale) ?? 1),
    dpi: valueOf(dpi) && dpi.valueAsNumber, onlyLabels: isOn(onlyLabels), worldFile: isOn(worldFile),
  });
  for (const { name, bytes } of files) download(name, bundle.bytes(bytes));
  toast([`Exported ${files.map(({ name }) => name).join(', ')}`, ...warnings].join('\n'));
}
