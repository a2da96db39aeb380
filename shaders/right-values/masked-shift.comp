#version 450
// The hardware does not wrap a shift at 32, so the mask must stay.
layout(local_size_x = 32) in;
layout(binding = 0) buffer D { uint w[]; };
void main() { uint i = gl_LocalInvocationIndex; w[i] = (0xa08a28acu >> (w[i] & 31u)) & 1u; }
