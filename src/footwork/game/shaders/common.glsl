// Put before every shader. Light is added up in linear units, and colours arrive and leave with a gamma of 2.

uniform vec3 toward_sun;

const vec3 HORIZON = vec3(0.70, 0.80, 0.90);

const vec3 INK = vec3(0.1, 0.09, 0.17);

// Three numbers from 0 to 1 that seem random, for a cell of a grid.
vec3 scattered(vec3 cell) {
    uvec3 whole = uvec3(ivec3(cell) + 1000000);
    uint bits = whole.x * 2654435761u + whole.y * 2246822519u + whole.z * 3266489917u;
    bits = (bits ^ (bits >> 15)) * 2654435761u;
    bits = (bits ^ (bits >> 13)) * 2246822519u;
    return vec3((uvec3(bits) >> uvec3(2, 12, 22)) & 1023u) / 1023.0;
}

