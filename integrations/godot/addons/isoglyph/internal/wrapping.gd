@tool
extends RefCounted
## Fills lines greedily. Each line is shaped by itself, because a break changes the kerning.

const Paragraph := preload("paragraph.gd")
const SetGlyph := preload("set_glyph.gd")
const HANGING := Paragraph.HANGING
## The most by which a break can shorten a line: the kerning, and the spacing after the last letter.
const SLACK_EM := 2.0
const IDEOGRAPH := r"[\x{2e80}-\x{9fff}\x{ac00}-\x{d7af}\x{f900}-\x{faff}\x{ff01}-\x{ff60}\x{1f300}-\x{1faff}\x{20000}-\x{3ffff}]"
const NO_BREAK_SPACE := r"[\x{a0}\x{2007}\x{202f}]"
const STARTS_NO_LINE := r"[\s\p{Zs}\p{M}\p{Pe}\p{Pf}\x{1f3fb}-\x{1f3ff}\x{200d},.:;!?、。，．：；！？…々ー・]"

## Each match ends at one of the common breaks: after spaces, hyphens, dashes and slashes, and beside an ideograph.
static var _breaks := RegEx.create_from_string(
	r"(?:[%s\x{ad}\x{2010}\x{2013}\x{2014}]|-(?!\d)|(?:/(?!\d)|(?!\p{Ps})%s)(?!%s)|[^\p{Ps}\p{Pi}\x{200d}\x{a0}](?=%s))(?:(?!%s)|(?=%s))"
	% [HANGING, IDEOGRAPH, NO_BREAK_SPACE, IDEOGRAPH, STARTS_NO_LINE, NO_BREAK_SPACE])


static func width_of(line: Array[SetGlyph]) -> float:
	var width := 0.0
	for one: SetGlyph in line:
		width += one.advance
	return width


## Each line is an Array[SetGlyph].
static func lines_of(paragraph: Paragraph, width_em: float) -> Array[Array]:
	var text := paragraph.text
	var whole := paragraph.set_line(0, text.length())
	if width_em <= 0 or width_of(whole) <= width_em:
		return [whole]
	var word_ends: PackedInt32Array = [text.length()]
	for found: RegExMatch in _breaks.search_all(text):
		word_ends.append(found.get_end())
	# A word that is too long is cut between clusters, but never inside a ligature.
	var cluster_ends: PackedInt32Array = [text.length()]
	for one: SetGlyph in whole:
		if paragraph.starts_cluster(one.at):
			cluster_ends.append(one.at)
	word_ends.sort()
	cluster_ends.sort()

	var before := _widths_before(text, whole)
	var lines: Array[Array] = []
	var begin := 0
	while begin < text.length():
		var end := _last_that_fits(paragraph, begin, word_ends, width_em, before)
		if end == begin:
			end = maxi(_last_that_fits(paragraph, begin, cluster_ends, width_em, before), cluster_ends[cluster_ends.bsearch(begin + 1)])
		while end < text.length() and text[end] in HANGING:
			end += 1
		lines.append(paragraph.set_line(begin, _trimmed(text, begin, end)))
		begin = end
	return lines


## The width of the text before each character, as if it were one line. A tab counts as 0, because its width depends on
## where its line starts.
static func _widths_before(text: String, whole: Array[SetGlyph]) -> PackedFloat64Array:
	var widths: PackedFloat64Array = []
	widths.resize(text.length() + 1)
	for one: SetGlyph in whole:
		widths[one.at + 1] += 0.0 if text[one.at] == "\t" else one.advance
	for i: int in text.length():
		widths[i + 1] += widths[i]
	return widths


static func _trimmed(text: String, begin: int, end: int) -> int:
	while end > begin and text[end - 1] in HANGING:
		end -= 1
	return end


## Tries only the ends whose width is about right, from the last to the first.
static func _last_that_fits(paragraph: Paragraph, begin: int, ends: PackedInt32Array, width_em: float, before: PackedFloat64Array) -> int:
	var first := ends.bsearch(begin + 1)
	var past := first
	while past < ends.size() and before[_trimmed(paragraph.text, begin, ends[past])] - before[begin] <= width_em + SLACK_EM:
		past += 1
	for i: int in range(past - 1, first - 1, -1):
		if width_of(paragraph.set_line(begin, _trimmed(paragraph.text, begin, ends[i]))) <= width_em + 1e-6:
			return ends[i]
	return begin
