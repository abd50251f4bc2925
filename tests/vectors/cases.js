// The inputs of the test vectors. write.js adds what the engine makes of them.
//
// These limits of the runtimes are in the manual, so no case goes beyond them:
// - A line that runs from right to left, or needs shaping, is always baked whole.
// - Lines break only after spaces, hyphens, dashes and slashes, and between ideographs. The engine also breaks before an em dash.
// - A style's font files are not looked for, since they took effect in baking.

/** For each script, a word and the name of its Noto Sans font. The last three scripts do not join. */
const WORDS = {
  Arabic: 'سلطنة', Syriac: 'ܣܘܪܝܝܐ', NKo: 'ߒߞߏ', Mandaic: 'ࡌࡀࡍࡃ', Mongolian: 'ᠮᠣᠩᠭᠣᠯ', PhagsPa: 'ꡖꡍꡂꡛ', Adlam: '𞤀𞤣𞤤𞤢𞤥',
  HanifiRohingya: '𐴌𐴟𐴇𐴝', Manichaean: '𐫖𐫀𐫗𐫏', PsalterPahlavi: '𐮎𐮊𐮅𐮈', Sogdian: '𐼼𐼴𐼶𐼹', Ogham: 'ᚑᚌᚐᚋ', Devanagari: 'हिमालय',
  Bengali: 'বাংলা', Gurmukhi: 'ਪੰਜਾਬੀ', SylotiNagri: 'ꠍꠤꠟꠐꠤ', Tirhuta: '𑒞𑒱𑒩𑒯', Modi: '𑘦𑘻𑘚𑘲',
  Hebrew: 'שָׁלוֹם', Samaritan: 'ࠔࠌࠓࠉ', Gujarati: 'નમસ્તે',
};
const ARABIC_LINES = ['سلطنة عُمان', 'باب ١٢ Oman', 'ݐݑ ࢠࢡ'];
const BAKED_LINES = ['office flask', 'To\tTo', 'waf\u00adfle AVA\u00adTAR', 'cafe\u0301 x\u0323\u0302'];

/** The words of `isoglyph atlas` for each atlas. A font is given by its file's name, and `lines` are baked whole. */
export const atlases = {
  pairs: { words: ['-font', 'Roboto-Regular.ttf', '-chars', '[0x20,0x7e],0xe9,0x2013,0x2014,0x301'], lines: BAKED_LINES },
  classes: { words: ['-font', 'Lato-Regular.ttf', '-chars', '[0x20,0x17f],[0x391,0x3a1],[0x400,0x4ff]', '-yorigin', 'top'] },
  fallbacks: { words: ['-font', 'NotoSansGothic-Regular.ttf', '-chars', '[0x10330,0x10334]',
    '-and', '-font', 'Roboto-Regular.ttf', '-chars', '[0x20,0x7e]',
    '-and', '-font', 'NotoSans-Regular.ttf', '-chars', '0x20,0x2d,0x65,0xa0,0x301,[0x410,0x44f]',
    '-and', '-font', 'NotoSansCJK-Regular.ttc', '-chars', '"東京都の空、。「」"'] },
  scripts: { words: [...Object.keys(WORDS).flatMap((name) => ['-font', `NotoSans${name}-Regular.ttf`]), '-font', 'Roboto-Regular.ttf'],
    lines: [...Object.values(WORDS), ...ARABIC_LINES] },
  // For a runtime that shapes with the fonts themselves, and finds the glyphs by their index.
  roboto: { words: ['-font', 'Roboto-Regular.ttf', '-allglyphs', '-nokerning'] },
  code: { words: ['-font', 'FiraCode-Regular.ttf', '-allglyphs', '-nokerning', '-and', '-font', 'NotoNaskhArabic-Regular.ttf', '-allglyphs'] },
};

const each = (atlas, texts, ...settings) =>
  texts.flatMap((text) => (settings.length > 0 ? settings : [{}]).map((keys) => ({ atlas, text, ...keys })));
const SPACED = { spacing: 0.1 };
/** `wrapWidth` is in pixels, at the usual size of 32. */
const wrapped = (...widths) => widths.map((wrapWidth) => ({ wrapWidth }));

export const layouts = {
  'kerning by pairs': each('pairs', ['AVATAR, To. "Yes" P.', 'A\u200bV T\u2060o', 'a T\u00a0T']),
  'kerning by classes': each('classes', ['AVATAR, Tö. Ÿa', 'Гора Тут, ГАУ']),
  'kerning stops at a change of script': each('classes', ['TА ТA ΓA TΑ', 'Г.T T.Т', '"Гa"']).concat(each('fallbacks', ['𐌰 T T'])),
  ligatures: each('pairs', ['fluffier offices', 'f\u200cl'], {}, SPACED),
  'baked strings': each('pairs', [BAKED_LINES[0], BAKED_LINES[3]], {}, SPACED, { wrapWidth: 100 }),
  spacing: [...each('pairs', ['AVA To', 'e\u0301e\u0301', 'a\u200db', 'a'], SPACED, { spacing: -0.05 }), ...each('classes', ['Тут To'], { spacing: 2 })],
  'joined scripts': [...each('scripts', [...Object.values(WORDS), ...ARABIC_LINES], SPACED), ...each('scripts', [ARABIC_LINES[0]], {}, { wrapWidth: 110 })],
  tabs: [
    ...each('pairs', ['\tb', '\tT', 'T\tT\tA', 'r\t"', 'nn\t\tb', 'abc\t', BAKED_LINES[1]], {}, SPACED),
    ...each('pairs', ['one\ttwo\tthree\tTen'], ...wrapped(150)), ...each('classes', ['A\tA\tV']), ...each('fallbacks', ['𐌰\tT', 'Ж\tT']),
  ],
  wrapping: [
    ...each('pairs', ['one two-three five/six 7-8 1\u20132 (so) end.'], ...wrapped(90, 130, 260)),
    ...each('pairs', ['well\u2014known'], ...wrapped(130)),
    ...each('pairs', ['extraordinarily AVAVAVAVAV', 'officiallyfluffiest'], ...wrapped(5, 70, 97), { wrapWidth: 80, ...SPACED }),
    ...each('pairs', ['  two   spaces  ', 'no\u00a0break here', 'one \u00a0two-\u00a0six', 'zero\u200bwidth\u2003em', 'e\u0301e\u0301e\u0301e\u0301e\u0301e\u0301'], ...wrapped(85)),
    ...each('fallbacks', ['東京都の空、「東京」の空。'], ...wrapped(100, 165)), ...each('fallbacks', ['a𐌰𐌱𐌲𐌳𐌴𐌰𐌱'], ...wrapped(70)),
  ],
  alignment: each('pairs', ['Hill and\ndale ', 'one two three'], ...['center', 'right'].flatMap((align) => [{ align }, { align, wrapWidth: 120, ...SPACED }])),
  'line ends': [...each('pairs', ['', '\n', 'a\nb\r\nc\rd\n\re', 'T\vo\fT\u0085o\u2028T\u2029o', 'a\r', 'a\u2028', `office\n${BAKED_LINES[3]}`]), ...each('pairs', ['a\n\nb'], { lineHeight: 2.5 })],
  'soft hyphens': [
    ...each('pairs', ['four\u00adteen A\u00adV\u00ad', 'four\u00ad teen', BAKED_LINES[2]], {}, ...wrapped(75, 110), { wrapWidth: 95, ...SPACED }),
    ...each('fallbacks', ['Гора\u00adТут'], ...wrapped(100)),
  ],
  'missing characters': [
    ...each('pairs', ['aЖb 𝒳 Ж', 'a\u0302b', 'a\u2003b\u3000c', 'a\u0001\u007f\u034f\u180e\u3164\ufe0f\ufeffb'], {}, SPACED),
    ...each('fallbacks', ['aλb', 'a\u0301']),
  ],
  'several fonts': each('fallbacks', ['To 𐌰𐌱𐌲 Гора, Тут', 'ee\u0301e', 'T\u00a0T Г\u00a0Г\u2003Г', 'a\n東'], {}, SPACED),
};

const withFonts = (atlas, fonts, ...rest) => each(atlas, ...rest).map((one) => ({ ...one, fonts }));
const roboto = (...rest) => withFonts('roboto', ['Roboto-Regular.ttf'], ...rest);
const code = (...rest) => withFonts('code', ['FiraCode-Regular.ttf', 'NotoNaskhArabic-Regular.ttf'], ...rest);

/** The engine sets these with `fonts`, and so does Godot when a label has its `font`. */
export const shapedLayouts = {
  'spacing turns ligatures and contextual forms off': [...roboto(['office'], {}, SPACED), ...code(['a->b!=c'], {}, SPACED)],
  'spacing leaves the features that were asked for': [...roboto(['office'], { ...SPACED, features: ['liga'] }), ...code(['a->b'], { ...SPACED, features: ['calt'] })],
  'spacing spares joined scripts': code(['الله', 'a->bالله'], SPACED, { ...SPACED, features: ['dlig'] }),
  tabs: roboto(['\tb', '\tT', 'T\tT\tA'], {}, SPACED),
  'a line separator keeps the direction': code(['باب\u2028ab!', 'باب\vab!', '12!\u2028باب', 'باب\u2029ab!', 'ab\u2028باب!']),
};

const nested = (path, value) => path.split('.').reduceRight((inner, key) => ({ [key]: inner }), value);
const tries = (path, ...values) => values.map((value) => nested(path, value));
const stops = (count) => new Array(count).fill([0, 'red']);

/** Each number is tried at these two values and just beyond them. The engine says which are allowed. */
const NUMBERS = {
  size: [0.01, 65536], spacing: [-1, 100], lineHeight: [0, 10], oblique: [-60, 60], thickness: [-0.5, 0.5], opacity: [0, 1],
  antialias: [0, 16], gamma: [0.2, 5], 'fill.angle': [-1e9, 1e9], 'fill.textureSize': [0.01, 1000], 'outlines.width': [0, 2],
  'glow.width': [0, 2], 'shadow.softness': [0, 2], 'halo.width': [0, 2], 'halo.softness': [0, 2], 'halo.opacity': [0, 1],
  'halo.blur': [0, 2], 'halo.ratio': [1, 21], 'bevel.width': [0, 1], 'bevel.angle': [-1e9, 1e9], 'bevel.strength': [0, 4],
  'noise.amount': [0, 1], 'noise.thickness': [0, 0.5], 'noise.size': [0.01, 100], 'noise.speed': [-1000, 1000],
};

export const styles = [
  {},
  ...Object.entries(NUMBERS).flatMap(([path, [least, most]]) => tries(path, least - 0.001, least, most, most + 0.001)),
  ...tries('size', '9', null, true, [9]), ...tries('bevel.width', 2, null),
  ...tries('version', 1, 2, 0, 1.5, '1', null), ...tries('preset', 'gold', 'glod', 1, null),
  ...tries('smallText', true, 1, 'true', null), ...tries('systemFallback', false, 0),
  ...tries('font', 'serif', ['serif', 'sans-serif'], [], null, 1, [1]),
  ...tries('features', 'smcp', ['-liga', '+kern', 'salt=2', 'ss01 on', 'kern[3:5]', '"cv01"'], [], null, 'smcp,liga', 'small caps', 'toolong', '', [1]),
  ...tries('language', 'zh-Hant', 'en_GB', '', 'en GB', 'tr\n', 1, null), ...tries('direction', 'rtl', 'auto', 'RTL', 'up', null),
  ...tries('fill', null, {}, 1, ['red'], true, 'auto', ' Teal ', 'transparent', 'bleu', 'constructor', 'currentcolor', '', '#f80', '#F808', '#ff8800',
    '#ff880080', '#ff888', '#ff88008', 'ff8800', 'rgb(1 2 3)', 'RGBA(1, 2, 3, 0.5)', 'rgb(1,2 3/50%)', 'rgb(300 -2 1e2)', 'rgb(1. .5 +3)', 'rgb(1 2)',
    'rgb(1 2 3 4 5)', 'rgb(1deg 2 3)', 'rgb(1%2%3%)', 'rgb(none 2 3)', 'rgb(1 2 3', 'hsl(-30deg 80% 50%)', 'hsla(30 80 50 / 1)', 'hsl(30% 80% 50%)',
    'hsl(1turn 80% 50%)', 'hwb(30 10% 10%)'),
  ...tries('fill.color', 'red', 'bleu', null), ...tries('fill.texture', '', 1, null),
  ...tries('fill.gradient', null, [], ['red'], ['red', 'blue'], [[0, 'red'], [1, 'blue']], [[0.5, 'red'], [0.5, 'blue']], ['red', [0.2, 'teal'], 'blue'],
    [[0.8, 'red'], 'teal', 'blue'], [[0.6, 'red'], [0.5, 'blue']], [[-0.1, 'red']], [[1.1, 'red']], 'red', [[0, 'bleu']], [['0', 'red']], [[0, 'red', 1]],
    [[0, null]], [null], [1], stops(256), stops(257)),
  ...tries('fill.byEdge', null, ['red', 'blue'], [[0, 'red'], [360, 'blue']], [[361, 'red']], [[-1, 'red']], [[170, 'red'], 'blue'], [[190, 'red'], 'blue']),
  ...tries('ramp', null, [], [[-1, 'red'], [2, 'blue']], ['red', 'blue'], [[0, 'red'], 'blue'], [[-1.1, 'red']], [[2.1, 'red']],
    [[0.2, 'red'], [0.1, 'blue']], [0, 'red'], 'red', {}),
  ...tries('outlines', null, [], {}, [{}, { join: 'round' }], [null], [[]], 0.1, 'red', { join: 'bevel' }, { color: 'bleu' }, { color: null },
    [{ width: 1 }, { width: 1 }], [{ width: 1 }, { width: 1.01 }], new Array(40).fill({}), new Array(41).fill({}),
    new Array(256).fill({ width: 0 }), new Array(257).fill({ width: 0 })),
  ...['glow', 'shadow', 'halo', 'bevel', 'noise'].flatMap((effect) => tries(effect, null, {}, [], true, 0.1)),
  ...tries('glow.color', '#f008', 'auto', null), ...tries('shadow.color', 'black', 'bleu'),
  ...tries('shadow.offset', [-2, 2], [2.1, 0], [0, -2.1], [0], [0, 0, 0], ['0', 0], 0.1, null),
  ...tries('halo.mode', 'paint', 'knockout', 'smudge', 1, null), ...tries('halo.color', 'auto', ' AUTO ', 'bleu', null),
  ...tries('halo.layers', 'roads', ['roads', 'rivers'], null, [1]),
  { halo: { mode: 'blur', width: 4 } }, { halo: { mode: 'lighten', color: 'bleu' } },
  { preset: 'gold', bevel: { width: 2 } }, { preset: 'gold', bevel: null, outlines: null }, { preset: 'fire', noise: { thickness: -0.1 } },
  // Unknown keys are passed over, whatever they hold.
  { widht: 9 }, { width: 9 }, { haloWidth: 'wide' }, { 'halo.width': 9 }, { glow: { softness: 9 } }, { shadow: { enabled: 1 } }, { bevel: { color: 1 } },
];
