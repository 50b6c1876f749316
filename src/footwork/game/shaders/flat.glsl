// What each input means is up to the fragment shader, but for the place that comes first.
layout(location = 0) in vec4 first;
layout(location = 1) in vec4 second;
layout(location = 2) in vec4 third;

uniform mat4 projection;

out vec4 corner;
out vec4 shape;
flat out vec4 look;

void main() {
    corner = first;
    shape = second;
    look = third;
    gl_Position = projection * vec4(first.xy, 0.0, 1.0);
}
