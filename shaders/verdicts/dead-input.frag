#version 450
// One build reads a.x and another need not, which moves a.y to another slot.
layout(location = 0) flat in uvec2 a;
layout(location = 0) out vec4 o;
const float t[4] = {2.0, 2.0, 2.0, 2.0};
void main() { o = vec4(t[a.x & 3u] + float(a.y)); }
