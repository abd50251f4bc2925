// What the pointer does between a press and its release. Points are in the scene's pixels, unless a comment says "on
// the stage".

import type { Point } from '../../../integrations/web/src/geometry.js';
import type { Camera } from './camera.js';
import { moveLabels } from './commands.js';
import { boxAround, touches } from './outlines.js';
import { showHover, showMarquee } from './overlay.js';
import { shiftOf, type Picture } from './picture.js';
import type { Grip } from './server.js';
import type { Session } from './session.js';
import { moveCaret } from './typing.js';

export interface Gesture {
  /** The gesture starts at once. Otherwise a press that moves by a few pixels is still a click. */
  isEager?: boolean;
  /** `at` is on the stage. */
  move(at: Point, snaps: boolean): void;
  /** Not called for a click. */
  end?(keeps: boolean): void;
  click?: (() => void) | undefined;
}

export interface Stage {
  session: Session;
  camera: Camera;
  picture: Picture;
}

/** `start` is on the stage. */
export function pan({ camera }: Stage, start: Point): Gesture {
  let last = start;
  return {
    move(at) {
      camera.moveBy(at[0] - last[0], at[1] - last[1]);
      last = at;
    },
  };
}

/** Selects each label that the box touches, and the labels in `kept`. */
export function marquee({ session, camera, picture }: Stage, start: Point, kept: readonly number[]): Gesture {
  const candidates = [...picture.unselected, ...picture.selection];
  let touched: typeof candidates = [];
  return {
    move(at) {
      const box = boxAround([start, camera.toScene(at)]);
      touched = candidates.filter((label) => touches(label, box));
      showMarquee(box);
      showHover(touched);
    },
    end(keeps) {
      showMarquee();
      showHover();
      if (keeps) session.select([...kept, ...touched.map(({ label }) => label)]);
    },
    click: () => { session.select(kept); },
  };
}

/** Drags a handle of the selection. With a `group`, the drag joins the undo step that is adding the selected label. */
export function dragSelection({ session, camera, picture }: Stage, grip: Grip, start: Point, group = ''): Gesture {
  return {
    move(at, snaps) {
      const [x, y] = camera.toScene(at);
      picture.showDrag({ ...grip, shift: [x - start[0], y - start[1]], snaps });
    },
    end(keeps) {
      const { drag } = picture;
      if (!drag) return;
      session.run(async () => {
        const [labels, shown] = [session.chosen, picture.shownDrag];
        const [label] = labels;
        if (picture.drag === drag) picture.drag = undefined;
        if (!keeps || label === undefined) return;
        if (labels.length > 1) {
          await moveLabels(session, labels, shiftOf(drag));
          return;
        }
        // If the drag ends at an impossible shape, the label keeps the last shape that was shown.
        await session.act('drag', { label, drag }, group).catch(async (error: unknown) => {
          if (shown) await session.act('drag', { label, drag: shown }, group);
          throw error;
        });
      });
    },
  };
}

export function selectText({ session, camera }: Stage, start: Point, extendsSelection: boolean): Gesture {
  moveCaret(session, { at: start }, extendsSelection);
  return { move(at) { moveCaret(session, { at: camera.toScene(at) }, true); } };
}
