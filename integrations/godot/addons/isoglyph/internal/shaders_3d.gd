@tool
extends RefCounted
## Our shaders for 3D: one for each set of render modes that is in use.

const _FRAGMENT := preload("fragment_3d.gdshaderinc")

static var _by_code: Dictionary[String, Shader] = {}


static func shader_for(is_shaded: bool, is_double_sided: bool, tests_depth: bool, alpha_cut: int) -> Shader:
	var modes: PackedStringArray = ["cull_disabled" if is_double_sided else "cull_back"]
	for mode: Array in [["unshaded", not is_shaded], ["depth_test_disabled", not tests_depth], ["depth_prepass_alpha", alpha_cut == Label3D.ALPHA_CUT_OPAQUE_PREPASS]]:
		if mode[1]:
			modes.append(mode[0])
	var code := 'shader_type spatial;\nrender_mode %s;\n#define ALPHA_CUT %d\n#include "%s"\n' % [", ".join(modes), alpha_cut, _FRAGMENT.resource_path]
	if not _by_code.has(code):
		_by_code[code] = Shader.new()
		_by_code[code].code = code
	return _by_code[code]
