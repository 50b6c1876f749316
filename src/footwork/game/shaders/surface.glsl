in vec3 built;
flat in vec3 built_normal;
centroid in vec3 from_eye;
centroid in vec3 facing;
centroid in vec3 paint;

out vec4 pixel;

const int GRID = 0, STRIPED = 1, PLAIN = 2, SIGN = 3, SEA = 4, GLASS = 5, HAZARD = 6, GLOW = 7, GHOST = 8, NET = 9;
const int TINTED = 10;
const int ICE = 1, MUD = 2, BOUNCY = 3, CONVEYOR = 4;
const int MAX_BLOBS = 8;
const vec3 SUNLIGHT = vec3(0.72, 0.62, 0.44);
const vec3 SKYLIGHT = vec3(0.44, 0.50, 0.62);
const vec3 LAMPLIGHT = vec3(0.32, 0.27, 0.20);
const vec3 GROUNDLIGHT = vec3(0.24, 0.21, 0.19);

uniform int finish;
uniform vec3 tint;
uniform vec4 coat;  // its surface's flow, and its kind
uniform float seconds;
uniform vec3 eye;
uniform vec3 sky_up;  // the player's, so that the far side of a planet is lit too
uniform sampler2D lettering;
uniform sampler2DShadow sun_depths;
uniform mat4 sun_view;
uniform float shadow_texel;
uniform float shadows;  // 1, or 0 for none
uniform float fog_distance;
uniform int blob_count;
uniform vec4 blobs[MAX_BLOBS];       // the centre of a character's foot, and its radius
uniform vec4 blob_drops[MAX_BLOBS];  // its up, and how far below the ground is

// How much of a pixel the lines at whole numbers cover. They fade before they are too close to draw.
float lines(vec2 at, float width) {
    vec2 blur = max(fwidth(at), 1e-5);
    vec2 drawn = max(vec2(width), blur);
    vec2 cover = clamp((0.5 * drawn - abs(fract(at + 0.5) - 0.5)) / blur + 0.5, 0.0, 1.0) * width / drawn;
    cover *= 1.0 - smoothstep(0.25, 0.5, blur);
    return max(cover.x, cover.y);
}

// From -1 to 1 and back in each two units, averaged over the pixel.
vec2 square_wave(vec2 at) {
    vec2 blur = max(fwidth(at), 1e-3);
    return 2.0 * (abs(fract((at - 0.5 * blur) * 0.5) - 0.5) - abs(fract((at + 0.5 * blur) * 0.5) - 0.5)) / blur;
}

float sunshine(vec3 normal) {
    // Looking a little off the surface keeps it from shadowing itself.
    vec3 seen = (sun_view * vec4(from_eye + (1.8 * normal + toward_sun) * shadow_texel, 1.0)).xyz;
    vec3 at = 0.5 * seen + 0.5;
    vec3 tap = vec3(0.5, -0.5, 0.0) / float(textureSize(sun_depths, 0).x);
    float lit = texture(sun_depths, at + tap.xxz) + texture(sun_depths, at + tap.xyz);
    lit += texture(sun_depths, at + tap.yxz) + texture(sun_depths, at + tap.yyz);
    return mix(0.25 * lit, 1.0, smoothstep(0.85, 1.0, max(abs(seen.x), abs(seen.y))));
}

// The soft spot straight under each character, which shows where a jump will land. It drapes over any shape.
float blob_shade(vec3 normal) {
    float shade = 0.0;
    for (int index = 0; index < blob_count; index++) {
        vec3 up = blob_drops[index].xyz, arm = from_eye - blobs[index].xyz;
        float radius = blobs[index].w, depth = -dot(arm, up);
        float spot = 1.0 - smoothstep(0.5 * radius, 1.35 * radius, length(arm + depth * up));
        float between = step(-0.5 * radius, depth) * step(depth, blob_drops[index].w + 1.5 * radius);
        shade = max(shade, spot * between * smoothstep(0.05, 0.3, dot(normal, up)));
    }
    return shade;
}

vec3 light(vec3 normal, float range) {
    vec3 ambient = mix(GROUNDLIGHT, SKYLIGHT, 0.5 + 0.5 * dot(normal, sky_up));
    // Indoors there is no sun, so walls differ by the way they face, and near ones are a little brighter.
    ambient *= 1.0 + 0.28 * normal.z - 0.16 * normal.x;
    float sun = max(dot(normal, toward_sun), 0.0) * mix(1.0, sunshine(normal), shadows);
    float lamp = abs(dot(normal, from_eye)) / (range + 0.008 * range * range * range);
    return ambient + SUNLIGHT * sun + LAMPLIGHT * lamp * (1.0 - sun);
}

// Crossing ripples, which flatten with distance, and the sky's reflection at a low angle.
vec3 water(vec3 deep, vec2 at, float range) {
    float ripple = sin(0.9 * at.x + 1.7 * sin(0.45 * at.y)) * sin(1.3 * at.y + 1.9 * sin(0.37 * at.x));
    float grazing = pow(1.0 - abs(from_eye.y) / range, 6.0);
    return mix(deep * (1.0 + 0.16 * ripple * exp(-range / 70.0)), HORIZON, 0.35 * grazing);
}

// The pattern of a kind of surface. Each fades before it is too fine to draw.
vec3 coated(vec3 color, vec2 at, int kind) {
    vec2 span = fwidth(at);
    float blur = max(max(span.x, span.y), 1e-4), near = 1.0 - smoothstep(0.15, 0.5, blur);
    vec3 chance = scattered(vec3(floor(1.25 * at), 3.0));
    vec2 arm = (fract(1.25 * at) - 0.35 - 0.3 * chance.xy) / 1.25;
    if (kind == ICE) {
        float beyond = max(abs(arm.x + arm.y) - 0.025, abs(arm.x - arm.y) - 0.15 - 0.35 * chance.z);
        float sheen = 0.12 + 0.12 * sin(1.6 * (at.x + at.y) + sin(0.7 * (at.x - at.y)));
        return mix(color, vec3(1.0), sheen + 0.75 * near * clamp(0.5 - beyond / blur, 0.0, 1.0));
    }
    if (kind == MUD) {
        float beyond = length(arm) - (0.08 + 0.17 * chance.z) * (1.0 + 0.15 * sin(9.0 * at.x) * sin(11.0 * at.y));
        float lumps = sin(2.3 * at.x + 1.7 * sin(1.9 * at.y)) * sin(2.9 * at.y + 1.9 * sin(1.3 * at.x));
        return color * (1.0 + near * (0.1 * lumps - 0.3 * clamp(0.5 - beyond / blur, 0.0, 1.0)));
    }
    if (kind == BOUNCY) {
        float beyond = abs(length(fract(at) - 0.5) - 0.27 - 0.04 * sin(5.0 * seconds)) - 0.05;
        return mix(color, vec3(1.0), 0.7 * near * clamp(0.5 - beyond / blur, 0.0, 1.0));
    }
    // Chevrons that point along the flow, and travel with it.
    vec3 face = normalize(built_normal), flow = coat.xyz - face * dot(coat.xyz, face);
    float speed = length(flow);
    if (speed < 1e-3) return color;
    float across = abs(fract(dot(built, cross(face, flow)) / speed + 0.5) - 0.5);
    float along = dot(built, flow) / speed - fract(min(speed, 12.0) * seconds / 1.5) * 1.5 + across;
    float beyond = max(abs(fract(along / 1.5) - 0.5) * 1.5 - 0.15, across - 0.38);
    return mix(color, vec3(1.0, 0.8, 0.15), mix(0.15, clamp(0.5 - beyond / blur, 0.0, 1.0), near));
}

void main() {
    float range = length(from_eye);
    vec3 normal = normalize(facing);
    if (finish != PLAIN && dot(normal, from_eye) > 0.0) normal = -normal;
    vec3 lean = abs(built_normal);
    vec2 at = lean.y > 0.45 ? built.xz : lean.x > lean.z + 0.01 ? built.zy : built.xy;
    float grid = lines(at, 0.025);
    float strands = lines(2.5 * at, 0.14);
    vec2 squares = square_wave(at);
    float stripe = square_wave(vec2(2.0 * (at.x + at.y))).x;

    vec3 color = paint * tint;
    float opacity = 1.0;
    if (coat.w > 0.5) color = coated(color, at, int(coat.w + 0.5));
    else if (finish == GRID) color *= 1.0 + 0.018 * squares.x * squares.y - 0.2 * grid;
    if (finish == STRIPED) color *= 0.95 + 0.05 * stripe;
    if (finish == SIGN) color = texture(lettering, gl_FrontFacing ? 0.5 + vec2(at.x, -at.y) : vec2(0.0)).rgb;
    if (finish == GLASS) opacity = 0.4 + 0.55 * max(lines(2.0 * at, 0.1), step(lean.y, 0.45));
    if (finish == TINTED) opacity = 0.4;
    if (finish == NET) {
        color = tint;
        // Only its far side has strands, so that none crosses the climber.
        opacity = 0.1 + 0.9 * strands * step(0.0, dot(facing, from_eye));
    }
    color *= color;

    if (finish == GHOST) {
        opacity = 0.08 + 0.4 * pow(1.0 - abs(dot(normal, normalize(from_eye))), 2.0);
    } else if (finish == SEA) {
        color = water(color * light(normal, range), from_eye.xz + eye.xz, range);
    } else if (finish == HAZARD) {
        color = tint * tint * (0.8 + 0.08 * stripe);
        opacity = 0.75;
    } else if (finish == GLOW) {
        // A curtain of light that rises from the volume's floor. It clears as the camera nears, its near side first.
        float low = 1.0 - paint.y;
        color = tint * tint;
        float clearing = dot(facing, from_eye) < 0.0 ? smoothstep(4.0, 14.0, range) : 0.8 * smoothstep(1.5, 9.0, range);
        opacity = (0.1 + 0.45 * low * low * low) * clearing;
    } else if (finish != SIGN) {
        color *= light(normal, range);
    }
    if (finish != PLAIN) color *= 1.0 - 0.55 * blob_shade(normal);
    float haze = range / fog_distance;
    pixel = vec4(sqrt(mix(color, HORIZON, 1.0 - exp(-haze * sqrt(haze)))), opacity);
}
