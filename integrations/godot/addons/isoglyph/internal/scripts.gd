@tool
extends RefCounted
## Which script a character belongs to, as far as layout needs to know.

const Core := preload("../generated/core.gd")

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
	var own := _range_of(text.unicode_at(at))
	if own.is_empty():
		return false
	for before: int in range(at - 1, -1, -1):
		var other := _range_of(text.unicode_at(before))
		if not other.is_empty():
			return other[2] != own[2]
	return false


## A row of Core.SCRIPTS, or an empty array.
static func _range_of(code_point: int) -> Array:
	for row: Array in Core.SCRIPTS:
		if code_point <= row[1]:
			return row if code_point >= row[0] else []
	return []
