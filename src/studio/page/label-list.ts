// The list of labels on the left.

import type { Camera } from './camera.js';
import { byId } from './dom.js';
import { plainText } from './label-keys.js';
import type { Picture } from './picture.js';
import type { SceneLabel } from './server.js';
import type { Session } from './session.js';

export function startLabelList(session: Session, camera: Camera, picture: Picture): void {
  const list = byId('labels', HTMLSelectElement);
  const filter = byId('filter', HTMLInputElement);
  let listed: SceneLabel[] | undefined;
  let toReveal: number | undefined;

  const fill = (): void => {
    const wanted = filter.value.toLowerCase();
    const pins = new Set(session.state.pins);
    const rows = session.labels.map((label, i) => ({
      text: plainText(label.text).replace(/\s+/g, ' ').trim() || '(empty)', value: `${i}`, className: pins.has(i) ? 'pinned' : '',
    })).filter(({ text }) => text.toLowerCase().includes(wanted));
    // Rows are kept where they can be, and with them the list's place.
    list.length = Math.min(list.length, rows.length);
    for (const [i, row] of rows.entries()) {
      const option = list.options[i] ?? list.appendChild(new Option());
      if (option.text !== row.text || option.value !== row.value || option.className !== row.className) Object.assign(option, row);
    }
    list.value = `${session.selected ?? ''}`;
    byId('count', HTMLElement).textContent = `${session.labels.length}`;
  };
  filter.oninput = fill;
  list.onchange = () => { session.select(toReveal = Number(list.value)); };

  session.onChange(() => {
    if (listed !== session.state.scene.labels || !listed) fill();
    listed = session.state.scene.labels;
    if (list.value !== `${session.selected ?? ''}`) list.value = `${session.selected ?? ''}`;
    if (!picture.selected || picture.selected.label !== toReveal) return;
    toReveal = undefined;
    const { minX, minY, maxX, maxY } = camera.seen(-0.02);
    const [x, y] = picture.selected.handles.middle;
    if (x < minX || x > maxX || y < minY || y > maxY) camera.show([x, y]);
  });
}
