centroid in vec3 within;
flat in vec3 paint;

out vec4 pixel;

const int SPOT = 0, STREAK = 1, BALL = 2, STAR = 3;
const float RAYS = 6.0;

uniform int shape;

void main() {
    float out_from_middle = shape == STREAK ? abs(within.y) : length(within.xy);
    float spike = abs(2.0 * fract(RAYS * atan(within.y, within.x) / radians(360.0)) - 1.0);
    if (shape == STAR) out_from_middle /= 0.45 + 0.55 * spike * spike;
    float cover = 1.0 - smoothstep(0.45, 1.0, out_from_middle);
    // All but a spot give light, and are white hot in the middle.
    vec3 color = mix(paint, vec3(1.0), 1.0 - smoothstep(0.05, 0.5, out_from_middle));
    float blur = fwidth(out_from_middle);
    if (shape == SPOT) {
        // A sharp hole in a pale, chipped rim, so that it shows on dark walls and on light ones.
        float rim = 0.85 + 0.1 * sin(5.0 * atan(within.y, within.x));
        cover = 1.0 - smoothstep(rim - blur, rim, out_from_middle);
        color = mix(paint, vec3(0.62, 0.6, 0.58), smoothstep(0.55 - blur, 0.55, out_from_middle));
    }
    pixel = vec4(color, cover * min(within.z, 1.0));
}
