#version 450
// Only an input of 32 or more shows whether the index is masked.
layout(location = 0) in float x;
layout(location = 0) out vec4 o;
const uint prime[32] = {0,0,1,1,0,1,0,1,0,0,0,1,0,1,0,0,0,1,0,1,0,0,0,1,0,0,0,0,0,1,0,1};
void main() { o = vec4(prime[uint(x) % 32u]); }
