// Paving, laid out in the world's space.
shader_type spatial;

uniform vec3 colour : source_color;
uniform float tile = 2.0;

varying vec2 place;

void vertex() {
	place = (MODEL_MATRIX * vec4(VERTEX, 1.0)).xz / tile;
}

void fragment() {
	vec2 pixels_to_joint = abs(fract(place - 0.5) - 0.5) / max(fwidth(place), vec2(1e-5));
	float joint = 1.0 - min(min(pixels_to_joint.x, pixels_to_joint.y), 1.0);
	float chequer = mod(floor(place.x) + floor(place.y), 2.0);
	ALBEDO = colour * (1.0 - 0.025 * chequer) * (1.0 - 0.1 * joint);
	ROUGHNESS = 1.0;
}
