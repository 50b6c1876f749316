layout(location = 0) in vec3 position;
layout(location = 1) in vec3 normal;
layout(location = 2) in vec3 color;

uniform mat4 place;
uniform mat4 projection;
uniform float swelling;  // metres; a swollen copy, set back, is the outline

centroid out vec3 facing;
centroid out vec3 paint;

void main() {
    facing = normalize(transpose(inverse(mat3(place))) * normal);
    paint = color;
    vec3 point = (place * vec4(position, 1.0)).xyz + swelling * (facing - vec3(0.0, 0.0, 4.0));
    gl_Position = projection * vec4(point, 1.0);
}
