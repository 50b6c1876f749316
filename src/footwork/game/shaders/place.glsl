layout(location = 0) in vec3 position;
layout(location = 1) in vec3 normal;
layout(location = 2) in vec3 color;

uniform mat4 place;
uniform mat4 projection;

// "Built" is in the part's own frame, so that its grid moves with it.
out vec3 built;
flat out vec3 built_normal;
centroid out vec3 from_eye;
centroid out vec3 facing;
centroid out vec3 paint;

void main() {
    built = position;
    built_normal = normal;
    from_eye = (place * vec4(position, 1.0)).xyz;
    facing = transpose(inverse(mat3(place))) * normal;
    paint = color;
    gl_Position = projection * vec4(from_eye, 1.0);
}
