import { bakeText, download, showAtlas } from './atlas-panel.js';
import { BENDS } from './bends.js';
import { addOptions, canvas, input, messageOf, number, show, text } from './dom.js';
import { addDropped, startEngine, type Dropped } from './fonts.js';
import { FIELD_STYLE, Stage } from './stage.js';
import { editStyle, startStyle } from './style-editor.js';

const SAMPLES = {
  Latin: 'Łódź Москва 東京', Arabic: 'مرحباً بالعالم', Hindi: 'नमस्ते दुनिया', Japanese: 'こんにちは、世界', Korean: '안녕하세요 세계', Thai: 'สวัสดีชาวโลก',
  Emoji: 'Go 🦊 👩🏽‍🚀 🎉', Tags: '[color=gold]Run[/color], [wave]now[/wave][sup]!![/sup]',
};
const MOST_MISSING = 6;

let style = startStyle('sticker');
let dropped: Dropped | undefined;
let plainText = '';
let turn = 0;
addOptions('bend', Object.keys(BENDS), 'Arc');

const shown = (): string => (document.querySelector('[name=show]:checked') as HTMLInputElement).value;

function explainMissing(missing: string[]): string {
  const names = missing.slice(0, MOST_MISSING).map((one) => `${one} (U+${one.codePointAt(0)?.toString(16).toUpperCase().padStart(4, '0') ?? ''})`);
  const more = missing.length > MOST_MISSING ? ` and ${missing.length - MOST_MISSING} more` : '';
  return missing.length > 0 ? `No font of this page has ${names.join(', ')}${more}, so a box stands in. Drop a font that has the script.` : '';
}

/** Shows any mistake, and keeps the page working. */
async function attempt(work: () => Promise<void> | void): Promise<void> {
  try {
    await work();
  } catch (error) {
    show('loading', '');
    show('problem', messageOf(error));
  }
}

async function redraw(stage: Stage): Promise<void> {
  const own = ++turn;
  const isField = shown() === 'field';
  document.body.dataset['state'] = 'busy';
  canvas('view').style.background = isField ? '#0b1020' : text('ground');
  const slow = setTimeout(show, 200, 'loading', 'Loading…');
  try {
    const { spacing = 0, oblique = 0 } = style;
    const result = await stage.show({ bend: text('bend'), amount: number('amount'), label: {
      text: text('text'), markup: input('markup').checked, font: `${dropped?.family ?? 'Noto Sans'}?wght=${number('weight')}`,
      style: isField ? { ...FIELD_STYLE, spacing, oblique } : style } });
    if (!result) return;
    plainText = result.text;
    show('missing', explainMissing(result.missing));
    const atlas = shown() === 'atlas' ? await bakeText(plainText, dropped) : undefined;
    if (own !== turn) return;
    if (atlas) showAtlas(atlas);
    input('sheet').hidden = !atlas;
    show('caption', atlas ? [`${atlas.width} × ${atlas.height} texels`, ...atlas.warnings].join('; ')
      : isField ? 'The distance to the nearest edge, with a line at each twentieth of an em' : '');
  } finally {
    clearTimeout(slow);
    if (own === turn) {
      show('loading', '');
      document.body.dataset['state'] = 'ready';
    }
  }
}

await attempt(async () => {
  const engine = await startEngine({
    onError: ({ message }) => { show('problem', message); },
    // The page explains missing characters itself, for as long as they are in the text.
    onWarning: (message) => { if (!message.startsWith('no font has')) show('problem', message); },
  });
  const stage = new Stage(canvas('view'), engine);
  const change = (work: () => Promise<void> | void): void => {
    show('problem', '');
    void attempt(async () => {
      await work();
      await redraw(stage);
    });
  };
  const useFont = (file: File | undefined): void => {
    change(async () => {
      dropped = file && await addDropped(engine, file);
      show('font-name', file?.name ?? 'Noto Sans');
      input('forget-font').hidden = !dropped;
      input('weight').disabled = dropped?.hasWeightAxis === false;
    });
  };

  addEventListener('input', ({ target }) => {
    const { id, files } = target as HTMLInputElement;
    if (!files) change(() => { style = editStyle(style, id); });
    else if (files[0]) useFont(files[0]);
  });
  input('font').onclick = () => { input('font').value = ''; };
  input('forget-font').onclick = () => { useFont(undefined); };
  for (const type of ['dragover', 'dragleave', 'drop'] as const) {
    addEventListener(type, (event) => {
      if (!event.dataTransfer?.types.includes('Files')) return;
      event.preventDefault();
      document.body.classList.toggle('dragging', type === 'dragover');
      if (type === 'drop') useFont(event.dataTransfer.files[0]);
    });
  }
  input('samples').append(...Object.entries(SAMPLES).map(([name, sample]) => Object.assign(document.createElement('button'), {
    type: 'button', textContent: name, onclick: () => { change(() => { [input('text').value, input('markup').checked] = [sample, name === 'Tags']; }); },
  })));
  input('save-png').onclick = () => attempt(async () => { download('atlas.png', (await bakeText(plainText, dropped)).pages[0]?.png ?? ''); });
  input('save-json').onclick = () => attempt(async () => { download('atlas.json', (await bakeText(plainText, dropped)).json); });
  new ResizeObserver(() => void attempt(() => redraw(stage))).observe(canvas('view'));
});
