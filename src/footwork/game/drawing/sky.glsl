in vec3 ray;

out vec4 pixel;

const vec3 ZENITH = vec3(0.07, 0.24, 0.68);
const vec3 BELOW = vec3(0.33, 0.45, 0.60);

void main() {
    vec3 direction = normalize(ray);
    float low = 1.0 - abs(direction.y);
    vec3 sky = mix(direction.y > 0.0 ? ZENITH : BELOW, HORIZON, low * low * low * low);
    float off_sun = distance(direction, toward_sun);
    sky += vec3(1.0, 0.8, 0.45) * (0.5 / (1.0 + 60.0 * off_sun * off_sun) + 1.0 - smoothstep(0.035, 0.04, off_sun));
    pixel = vec4(sqrt(sky), 1.0);
}
