shader_type canvas_item;

#include "../label.gdshaderinc"

void fragment() {
	COLOR *= isoglyph_pixel().color;
}
