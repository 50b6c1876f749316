in vec4 corner;     // its place, and its opacity
in vec4 shape;      // along and across its stroke, and half the stroke's length, all in radii
flat in vec4 look;  // its colour

out vec4 pixel;

const int ROCK = 1, STRIPES = 2;

uniform int pattern;

// Scattered stones, which show motion where there is no edge in view.
float pebbles(vec2 at) {
    vec3 chance = scattered(vec3(floor(at), 7.0));
    float beyond = length((fract(at) - 0.25 - 0.5 * chance.xy) * vec2(0.8, 1.15)) - (0.4 * chance.z - 0.22);
    return 1.0 - smoothstep(-0.02, 0.02, beyond);
}

void main() {
    float out_from_line = length(vec2(max(abs(shape.x) - shape.z, 0.0), shape.y));
    float blur = max(length(vec2(dFdx(shape.y), dFdy(shape.y))), 1e-5);
    vec3 color = look.rgb;
    if (pattern == ROCK) color *= 1.0 + 0.08 * pebbles(corner.xy);
    if (pattern == STRIPES) color *= 0.93 + 0.07 * clamp(8.0 * sin(7.0 * (corner.x + corner.y)), -1.0, 1.0);
    pixel = vec4(color, corner.z * clamp((1.0 - out_from_line) / blur, 0.0, 1.0));
}
