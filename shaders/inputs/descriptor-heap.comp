#version 460
// Descriptors of three types share a binding, as under Direct3D 12 translators.
#extension GL_EXT_nonuniform_qualifier : require
layout(local_size_x=8) in;
layout(binding=0) uniform textureBuffer t[];
layout(binding=0) buffer B { vec4 v[]; } b[];
layout(push_constant) uniform P { uint i, j; };
#extension GL_EXT_samplerless_texture_functions : require
layout(binding=0) uniform U { vec4 k; } c[];
void main(){ b[i].v[gl_LocalInvocationIndex]=texelFetch(t[j],3)*c[j+1].k; }
