layout(location = 0) in vec3 position;

uniform mat4 lens;

out vec3 ray;

void main() {
    ray = mat3(lens) * vec3(position.xy, 1.0);
    gl_Position = vec4(position.xy, 0.0, 1.0);
}
