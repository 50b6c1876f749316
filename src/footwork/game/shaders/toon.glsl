centroid in vec3 facing;
centroid in vec3 paint;

out vec4 pixel;

const vec3 SHADE = vec3(0.74, 0.72, 0.84);

uniform vec4 tint;
uniform float swelling;

void main() {
    float lit = smoothstep(0.1, 0.3, dot(normalize(facing), toward_sun));
    pixel = vec4(swelling > 0.0 ? INK : paint * tint.rgb * mix(SHADE, vec3(1.0), lit), tint.a);
}
