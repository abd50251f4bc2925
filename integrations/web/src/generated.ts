// Made by integrations/generate.py from the files that all renderers share. Do not edit.

/** Ascending ranges of code points, with the script's number and whether it joins. */
export const SCRIPTS: [first: number, last: number, script: number, joins: boolean][] = [
  [0x41, 0x5a, 13, false], // LATIN
  [0x61, 0x7a, 13, false], // LATIN
  [0xc0, 0xd6, 13, false], // LATIN
  [0xd8, 0xf6, 13, false], // LATIN
  [0xf8, 0x2af, 13, false], // LATIN
  [0x370, 0x3ff, 7, false], // GREEK
  [0x400, 0x52f, 4, false], // CYRILLIC
  [0x531, 0x58f, 2, false], // ARMENIAN
  [0x600, 0x6ff, 1, true], // ARABIC
  [0x700, 0x74f, 24, true], // SYRIAC
  [0x750, 0x77f, 1, true], // ARABIC
  [0x7c0, 0x7ff, 18, true], // NKO
  [0x840, 0x85f, 14, true], // MANDAIC
  [0x860, 0x86f, 24, true], // SYRIAC
  [0x870, 0x8ff, 1, true], // ARABIC
  [0x900, 0x97f, 5, true], // DEVANAGARI
  [0x980, 0x9ff, 3, true], // BENGALI
  [0xa00, 0xa7f, 8, true], // GURMUKHI
  [0x10a0, 0x10ff, 6, false], // GEORGIAN
  [0x1680, 0x169f, 19, true], // OGHAM
  [0x1800, 0x18af, 17, true], // MONGOLIAN
  [0x1c80, 0x1c8f, 4, false], // CYRILLIC
  [0x1c90, 0x1cbf, 6, false], // GEORGIAN
  [0x1e00, 0x1eff, 13, false], // LATIN
  [0x1f00, 0x1fff, 7, false], // GREEK
  [0x2d00, 0x2d2f, 6, false], // GEORGIAN
  [0x3041, 0x3096, 11, false], // HIRAGANA
  [0x30a1, 0x30fa, 12, false], // KATAKANA
  [0x3400, 0x4dbf, 9, false], // HAN
  [0x4e00, 0x9fff, 9, false], // HAN
  [0xa640, 0xa69f, 4, false], // CYRILLIC
  [0xa800, 0xa82f, 23, true], // SYLOTI_NAGRI
  [0xa840, 0xa87f, 20, true], // PHAGS_PA
  [0xa8e0, 0xa8ff, 5, true], // DEVANAGARI
  [0xfb50, 0xfdff, 1, true], // ARABIC
  [0xfe70, 0xfefc, 1, true], // ARABIC
  [0x10ac0, 0x10aff, 15, true], // MANICHAEAN
  [0x10b80, 0x10baf, 21, true], // PSALTER_PAHLAVI
  [0x10d00, 0x10d3f, 10, true], // HANIFI_ROHINGYA
  [0x10ec0, 0x10eff, 1, true], // ARABIC
  [0x10f30, 0x10f6f, 22, true], // SOGDIAN
  [0x11480, 0x114df, 25, true], // TIRHUTA
  [0x11600, 0x1165f, 16, true], // MODI
  [0x11660, 0x1167f, 17, true], // MONGOLIAN
  [0x11b00, 0x11b5f, 5, true], // DEVANAGARI
  [0x1e900, 0x1e95f, 0, true], // ADLAM
  [0x1ee00, 0x1eeff, 1, true], // ARABIC
];

export const NAMED_COLORS: Record<string, string> = {"aliceblue": "#f0f8ff", "antiquewhite": "#faebd7", "aqua": "#00ffff", "aquamarine": "#7fffd4", "azure": "#f0ffff", "beige": "#f5f5dc", "bisque": "#ffe4c4", "black": "#000000", "blanchedalmond": "#ffebcd", "blue": "#0000ff", "blueviolet": "#8a2be2", "brown": "#a52a2a", "burlywood": "#deb887", "cadetblue": "#5f9ea0", "chartreuse": "#7fff00", "chocolate": "#d2691e", "coral": "#ff7f50", "cornflowerblue": "#6495ed", "cornsilk": "#fff8dc", "crimson": "#dc143c", "cyan": "#00ffff", "darkblue": "#00008b", "darkcyan": "#008b8b", "darkgoldenrod": "#b8860b", "darkgray": "#a9a9a9", "darkgreen": "#006400", "darkgrey": "#a9a9a9", "darkkhaki": "#bdb76b", "darkmagenta": "#8b008b", "darkolivegreen": "#556b2f", "darkorange": "#ff8c00", "darkorchid": "#9932cc", "darkred": "#8b0000", "darksalmon": "#e9967a", "darkseagreen": "#8fbc8f", "darkslateblue": "#483d8b", "darkslategray": "#2f4f4f", "darkslategrey": "#2f4f4f", "darkturquoise": "#00ced1", "darkviolet": "#9400d3", "deeppink": "#ff1493", "deepskyblue": "#00bfff", "dimgray": "#696969", "dimgrey": "#696969", "dodgerblue": "#1e90ff", "firebrick": "#b22222", "floralwhite": "#fffaf0", "forestgreen": "#228b22", "fuchsia": "#ff00ff", "gainsboro": "#dcdcdc", "ghostwhite": "#f8f8ff", "gold": "#ffd700", "goldenrod": "#daa520", "gray": "#808080", "green": "#008000", "greenyellow": "#adff2f", "grey": "#808080", "honeydew": "#f0fff0", "hotpink": "#ff69b4", "indianred": "#cd5c5c", "indigo": "#4b0082", "ivory": "#fffff0", "khaki": "#f0e68c", "lavender": "#e6e6fa", "lavenderblush": "#fff0f5", "lawngreen": "#7cfc00", "lemonchiffon": "#fffacd", "lightblue": "#add8e6", "lightcoral": "#f08080", "lightcyan": "#e0ffff", "lightgoldenrodyellow": "#fafad2", "lightgray": "#d3d3d3", "lightgreen": "#90ee90", "lightgrey": "#d3d3d3", "lightpink": "#ffb6c1", "lightsalmon": "#ffa07a", "lightseagreen": "#20b2aa", "lightskyblue": "#87cefa", "lightslategray": "#778899", "lightslategrey": "#778899", "lightsteelblue": "#b0c4de", "lightyellow": "#ffffe0", "lime": "#00ff00", "limegreen": "#32cd32", "linen": "#faf0e6", "magenta": "#ff00ff", "maroon": "#800000", "mediumaquamarine": "#66cdaa", "mediumblue": "#0000cd", "mediumorchid": "#ba55d3", "mediumpurple": "#9370db", "mediumseagreen": "#3cb371", "mediumslateblue": "#7b68ee", "mediumspringgreen": "#00fa9a", "mediumturquoise": "#48d1cc", "mediumvioletred": "#c71585", "midnightblue": "#191970", "mintcream": "#f5fffa", "mistyrose": "#ffe4e1", "moccasin": "#ffe4b5", "navajowhite": "#ffdead", "navy": "#000080", "oldlace": "#fdf5e6", "olive": "#808000", "olivedrab": "#6b8e23", "orange": "#ffa500", "orangered": "#ff4500", "orchid": "#da70d6", "palegoldenrod": "#eee8aa", "palegreen": "#98fb98", "paleturquoise": "#afeeee", "palevioletred": "#db7093", "papayawhip": "#ffefd5", "peachpuff": "#ffdab9", "peru": "#cd853f", "pink": "#ffc0cb", "plum": "#dda0dd", "powderblue": "#b0e0e6", "purple": "#800080", "rebeccapurple": "#663399", "red": "#ff0000", "rosybrown": "#bc8f8f", "royalblue": "#4169e1", "saddlebrown": "#8b4513", "salmon": "#fa8072", "sandybrown": "#f4a460", "seagreen": "#2e8b57", "seashell": "#fff5ee", "sienna": "#a0522d", "silver": "#c0c0c0", "skyblue": "#87ceeb", "slateblue": "#6a5acd", "slategray": "#708090", "slategrey": "#708090", "snow": "#fffafa", "springgreen": "#00ff7f", "steelblue": "#4682b4", "tan": "#d2b48c", "teal": "#008080", "thistle": "#d8bfd8", "tomato": "#ff6347", "turquoise": "#40e0d0", "violet": "#ee82ee", "wheat": "#f5deb3", "white": "#ffffff", "whitesmoke": "#f5f5f5", "yellow": "#ffff00", "yellowgreen": "#9acd32", "transparent": "#0000"};
