#version 330
// Put before every shader. Light is added up in linear units, and colours arrive and leave with a gamma of 2.

uniform vec3 toward_sun;

const vec3 HORIZON = vec3(0.70, 0.80, 0.90);

