in vec4 corner;     // its place in the level, and from the middle of its panel
in vec4 shape;      // the panel's half size, its look, and a round field's reach
flat in vec4 look;  // the segment that a field pulls toward, or its direction; or a surface's colour and flow

out vec4 pixel;

const int LADDER = 0, NET = 1, HAZARD = 2, CHECKPOINT = 3, GOAL = 4, PULL = 5, FLOW = 6;
const int ICE = 7, MUD = 8, BOUNCY = 9, CONVEYOR = 10;
const vec3 WOOD = vec3(0.9, 0.68, 0.38), VINE = vec3(0.62, 0.85, 0.4);
const vec3 RED = vec3(1.0, 0.3, 0.18), GREEN = vec3(0.2, 1.0, 0.5), GOLD = vec3(1.0, 0.82, 0.2);
const vec3 FIELD = vec3(0.55, 0.72, 1.0);

uniform float seconds;

float blur;  // metres to a pixel

// How much of the pixel is inside a shape, from how far outside it is.
float inside(float beyond) {
    return clamp(0.5 - beyond / blur, 0.0, 1.0);
}

float from_lines(float at, float spacing) {
    return abs(fract(at / spacing + 0.5) - 0.5) * spacing;
}

vec4 over(vec4 below, vec3 color, float opacity) {
    float total = opacity + below.a * (1.0 - opacity);
    return vec4(mix(below.rgb, color, opacity / max(total, 1e-5)), total);
}

vec4 inked(vec4 below, vec3 color, float beyond) {
    return over(over(below, INK, inside(beyond - 0.035)), color, inside(beyond));
}

vec4 ladder(vec2 at, vec2 half_size) {
    float rail = abs(at.x) - 0.68 * half_size.x;
    vec4 rungs = inked(vec4(0.0), 0.85 * WOOD, max(from_lines(at.y - half_size.y + 0.25, 0.5) - 0.045, rail));
    return inked(rungs, WOOD, abs(rail) - 0.05);
}

// Its strands are placed by the level, so that they run on from one volume into the next.
vec4 net(vec2 at) {
    float strands = 0.707 * min(from_lines(at.x + at.y, 1.0), from_lines(at.x - at.y, 1.0));
    return inked(vec4(0.3 * VINE, 0.3), VINE, strands - 0.035);
}

vec4 hazard(vec2 at, float depth) {
    float stripe = inside(from_lines(at.x + at.y - 0.4 * seconds, 1.0) - 0.25);
    return vec4(mix(RED * (0.82 + 0.1 * stripe), vec3(1.0, 0.7, 0.3), inside(depth - 0.08)), 0.92);
}

// A flag in a glow, both rising from the floor.
vec4 beacon(vec2 at, vec2 half_size, vec3 color) {
    float low = 0.5 - 0.5 * at.y / half_size.y;
    vec4 glow = vec4(color, 0.45 * low * low);
    vec2 on_pole = vec2(at.x, at.y + half_size.y) / min(min(half_size.y, 1.25 * half_size.x), 1.0);
    float wave = 0.05 * on_pole.x * sin(7.0 * on_pole.x - 5.0 * seconds);
    float cloth = max(abs(on_pole.y - 1.55 + wave) - 0.42 * (0.7 - on_pole.x), -on_pole.x);
    return inked(inked(glow, color, cloth), vec3(0.95), max(abs(on_pole.x) - 0.04, on_pole.y - 1.9));
}

// Rings that sink toward the core.
vec4 pull(vec2 at, float depth) {
    vec2 arm = at - look.xy, span = look.zw - look.xy;
    float away = length(arm - span * clamp(dot(arm, span) / max(dot(span, span), 1e-9), 0.0, 1.0));
    if (shape.w > 0.0) depth = shape.w - away;
    float rings = inside(from_lines(away + 0.5 * seconds, 2.0) - 0.025) * smoothstep(0.0, 2.0, depth);
    return vec4(FIELD, inside(-depth) * (0.055 + 0.06 * rings + 0.16 * inside(depth - 0.06)));
}

// Chevrons that drift the way that things fall.
vec4 flow(vec2 at, float depth) {
    float across = from_lines(dot(at, vec2(look.y, -look.x)), 2.0), along = dot(at, look.xy) - 0.8 * seconds;
    float chevron = inside(max(from_lines(along + across, 2.0) - 0.06, across - 0.3));
    return vec4(FIELD, 0.08 + 0.2 * max(chevron, inside(depth - 0.06)));
}

// A band along the top of a solid. `at` is from its middle, and `along` is measured from its end.
vec4 coat(int kind, vec2 at, float along, float depth) {
    vec3 color = look.rgb;
    if (kind == ICE) {
        float icicles = -at.y - 0.02 - 0.2 * (1.0 - 5.0 * from_lines(along, 0.4));
        color = mix(color, vec3(1.0), 0.25 + 0.75 * inside(from_lines(along - at.y, 0.9) - 0.07));
        return inked(vec4(0.0), color, max(icicles, 0.035 - depth));
    }
    if (kind == MUD) {
        float drips = -at.y - 0.1 - 0.05 * sin(7.0 * along) - 0.03 * sin(17.0 * along);
        color *= 1.0 + 0.6 * inside(length(vec2(from_lines(along, 0.55), at.y - 0.05 - 0.04 * sin(3.0 * along))) - 0.05);
        return inked(vec4(0.0), color, max(drips, 0.035 - depth));
    }
    if (kind == BOUNCY) {
        float spring = abs(at.y - 0.1 + 0.8 * from_lines(along, 0.5)) - 0.045;
        return inked(vec4(0.0), mix(color, vec3(1.0), inside(spring)), 0.035 - depth);
    }
    float travel = fract(min(abs(look.w), 12.0) * seconds / 0.8) * 0.8;
    float chevron = max(from_lines(sign(look.w) * along - travel + abs(at.y), 0.8) - 0.09, abs(at.y) - 0.14);
    return inked(vec4(0.0), mix(color, GOLD, abs(sign(look.w)) * inside(chevron)), 0.035 - depth);
}

void main() {
    blur = length(dFdx(corner.zw));
    vec2 at = corner.zw, room = shape.xy - abs(at);
    float depth = min(room.x, room.y);
    int kind = int(shape.z + 0.5);
    if (kind == LADDER) pixel = ladder(at, shape.xy);
    else if (kind == NET) pixel = net(corner.xy);
    else if (kind == HAZARD) pixel = hazard(corner.xy, shape.y - at.y);
    else if (kind == PULL) pixel = pull(corner.xy, depth);
    else if (kind == FLOW) pixel = flow(corner.xy, depth);
    else if (kind >= ICE) pixel = coat(kind, at, at.x + shape.x, depth);
    else pixel = beacon(at, shape.xy, kind == GOAL ? GOLD : GREEN);
}
