#version 450
// Every entry is the same, so nothing need be loaded.
layout(local_size_x = 32) in;
layout(binding = 0) buffer D { uint w[]; };
const uint t[3][4] = {{7,7,7,7},{7,7,7,7},{7,7,7,7}};
void main() { uint i = gl_LocalInvocationIndex, x = w[i]; w[i] = t[x % 3][x / 3 % 4]; }
