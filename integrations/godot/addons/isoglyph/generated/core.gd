# Made by integrations/generate.py from the files that all renderers share. Do not edit.

const EFFECTS_PASS: int = 1
const HALO: int = 2
const GLOW: int = 4
const SHADOW: int = 8
const CUT_OUT: int = 16
const OUTLINES: int = 32
const RAMP: int = 64
const PAINT: int = 128
const BEVEL: int = 256
const NOISE: int = 512
const GAMMA: int = 1024
const TAPS: int = 2048
const TINTS: int = 4096
const FAR_FIELD: int = 8192
const LONG_LISTS: int = 16384
const PERSPECTIVE: int = 32768
const FARTHEST_FIELD: int = 65536
const MAP_HALO_PASS: int = 131072
const BLUR: int = 262144
const KNOCKOUT: int = 524288
const CONTRAST: int = 1048576
const AUTO_COLOR: int = 2097152
const ERASE: int = 4194304
const COARSE_GRID: int = 8388608
const EDGE: int = 0
const FILL_COLOR: int = 1
const HALO_COLOR: int = 2
const WIDTHS: int = 3
const FAR: int = 4
const FARTHEST: int = 5
const GLOW_COLOR: int = 6
const SHADOW_COLOR: int = 7
const SHADOW_SHAPE: int = 8
const NOISE_SHAPE: int = 9
const LIGHT: int = 10
const PAINT_SHAPE: int = 11
const TEXTURE: int = 12
const TAP_SHAPE: int = 13
const COUNTS: int = 14
const MAP_HALO_COLOR: int = 15
const MAP_HALO_SHAPE: int = 16
const CONTRAST_SHAPE: int = 17
const LISTS: int = 18
const GRADIENT_PAINT: int = 1
const EDGE_PAINT: int = 2
const TEXTURE_PAINT: int = 3
const PAINT_MODE: int = 0
const LIGHTEN_MODE: int = 1
const DARKEN_MODE: int = 2
const SCREEN_MODE: int = 3
const MULTIPLY_MODE: int = 4
const BLUR_MODE: int = 5
const CONTRAST_MODE: int = 6
const KNOCKOUT_MODE: int = 7
const MAP_HALO_SAMPLES: int = 48
const LAST_MAP_LEVEL: int = 8
const NEAR_SLOT: int = 0
const FAR_SLOT: int = 1
const FARTHEST_SLOT: int = 2
const SHADOW_SLOT: int = 3
const PLANE_TINT: float = -2.0
const NOWHERE: float = -64.0
const PICTURE_SLOT: int = 4
const PICTURE_PAINT: int = 4
const HIGHLIGHT_PAINT: int = 5
const SIMPLE_FEATURES: int = 61503

## Ascending ranges of code points, with the script's number and whether it joins.
const SCRIPTS: Array[Array] = [
	[0x41, 0x5a, 13, false], # LATIN
	[0x61, 0x7a, 13, false], # LATIN
	[0xc0, 0xd6, 13, false], # LATIN
	[0xd8, 0xf6, 13, false], # LATIN
	[0xf8, 0x2af, 13, false], # LATIN
	[0x370, 0x3ff, 7, false], # GREEK
	[0x400, 0x52f, 4, false], # CYRILLIC
	[0x531, 0x58f, 2, false], # ARMENIAN
	[0x600, 0x6ff, 1, true], # ARABIC
	[0x700, 0x74f, 24, true], # SYRIAC
	[0x750, 0x77f, 1, true], # ARABIC
	[0x7c0, 0x7ff, 18, true], # NKO
	[0x840, 0x85f, 14, true], # MANDAIC
	[0x860, 0x86f, 24, true], # SYRIAC
	[0x870, 0x8ff, 1, true], # ARABIC
	[0x900, 0x97f, 5, true], # DEVANAGARI
	[0x980, 0x9ff, 3, true], # BENGALI
	[0xa00, 0xa7f, 8, true], # GURMUKHI
	[0x10a0, 0x10ff, 6, false], # GEORGIAN
	[0x1680, 0x169f, 19, true], # OGHAM
	[0x1800, 0x18af, 17, true], # MONGOLIAN
	[0x1c80, 0x1c8f, 4, false], # CYRILLIC
	[0x1c90, 0x1cbf, 6, false], # GEORGIAN
	[0x1e00, 0x1eff, 13, false], # LATIN
	[0x1f00, 0x1fff, 7, false], # GREEK
	[0x2d00, 0x2d2f, 6, false], # GEORGIAN
	[0x3041, 0x3096, 11, false], # HIRAGANA
	[0x30a1, 0x30fa, 12, false], # KATAKANA
	[0x3400, 0x4dbf, 9, false], # HAN
	[0x4e00, 0x9fff, 9, false], # HAN
	[0xa640, 0xa69f, 4, false], # CYRILLIC
	[0xa800, 0xa82f, 23, true], # SYLOTI_NAGRI
	[0xa840, 0xa87f, 20, true], # PHAGS_PA
	[0xa8e0, 0xa8ff, 5, true], # DEVANAGARI
	[0xfb50, 0xfdff, 1, true], # ARABIC
	[0xfe70, 0xfefc, 1, true], # ARABIC
	[0x10ac0, 0x10aff, 15, true], # MANICHAEAN
	[0x10b80, 0x10baf, 21, true], # PSALTER_PAHLAVI
	[0x10d00, 0x10d3f, 10, true], # HANIFI_ROHINGYA
	[0x10ec0, 0x10eff, 1, true], # ARABIC
	[0x10f30, 0x10f6f, 22, true], # SOGDIAN
	[0x11480, 0x114df, 25, true], # TIRHUTA
	[0x11600, 0x1165f, 16, true], # MODI
	[0x11660, 0x1167f, 17, true], # MONGOLIAN
	[0x11b00, 0x11b5f, 5, true], # DEVANAGARI
	[0x1e900, 0x1e95f, 0, true], # ADLAM
	[0x1ee00, 0x1eeff, 1, true], # ARABIC
]

const DATA: Dictionary = {"presets":{"outline":{"fill":"#ffffff","outlines":[{"width":0.06,"color":"#15171c","join":"round"}]},"shadow":{"fill":"#ffffff","shadow":{"offset":[0.03,0.05],"softness":0.14,"color":"#000000c0"}},"map":{"fill":"#2b2118","halo":{"width":0.14,"softness":0.08,"color":"#f8f3e6cc"}},"water":{"fill":"#1d5a85","oblique":12,"spacing":0.06,"halo":{"width":0.12,"softness":0.1,"color":"#e3f1f8b3"}},"sticker":{"fill":"#ff4d6d","thickness":0.025,"spacing":0.04,"outlines":[{"width":0.035,"color":"#40101f","join":"round"},{"width":0.1,"color":"#ffffff","join":"round"}],"shadow":{"offset":[0.02,0.05],"softness":0.12,"color":"#00000080"}},"comic":{"fill":{"gradient":[[0.2,"#fff36b"],[0.8,"#ff8a00"]]},"thickness":0.025,"oblique":8,"spacing":0.05,"outlines":[{"width":0.05,"color":"#1a1020"}],"shadow":{"offset":[0.06,0.07],"softness":0,"color":"#d81e4a"}},"hollow":{"fill":"transparent","thickness":0.005,"spacing":0.04,"outlines":[{"width":0.025,"color":"#ffffff"}]},"neon":{"fill":"#fff4fd","thickness":-0.015,"spacing":0.04,"outlines":[{"width":0.022,"color":"#ff4fd8","join":"round"}],"glow":{"width":0.4,"color":"#ff1fc0a6"}},"gold":{"fill":{"gradient":[[0.1,"#fff3b8"],[0.45,"#f0c04a"],[0.55,"#d99a26"],[0.85,"#f7d56e"]]},"thickness":0.02,"spacing":0.04,"bevel":{"width":0.035,"strength":0.65},"outlines":[{"width":0.018,"color":"#4a2c06"}],"shadow":{"offset":[0.02,0.04],"softness":0.08,"color":"#000000a0"}},"chrome":{"fill":{"gradient":[[0.05,"#2c6bd1"],[0.5,"#eaf5ff"],[0.5,"#3a2a3f"],[0.62,"#a2643c"],[0.85,"#ffe9c9"]]},"thickness":0.028,"spacing":0.06,"bevel":{"width":0.015,"strength":0.7},"outlines":[{"width":0.012,"color":"#f2f6ff"},{"width":0.022,"color":"#0d1226"}]},"fire":{"fill":{"gradient":["#ffe680","#fffbe8"]},"thickness":0.01,"spacing":0.03,"ramp":[[0,"#0000"],[0,"#ffc21f"],[0.04,"#ff7a00"],[0.1,"#d92800b3"],[0.2,"#80000000"]],"noise":{"amount":0.8,"size":0.14,"speed":3}},"ghost":{"fill":"#e8fdffc8","spacing":0.05,"glow":{"width":0.35,"color":"#5fe8ffa0"},"noise":{"amount":0.7,"thickness":0.012,"size":0.22,"speed":0.8}},"contours":{"fill":"#fff7e8","spacing":0.05,"ramp":[[0.01,"#0000"],[0.01,"#16213a"],[0.05,"#16213a"],[0.05,"#ffb703"],[0.1,"#ffb703"],[0.1,"#fb5607"],[0.15,"#fb5607"],[0.15,"#8338ec"],[0.2,"#8338ec"]]},"prism":{"fill":{"byEdge":["#ffe14d","#ff5d8f","#7a5cff","#27d7e8"]},"thickness":0.025,"spacing":0.05,"outlines":[{"width":0.015,"color":"#141225"}]}},"colors":{"aliceblue":"#f0f8ff","antiquewhite":"#faebd7","aqua":"#00ffff","aquamarine":"#7fffd4","azure":"#f0ffff","beige":"#f5f5dc","bisque":"#ffe4c4","black":"#000000","blanchedalmond":"#ffebcd","blue":"#0000ff","blueviolet":"#8a2be2","brown":"#a52a2a","burlywood":"#deb887","cadetblue":"#5f9ea0","chartreuse":"#7fff00","chocolate":"#d2691e","coral":"#ff7f50","cornflowerblue":"#6495ed","cornsilk":"#fff8dc","crimson":"#dc143c","cyan":"#00ffff","darkblue":"#00008b","darkcyan":"#008b8b","darkgoldenrod":"#b8860b","darkgray":"#a9a9a9","darkgreen":"#006400","darkgrey":"#a9a9a9","darkkhaki":"#bdb76b","darkmagenta":"#8b008b","darkolivegreen":"#556b2f","darkorange":"#ff8c00","darkorchid":"#9932cc","darkred":"#8b0000","darksalmon":"#e9967a","darkseagreen":"#8fbc8f","darkslateblue":"#483d8b","darkslategray":"#2f4f4f","darkslategrey":"#2f4f4f","darkturquoise":"#00ced1","darkviolet":"#9400d3","deeppink":"#ff1493","deepskyblue":"#00bfff","dimgray":"#696969","dimgrey":"#696969","dodgerblue":"#1e90ff","firebrick":"#b22222","floralwhite":"#fffaf0","forestgreen":"#228b22","fuchsia":"#ff00ff","gainsboro":"#dcdcdc","ghostwhite":"#f8f8ff","gold":"#ffd700","goldenrod":"#daa520","gray":"#808080","green":"#008000","greenyellow":"#adff2f","grey":"#808080","honeydew":"#f0fff0","hotpink":"#ff69b4","indianred":"#cd5c5c","indigo":"#4b0082","ivory":"#fffff0","khaki":"#f0e68c","lavender":"#e6e6fa","lavenderblush":"#fff0f5","lawngreen":"#7cfc00","lemonchiffon":"#fffacd","lightblue":"#add8e6","lightcoral":"#f08080","lightcyan":"#e0ffff","lightgoldenrodyellow":"#fafad2","lightgray":"#d3d3d3","lightgreen":"#90ee90","lightgrey":"#d3d3d3","lightpink":"#ffb6c1","lightsalmon":"#ffa07a","lightseagreen":"#20b2aa","lightskyblue":"#87cefa","lightslategray":"#778899","lightslategrey":"#778899","lightsteelblue":"#b0c4de","lightyellow":"#ffffe0","lime":"#00ff00","limegreen":"#32cd32","linen":"#faf0e6","magenta":"#ff00ff","maroon":"#800000","mediumaquamarine":"#66cdaa","mediumblue":"#0000cd","mediumorchid":"#ba55d3","mediumpurple":"#9370db","mediumseagreen":"#3cb371","mediumslateblue":"#7b68ee","mediumspringgreen":"#00fa9a","mediumturquoise":"#48d1cc","mediumvioletred":"#c71585","midnightblue":"#191970","mintcream":"#f5fffa","mistyrose":"#ffe4e1","moccasin":"#ffe4b5","navajowhite":"#ffdead","navy":"#000080","oldlace":"#fdf5e6","olive":"#808000","olivedrab":"#6b8e23","orange":"#ffa500","orangered":"#ff4500","orchid":"#da70d6","palegoldenrod":"#eee8aa","palegreen":"#98fb98","paleturquoise":"#afeeee","palevioletred":"#db7093","papayawhip":"#ffefd5","peachpuff":"#ffdab9","peru":"#cd853f","pink":"#ffc0cb","plum":"#dda0dd","powderblue":"#b0e0e6","purple":"#800080","rebeccapurple":"#663399","red":"#ff0000","rosybrown":"#bc8f8f","royalblue":"#4169e1","saddlebrown":"#8b4513","salmon":"#fa8072","sandybrown":"#f4a460","seagreen":"#2e8b57","seashell":"#fff5ee","sienna":"#a0522d","silver":"#c0c0c0","skyblue":"#87ceeb","slateblue":"#6a5acd","slategray":"#708090","slategrey":"#708090","snow":"#fffafa","springgreen":"#00ff7f","steelblue":"#4682b4","tan":"#d2b48c","teal":"#008080","thistle":"#d8bfd8","tomato":"#ff6347","turquoise":"#40e0d0","violet":"#ee82ee","wheat":"#f5deb3","white":"#ffffff","whitesmoke":"#f5f5f5","yellow":"#ffff00","yellowgreen":"#9acd32","transparent":"#0000"},"limits":{"version":{"type":"version","newest":1},"preset":{"type":"text"},"font":{"type":"text","list":[1,1000000000.0]},"systemFallback":{"type":"boolean"},"size":{"type":"number","range":[0.01,65536]},"features":{"type":"text","list":[0,1000000000.0],"wanted":"an OpenType feature, such as smcp, -liga or salt=2","pattern":" *[-+]? *([A-Za-z0-9_]{1,4}\\b|'[A-Za-z0-9_]{4}'|\"[A-Za-z0-9_]{4}\") *(\\[ *[0-9]* *([:;] *[0-9]* *)?\\] *)?(=? *([0-9]+|[oO][nN]|[oO][fF][fF]) *)?"},"language":{"type":"text","wanted":"a tag such as tr or zh-Hant","pattern":"[A-Za-z0-9_-]*"},"direction":{"type":"text","wanted":"auto, ltr or rtl","pattern":"auto|ltr|rtl"},"spacing":{"type":"number","range":[-1,100]},"lineHeight":{"type":"number","range":[0,10]},"oblique":{"type":"number","range":[-60,60]},"thickness":{"type":"number","range":[-0.5,0.5]},"fill":{"type":"object","nullable":true,"orColor":true,"keys":{"color":{"type":"color"},"gradient":{"type":"stops","nullable":true,"most":256,"range":[0,1],"bareColors":"line"},"angle":{"type":"number","range":[-1000000000.0,1000000000.0]},"byEdge":{"type":"stops","nullable":true,"most":256,"range":[0,360],"bareColors":"circle"},"texture":{"type":"text","wanted":"a file's name","pattern":".+"},"textureSize":{"type":"number","range":[0.01,1000]}}},"outlines":{"type":"object","list":[0,256],"totalWidth":{"most":2,"default":0.05},"keys":{"width":{"type":"number","range":[0,2]},"color":{"type":"color"},"join":{"type":"text","wanted":"miter or round","pattern":"miter|round"}}},"ramp":{"type":"stops","nullable":true,"most":256,"range":[-1,2]},"glow":{"type":"object","nullable":true,"keys":{"width":{"type":"number","range":[0,2]},"color":{"type":"color"}}},"shadow":{"type":"object","nullable":true,"keys":{"offset":{"type":"point","range":[-2,2]},"softness":{"type":"number","range":[0,2]},"color":{"type":"color"}}},"halo":{"type":"object","nullable":true,"keys":{"mode":{"type":"text","wanted":"one of paint, lighten, darken, screen, multiply, blur, contrast, knockout","pattern":"paint|lighten|darken|screen|multiply|blur|contrast|knockout"},"width":{"type":"number","range":[0,2]},"softness":{"type":"number","range":[0,2]},"color":{"type":"color","orAuto":true},"opacity":{"type":"number","range":[0,1]},"blur":{"type":"number","range":[0,2]},"ratio":{"type":"number","range":[1,21]},"layers":{"type":"text","list":[0,1000000000.0]}}},"bevel":{"type":"object","nullable":true,"keys":{"width":{"type":"number","range":[0,1]},"angle":{"type":"number","range":[-1000000000.0,1000000000.0]},"strength":{"type":"number","range":[0,4]}}},"noise":{"type":"object","nullable":true,"keys":{"amount":{"type":"number","range":[0,1]},"thickness":{"type":"number","range":[0,0.5]},"size":{"type":"number","range":[0.01,100]},"speed":{"type":"number","range":[-1000,1000]}}},"opacity":{"type":"number","range":[0,1]},"antialias":{"type":"number","range":[0,16]},"gamma":{"type":"number","range":[0.2,5]},"smallText":{"type":"boolean"}}}
