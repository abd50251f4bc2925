"""The Unicode blocks of the scripts that the runtimes tell apart, under HarfBuzz's names.

Every script that the engine counts as joined must be here. The others are scripts that often share
a font with kerning, since the engine does not kern across a change of script.
"""

BLOCKS = {
    "ADLAM": "1E900-1E95F",
    "ARABIC": "600-6FF 750-77F 870-8FF FB50-FDFF FE70-FEFC 10EC0-10EFF 1EE00-1EEFF",
    "ARMENIAN": "531-58F",
    "BENGALI": "980-9FF",
    "CYRILLIC": "400-52F 1C80-1C8F A640-A69F",
    "DEVANAGARI": "900-97F A8E0-A8FF 11B00-11B5F",
    "GEORGIAN": "10A0-10FF 1C90-1CBF 2D00-2D2F",
    "GREEK": "370-3FF 1F00-1FFF",
    "GURMUKHI": "A00-A7F",
    "HAN": "3400-4DBF 4E00-9FFF",
    "HANIFI_ROHINGYA": "10D00-10D3F",
    "HIRAGANA": "3041-3096",
    "KATAKANA": "30A1-30FA",
    "LATIN": "41-5A 61-7A C0-D6 D8-F6 F8-2AF 1E00-1EFF",
    "MANDAIC": "840-85F",
    "MANICHAEAN": "10AC0-10AFF",
    "MODI": "11600-1165F",
    "MONGOLIAN": "1800-18AF 11660-1167F",
    "NKO": "7C0-7FF",
    "OGHAM": "1680-169F",
    "PHAGS_PA": "A840-A87F",
    "PSALTER_PAHLAVI": "10B80-10BAF",
    "SOGDIAN": "10F30-10F6F",
    "SYLOTI_NAGRI": "A800-A82F",
    "SYRIAC": "700-74F 860-86F",
    "TIRHUTA": "11480-114DF",
}
