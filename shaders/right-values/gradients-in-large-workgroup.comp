#version 450
// A workgroup of 1,024 has 104 registers, which is no multiple of the gradients' 16.
layout(local_size_x = 1024) in;
layout(binding = 0) buffer D { vec4 d[]; };
layout(binding = 1) uniform sampler3D t;
void main() {
   uint i = gl_LocalInvocationIndex;
   vec4 v[14];
   for (int k = 0; k < 14; ++k) v[k] = d[i * 14 + k];
   for (uint n = 0; n < i % 4; ++n)
      for (int k = 0; k < 14; ++k) v[k] += textureGrad(t, v[k].xyz, v[(k + 1) % 14].xyz, v[(k + 2) % 14].xyz);
   for (int k = 0; k < 14; ++k) d[i * 14 + k] = v[k];
}
