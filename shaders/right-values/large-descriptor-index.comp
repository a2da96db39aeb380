#version 450
// The offset of this descriptor is too large to inline, and no uniform can hold it.
layout(local_size_x=32) in;
layout(set=0,binding=0) buffer B { vec4 o[]; };
layout(set=0,binding=1) uniform sampler2D t[4096];
void main(){ o[gl_GlobalInvocationID.x] = texelFetch(t[3000], ivec2(gl_GlobalInvocationID.xy), 0); }
