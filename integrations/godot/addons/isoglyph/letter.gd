@tool
class_name IsoglyphLetter
extends RefCounted
## One letter with its marks, as an [IsoglyphEffect] sees it. Lengths are in em, with y down.

## The index of the letter's first character in the text. Changing this property or the next two has no effect.
var index := 0
var line := 0
## The middle of the letter's baseline, in the straight text.
var position := Vector2.ZERO

var visible := true
## On an arc, this property and the next two are in the letter's own frame.
var offset := Vector2.ZERO
## In radians, about [member position].
var rotation := 0.0
var scale := Vector2.ONE
## Replaces the style's fill, unless its alpha is negative.
var fill := Color(0, 0, 0, -1)
