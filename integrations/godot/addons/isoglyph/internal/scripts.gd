@tool
extends RefCounted
## Which script a character belongs to, as far as layout needs to know.

const Core := preload("../generated/core.gd")
const NO_SCRIPT := -2
## For letters of the scripts that the table lacks.
const OTHER_SCRIPT := -1

static var letter := RegEx.create_from_string(r"[\p{Lu}\p{Ll}\p{Lo}]")
static var _letter_or_mark := RegEx.create_from_string(r"[\p{L}\p{M}]")


## Whether the character is in a script that joins its letters, as Arabic does.
static func is_joined(character: String) -> bool:
	var found := _range_of(character.unicode_at(0))
	return not found.is_empty() and found[3]


## Digits and punctuation do not join, even in such a script.
static func joins(character: String) -> bool:
	return is_joined(character) and _letter_or_mark.search(character) != null


## Spaces, digits and punctuation go with the script before them.
static func changes_at(text: String, at: int) -> bool:
	var own := _script_of(text[at])
	if own == NO_SCRIPT:
		return false
	for before: int in range(at - 1, -1, -1):
		var other := _script_of(text[before])
		if other != NO_SCRIPT:
			return other != own
	return false


static func _script_of(character: String) -> int:
	var found := _range_of(character.unicode_at(0))
	if not found.is_empty():
		return found[2]
	return OTHER_SCRIPT if letter.search(character) else NO_SCRIPT


## A row of Core.SCRIPTS, or an empty array.
static func _range_of(code_point: int) -> Array:
	for row: Array in Core.SCRIPTS:
		if code_point <= row[1]:
			return row if code_point >= row[0] else []
	return []
