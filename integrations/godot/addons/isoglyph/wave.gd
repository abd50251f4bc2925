@tool
class_name IsoglyphWave
extends IsoglyphEffect
## A wave runs through the letters.

@export_range(0, 1, 0.001, "or_greater", "suffix:em") var height := 0.12
@export_range(0.5, 20, 0.1, "or_greater", "suffix:em") var wavelength := 4.0
@export_range(-5, 5, 0.01, "suffix:Hz") var frequency := 1.0


func _apply(letter: IsoglyphLetter, seconds: float) -> void:
	letter.offset.y += height * sin(TAU * (letter.position.x / wavelength - frequency * seconds))
