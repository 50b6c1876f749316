in vec4 corner;     // its place in the level, and in the image
in vec4 shape;      // the corners of its source
flat in vec4 look;  // its opacity

out vec4 pixel;

uniform sampler2D image;

// Never from beyond the source, where the next tile is.
vec4 sampled(vec2 at) {
    return texture(image, clamp(at, shape.xy + 0.5, shape.zw - 0.5) / vec2(textureSize(image, 0)));
}

void main() {
    vec2 at = corner.zw, span = max(fwidth(at), 1e-5);
    vec4 color;
    if (max(span.x, span.y) <= 1.0) {
        // Enlarged, its pixels are squares, blended only in the one screen pixel where two meet.
        vec2 seam = floor(at + 0.5);
        color = sampled(seam + clamp((at - seam) / span, -0.5, 0.5));
    } else {
        vec3 tap = 0.25 * vec3(span, -span.y);
        color = 0.25 * (sampled(at + tap.xy) + sampled(at - tap.xy) + sampled(at + tap.xz) + sampled(at - tap.xz));
    }
    pixel = vec4(color.rgb / max(color.a, 1e-4), color.a * look.x);
}
