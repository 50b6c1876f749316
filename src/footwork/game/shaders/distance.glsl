in vec3 ray;  // from the middle of the view, in its heights

out vec4 pixel;

const int CAVE = 1, SPACE = 2, FLOOR = 3;
const vec3 HIGH = vec3(0.33, 0.52, 0.8), LOW = vec3(0.8, 0.85, 0.88), HILL = vec3(0.36, 0.5, 0.64);

uniform vec2 travel;  // of the view, across and up from the level's floor, in the same units
uniform int sky;

// Three ranges, of which the nearer slide by faster.
vec3 hills(vec2 at) {
    vec3 color = mix(LOW, HIGH, smoothstep(-0.3, 0.65, at.y));
    for (float range = 1.0; range <= 3.0; range++) {
        float x = (at.x + 0.08 * range * travel.x) * (2.0 + range) + 5.0 * range;
        float ridge = 0.06 * sin(x) + 0.03 * sin(2.3 * x + 1.0) + 0.008 * sin(6.1 * x);
        float height = ridge + 0.2 - 0.13 * range - 0.1 * range * travel.y / (2.0 + abs(travel.y));
        color = mix(color, mix(LOW, HILL, 0.1 + 0.22 * range), clamp((height - at.y) / fwidth(at.y), 0.0, 1.0));
    }
    return color;
}

// Rows of spires, above and below.
vec3 cavern(vec2 at) {
    vec3 color = mix(vec3(0.4, 0.53, 0.6), vec3(0.27, 0.35, 0.47), smoothstep(0.0, 0.5, abs(at.y)));
    for (float row = 1.0; row <= 3.0; row++) {
        float x = (at.x + 0.08 * row * travel.x) * (13.0 - 2.0 * row) + 5.0 * row + sign(at.y);
        float spire = 1.0 - abs(sin(x + 0.8 * sin(1.7 * x)));
        float gap = 0.17 + 0.1 * row - 0.24 * spire * spire * (0.6 + 0.4 * sin(0.43 * x)) + 0.04 * sin(0.3 * x);
        float beyond = abs(at.y) - gap;
        color = mix(color, vec3(0.2, 0.25, 0.37), 0.24 * clamp(beyond / fwidth(beyond), 0.0, 1.0));
    }
    return color;
}

vec3 night(vec2 at) {
    vec2 far = at + 0.03 * travel;
    float cloud = sin(2.1 * far.x + 1.3 * sin(2.7 * far.y)) * sin(1.7 * far.y + 0.9 * sin(3.1 * far.x) + 1.0);
    vec3 color = mix(vec3(0.045, 0.055, 0.13), vec3(0.12, 0.08, 0.22), 0.5 + 0.5 * cloud);
    for (float layer = 1.0; layer <= 2.0; layer++) {
        vec2 cell = (at + 0.05 * layer * travel) * 22.0 / layer;
        vec3 chance = scattered(vec3(floor(cell), layer));
        float away = length(fract(cell) - 0.1 - 0.8 * chance.xy);
        color += vec3(0.8, 0.85, 1.0) * pow(chance.z, 4.0) * (1.0 - smoothstep(0.01, 0.05, away));
    }
    return color;
}

// Seen from above. It moves with the level, and at the usual height of the view a flagstone is a metre wide.
vec3 flagstones(vec2 at) {
    vec2 cell = (at + travel) * 15.4;
    vec2 inside = 0.5 - abs(fract(cell) - 0.5);
    vec3 stone = vec3(0.8, 0.76, 0.68) * (0.95 + 0.07 * scattered(vec3(floor(cell), 1.0)).x);
    return stone * (0.88 + 0.12 * smoothstep(0.01, 0.04, min(inside.x, inside.y)));
}

void main() {
    if (sky == FLOOR) {
        pixel = vec4(flagstones(ray.xy), 1.0);
        return;
    }
    pixel = vec4(sky == SPACE ? night(ray.xy) : sky == CAVE ? cavern(ray.xy) : hills(ray.xy), 1.0);
}
