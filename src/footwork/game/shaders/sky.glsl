in vec3 ray;

out vec4 pixel;

const vec3 ZENITH = vec3(0.07, 0.24, 0.68);
const vec3 BELOW = vec3(0.33, 0.45, 0.60);

uniform float space;

vec3 night(vec3 direction) {
    float cloud = sin(3.0 * direction.x + 2.0 * sin(4.0 * direction.y)) * sin(3.0 * direction.z + 2.0 * direction.y);
    vec3 cell = 45.0 * direction, chance = scattered(floor(cell));
    float star = 1.0 - smoothstep(0.03, 0.1, length(cross(direction, floor(cell) + 0.25 + 0.5 * chance)));
    return mix(vec3(0.002, 0.003, 0.017), vec3(0.016, 0.007, 0.05), 0.5 + 0.5 * cloud) + star * 0.7 * pow(chance.x, 14.0);
}

void main() {
    vec3 direction = normalize(ray);
    float low = 1.0 - abs(direction.y);
    vec3 sky = mix(direction.y > 0.0 ? ZENITH : BELOW, HORIZON, low * low * low * low);
    if (space > 0.0) sky = night(direction);
    float glare = space > 0.0 ? 900.0 : 60.0;
    float off_sun = distance(direction, toward_sun);
    sky += vec3(1.0, 0.8, 0.45) * (0.5 / (1.0 + glare * off_sun * off_sun) + 1.0 - smoothstep(0.035, 0.04, off_sun));
    pixel = vec4(sqrt(sky), 1.0);
}
