@tool
class_name IsoglyphTypewriter
extends IsoglyphEffect
## Shows the letters one by one, and starts again when the label's text changes.

@export_range(1, 100, 0.1, "or_greater") var characters_per_second := 20.0
## How long each letter takes to grow to its full size.
@export_range(0, 1, 0.01, "suffix:s") var pop_time := 0.12


func _apply(letter: IsoglyphLetter, seconds: float) -> void:
	var age := seconds - letter.index / characters_per_second
	letter.visible = letter.visible and age >= 0
	if age < pop_time:
		letter.scale *= ease(age / pop_time, 0.4)


func _get_duration(characters: int) -> float:
	return (characters - 1) / characters_per_second + pop_time
