layout(location = 0) in vec3 position;  // from the eye
layout(location = 1) in vec3 corner;    // along and across the sprite, from -1 to 1, and its opacity
layout(location = 2) in vec3 color;

uniform mat4 projection;

centroid out vec3 within;
flat out vec3 paint;

void main() {
    within = corner;
    paint = color;
    gl_Position = projection * vec4(position, 1.0);
}
