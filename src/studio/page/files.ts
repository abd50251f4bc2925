// Saving, and what to do when another program has changed the file.

import { baseName, h, stemOf } from './dom.js';
import { askName, choose, toast } from './messages.js';
import type { Session } from './session.js';

/** Only from a task. Runs the action, and returns a sentence that names the backup which the action made, if any. */
async function noteOfCopy(session: Session, action: () => Promise<void>): Promise<string> {
  const before = session.state.lastCopy;
  await action();
  return session.state.lastCopy === before ? '' : ` A copy of the other version is ${session.state.lastCopy}, beside the scene.`;
}

export function reload(session: Session): void {
  session.run(async () => { toast(`Loaded from the disk. Undo brings your version back.${await noteOfCopy(session, () => session.act('reload', {}))}`); });
}

export function save(session: Session, overwrite = false): void {
  session.run(async () => {
    const note = await noteOfCopy(session, () => session.act('save', { overwrite }));
    const name = baseName(session.state.path);
    if (!session.state.isChangedOnDisk) {
      toast(`Saved ${name}${note && '.'}${note}${session.state.isInDemoFolder ? '\nIt is in the demo’s folder, and in the list of maps. Save as puts it among your own.' : ''}`);
      return;
    }
    void choose(`${name} has changed on the disk`, 'Another program has written it since it was opened here. Nothing has been saved. Either way, a copy of the other version is kept.',
      ['Load the file', 'Overwrite it'], true).then((choice) => {
      if (choice === 0) reload(session);
      if (choice === 1) save(session, true);
    });
  });
}

export const folderNote = ({ state }: Session): Node => h('p', { className: 'hint' }, `It gets a folder of its own in ${state.mapsFolder}.`);

export async function saveAs(session: Session): Promise<void> {
  const [choice, name] = await askName('Save as', `${stemOf(session.state.path)} copy`, ['Save'], folderNote(session));
  if (choice < 0) return;
  session.run(async () => {
    await session.act('saveAs', { name: name.replace(/\.json$/i, '') });
    await session.refreshFonts();
    toast(`Saved ${session.state.path}`);
  });
}
