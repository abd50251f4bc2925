@tool
class_name IsoglyphEffect
extends Resource
## Animates a label's letters. However they move, the label is still drawn as one shape.
##
## Extend it and override [method _apply]. With [code]@tool[/code], it runs in the editor too.


## Called in each frame for each letter, with the label's [code]effect_time[/code].
func _apply(_letter: IsoglyphLetter, _seconds: float) -> void:
	pass


## Returns the time after which nothing moves any more, for a text with this many characters.
func _get_duration(_characters: int) -> float:
	return INF
