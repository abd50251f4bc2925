// What the report finds. While their list is open the problems are marked on the map, and are looked for again after each change.

import type { Camera } from './camera.js';
import { button, byId, h, rebuild, whenChanged } from './dom.js';
import { titleOf } from './label-keys.js';
import { complain, toast } from './messages.js';
import { dataOf, showPath } from './overlay.js';
import type { Picture } from './picture.js';
import { ask, type Problem } from './server.js';
import type { Session } from './session.js';

const WAIT_MILLISECONDS = 300;
/** In the order of PlacedMap::Fault::Kind. */
const FAULTS = ['lies mostly in a neighbouring land', 'lies mostly across a border', 'lies partly on land and partly at sea', 'lies off the area that it names'];
const MOST_LISTED = 300;
const WORST_FIRST: Problem['kind'][] = ['overlap', 'contrast', 'edge', 'fault'];

function describe({ labels }: Session, { kind, labels: [first = 0, second = 0], contrast = 0, fault = 0 }: Problem): [name: string, trouble: string] {
  const troubles = { overlap: `overlaps ${titleOf(labels[second])}`, contrast: `has a contrast of ${contrast} : 1`, edge: 'leaves the map', fault: FAULTS[fault] ?? 'may mislead' };
  return [titleOf(labels[first]), troubles[kind]];
}

export function startProblems(session: Session, camera: Camera, picture: Picture): void {
  const details = byId('problems', HTMLDetailsElement);
  /** `labelsKey` tells whether the report's label indices are still valid. */
  let report = { problems: [] as Problem[], revision: 0, labelsKey: '' };
  let isChecking = false;
  const labelsKey = (): string => `${session.labels.length} ${session.state.path}`;
  const current = (): Problem[] => (details.open && report.labelsKey === labelsKey() ? report.problems : []);

  const goTo = ({ labels }: Problem): void => {
    camera.zoomTo(Math.max(camera.zoom, 1));
    session.select(labels, true);
  };
  const showList = whenChanged(() => [report, details.open, report.labelsKey === labelsKey()], () => {
    const problems = current();
    const isKnown = details.open && report.labelsKey === labelsKey();
    byId('problem-count', HTMLElement).textContent = isKnown ? `${problems.length}` : '';
    rebuild(byId('problem-list', HTMLElement), ...problems.slice(0, MOST_LISTED).map((problem, i) => {
      const [name, trouble] = describe(session, problem);
      const row = button('', '', () => { goTo(problem); }, problem.kind, `problem-${i}`);
      Object.assign(row, { ariaLabel: null }).append(h('b', {}, name), ` ${trouble}`);
      return h('li', {}, row);
    }), ...problems.length > 0 ? [] : [h('li', {}, isKnown ? 'No overlaps and no low contrasts.' : 'Checking…')]);
  });
  const showMarks = whenChanged(() => [report, details.open, picture.unselected, picture.group, details.open && picture.selected], () => {
    for (const [id, isOverlap] of [['overlap-marks', true], ['other-marks', false]] as const) {
      const marked = new Set(current().filter(({ kind }) => (kind === 'overlap') === isOverlap).flatMap(({ labels }) => labels));
      showPath(id, dataOf([...picture.unselected, ...picture.selection].filter(({ label }) => marked.has(label))));
    }
  });

  const check = async (): Promise<void> => {
    await new Promise((resolve) => setTimeout(resolve, WAIT_MILLISECONDS));
    const asked = session.state.revision;
    try {
      const [{ problems, warnings, revision }] = await ask('problems');
      if (revision !== session.state.revision) return;
      if (report.labelsKey === '' && warnings.length > 0) toast(warnings.join('\n'));
      report = { problems: problems.sort((a, b) => WORST_FIRST.indexOf(a.kind) - WORST_FIRST.indexOf(b.kind)), revision, labelsKey: labelsKey() };
    } catch (error) {
      complain(error);
      report = { problems: [], revision: asked, labelsKey: '' };
    }
  };
  const update = (): void => {
    showList();
    showMarks();
    if (!details.open || isChecking || report.revision === session.state.revision) return;
    isChecking = true;
    void check().then(() => {
      isChecking = false;
      update();
    });
  };
  details.ontoggle = update;
  session.onChange(update);
}
