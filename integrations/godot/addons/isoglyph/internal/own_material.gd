@tool
extends ShaderMaterial
## A label's own material. It copies the parameters of the user's material, so that many labels can share that material.

var _custom_names: Array[StringName] = []


## `wanted` is the shader to draw with: the user's, a variant of that, or ours.
func follow(custom: ShaderMaterial, wanted: Shader) -> void:
	if shader != wanted or Engine.is_editor_hint():
		if shader != wanted:
			shader = wanted
		_custom_names = []
		for uniform: Dictionary in wanted.get_shader_uniform_list() if custom else []:
			if not str(uniform["name"]).begins_with("ig_"):
				_custom_names.append(uniform["name"])
	for name: StringName in _custom_names:
		if custom.get_shader_parameter(name) != get_shader_parameter(name):
			set_shader_parameter(name, custom.get_shader_parameter(name))
