@tool
extends RefCounted
## Runs a label's effects on its letters, and gives the engine a pose for each.

## The engine turns and scales a letter about a point that is this far above IsoglyphLetter's.
const PIVOT := Vector2(0, -0.3)


## `clusters` is from the extension's get_clusters, and `baselines` are in em, as is `anchor`.
static func of_effects(effects: Array, seconds: float, clusters: PackedFloat32Array, baselines: PackedFloat32Array, anchor: Vector2,
		size: float) -> PackedFloat32Array:
	var poses := PackedFloat32Array()
	for i: int in range(0, clusters.size() if effects else 0, 3):
		var letter := IsoglyphLetter.new()
		letter.index = int(clusters[i])
		letter.line = int(clusters[i + 1])
		letter.position = Vector2(clusters[i + 2] / size, baselines[letter.line]) - anchor
		for effect: IsoglyphEffect in effects:
			effect._apply(letter, seconds)
		var scale := sqrt(absf(letter.scale.x * letter.scale.y))
		var offset := letter.offset + PIVOT.rotated(letter.rotation) * scale - PIVOT
		var fill := letter.fill
		poses.append_array([offset.x, offset.y, scale, rad_to_deg(letter.rotation), float(letter.visible), fill.r, fill.g, fill.b, fill.a])
	return poses


## Whether the poses show the letter that ends at a character's index, or else the first. No poses show all.
static func shows_letter_before(index: int, poses: PackedFloat32Array, clusters: PackedFloat32Array) -> bool:
	var letter := 0
	while 3 * letter + 3 < clusters.size() and clusters[3 * letter + 3] < index:
		letter += 1
	return 9 * letter >= poses.size() or poses[9 * letter + 4] > 0
