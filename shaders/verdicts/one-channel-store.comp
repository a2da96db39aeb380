#version 460
// The format lacks three of the channels that a store names.
layout(local_size_x=8) in;
layout(binding=0,r32ui) uniform writeonly uimageBuffer u;
void main(){ int i=int(gl_GlobalInvocationID.x); imageStore(u,i,uvec4(0x12345678u)); imageStore(u,i+64,uvec4(i*77777)); }
