// Small facts that are read from a label's keys.

import { plainText } from './spans.js';
import type { Form, SceneLabel } from './server.js';

export function formOf({ path, warp }: Partial<SceneLabel>): Form {
  if (!warp) return path ? 'path' : 'line';
  return (['arc', 'trapezoid', 'quad'] as const).find((key) => key in warp) ?? 'curves';
}

/** The label's text on one line, for a list. */
export const titleOf = (label: SceneLabel | undefined): string => plainText(label?.text).replaceAll('\uFFFC', '◆').replace(/\s+/g, ' ').trim() || '(empty)';

/** The data layer of the label's feature, if placement made the label. */
export const layerOf = ({ feature }: SceneLabel): string | undefined => feature?.split('/')[0];

/** A copy belongs to the user, and is not linked to any feature. */
export const copyOf = (label: SceneLabel): SceneLabel => ({ ...label, feature: undefined, stamp: undefined, pinned: undefined });
