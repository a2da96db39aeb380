#version 450
// Gradients of a 3D texture, near a step in occupancy.
#extension GL_EXT_shader_explicit_arithmetic_types : require
#extension GL_KHR_shader_subgroup_arithmetic : require
#extension GL_KHR_shader_subgroup_ballot : require
#extension GL_KHR_shader_subgroup_shuffle : require
#extension GL_KHR_shader_subgroup_quad : require
layout(binding=2) uniform sampler2D t2;
layout(binding=3) uniform samplerCubeArray tc;
layout(binding=4) uniform sampler3D t3;
layout(binding=5) uniform sampler2DArrayShadow ts;
layout(local_size_x=64) in;
layout(std430,binding=0) buffer D{uint word[];};layout(std430,binding=0) buffer D4{uvec4 vecs[];};layout(std430,binding=0) readonly buffer R{uint pad[200];uvec4 u[10];uint pad2[784];uint ro[];};
uint rd(uint i){return ro[i];}
void main(){uint lane=gl_LocalInvocationIndex,h=word[lane];
uvec4 v0;
v0=uvec4(rd((h&15u)*4u+40u),rd((h&15u)*4u+41u),rd((h&15u)*4u+42u),rd((h&15u)*4u+43u));
uvec2 v1;
v1=uvec2(rd((h&15u)*4u+84u),rd((h&15u)*4u+85u));
uint v2;
v2=uint(rd((h&15u)*4u+132u));
uvec3 v3;
v3=uvec3(rd((h&15u)*4u+44u),rd((h&15u)*4u+45u),rd((h&15u)*4u+46u));
uvec2 v4;
v4=uvec2(rd((h&15u)*4u+160u),rd((h&15u)*4u+161u));
uvec2 v5;
v5=uvec2(rd((h&15u)*4u+88u),rd((h&15u)*4u+89u));
uvec2 v6;
v6=uvec2(rd((h&15u)*4u+76u),rd((h&15u)*4u+77u));
uvec3 v7;
v7=uvec3(rd((h&15u)*4u+84u),rd((h&15u)*4u+85u),rd((h&15u)*4u+86u));
uvec2 v8;
v8=uvec2(rd((h&15u)*4u+72u),rd((h&15u)*4u+73u));
uint v9;
v9=uint(rd((h&15u)*4u+44u));
uvec2 v10;
v10=uvec2(rd((h&15u)*4u+120u),rd((h&15u)*4u+121u));
uint v11;
v11=uint(rd((h&15u)*4u+48u));
uint16_t v12;
v12=uint16_t(rd((h&15u)*4u+140u));
uvec4 v13;
v13=uvec4(rd((h&15u)*4u+108u),rd((h&15u)*4u+109u),rd((h&15u)*4u+110u),rd((h&15u)*4u+111u));
uint v14;
v14=uint(rd((h&15u)*4u+164u));
uint16_t v15;
v15=uint16_t(rd((h&15u)*4u+168u));
uvec3 v16;
v16=uvec3(rd((h&15u)*4u+136u),rd((h&15u)*4u+137u),rd((h&15u)*4u+138u));
uvec4 v17;
v17=uvec4(rd((h&15u)*4u+84u),rd((h&15u)*4u+85u),rd((h&15u)*4u+86u),rd((h&15u)*4u+87u));
uvec2 v18;
v18=uvec2(rd((h&15u)*4u+76u),rd((h&15u)*4u+77u));
uint16_t v19;
v19=uint16_t(rd((h&15u)*4u+44u));
uint v20;
v20=uint(rd((h&15u)*4u+120u));
uint16_t v21;
v21=uint16_t(rd((h&15u)*4u+136u));
uvec4 v22;
v22=uvec4(rd((h&15u)*4u+56u),rd((h&15u)*4u+57u),rd((h&15u)*4u+58u),rd((h&15u)*4u+59u));
for(uint l1=0u,nl1=(h>>3&3u);l1<nl1;++l1){
{uvec4 q=uvec4(subgroupAdd(uint(v7.x)));
v16+=uvec3(q.x,q.y,q.z);
}
{uvec4 q=uvec4(subgroupBroadcastFirst(uint(v13.w)));
v2=uint(q.x);
}
}
for(uint l2=0u,nl2=(h>>3&3u);l2<nl2;++l2){
{uvec3 s=v3;v3=v7;v7=v16;v16=s;}
v0=uvec4(rd((h&15u)*4u+84u),rd((h&15u)*4u+85u),rd((h&15u)*4u+86u),rd((h&15u)*4u+87u));
}
for(uint l3=0u,nl3=(1u+(u[0].y&1u));l3<nl3;++l3){
}
{uvec4 q=uvec4(subgroupShuffle(uint(v13.y),h&31u));
v21+=uint16_t(q.x);
}
for(uint l4=0u,nl4=(1u+(u[0].y&1u));l4<nl4;++l4){
{uvec4 q=floatBitsToUint(textureGradOffset(t3,vec3(float(uint(v22.y)&255u)/256.0,float(uint(v5.y)&255u)/256.0,0.359),vec3(float(uint(v1.x)&255u)/256.0,float(uint(v0.y)&255u)/256.0,float(uint(v8.y)&255u)/256.0),vec3(0.602,float(uint(v15)&255u)/256.0,float(uint(v13.x)&255u)/256.0),ivec3(1,2,-1)));
v20+=uint(q.x);
}
if((((uint(v20)^h)&64u)!=0u)){
v12=uint16_t(rd((h&15u)*4u+136u));
{uvec4 q=uvec4(subgroupInclusiveXor(uint(v21)));
v1=uvec2(q.x,q.y);
}
continue;
}
v20=uint(rd((h&15u)*4u+152u));
{uvec4 q=uvec4(subgroupBallot((uint(v6.y)<uint(int(int16_t(v12))))).x);
v18=uvec2(q.x,q.y);
}
{uvec4 q=uvec4(subgroupBroadcastFirst(uint(v21)));
v15=uint16_t(q.x);
}
{uvec4 q=uvec4(subgroupInclusiveXor(uint(v3.y)));
v1=uvec2(q.x,q.y);
}
}
if((((uint(v19)^h)&64u)!=0u)){
}else{
{uvec4 q=uvec4(subgroupAdd(uint(v10.y)));
v17=uvec4(q.x,q.y,q.z,q.w);
}
}
for(uint z=0u;z<1u+(u[0].z&1u);++z){
{uvec4 q=uvec4(subgroupBroadcastFirst(uint(v2)));
v22+=uvec4(q.x,q.y,q.z,q.w);
}
h=h*33u+uint(v22.x);
h=h*33u+uint(v22.z);
h=h*33u+uint(v22.w);
}
h=h*33u+uint(v0.x);
h=h*33u+uint(v0.z);
h=h*33u+uint(v0.w);
h=h*33u+uint(v3.x);
h=h*33u+uint(v3.z);
h=h*33u+uint(v4.x);
h=h*33u+uint(v4.y);
h=h*33u+uint(v5.x);
h=h*33u+uint(v6.x);
h=h*33u+uint(v7.x);
h=h*33u+uint(v7.y);
h=h*33u+uint(v7.z);
h=h*33u+uint(v8.x);
h=h*33u+uint(v10.x);
h=h*33u+uint(v11);
h=h*33u+uint(v13.y);
h=h*33u+uint(v13.z);
h=h*33u+uint(v13.w);
h=h*33u+uint(v14);
h=h*33u+uint(v16.x);
h=h*33u+uint(v16.y);
h=h*33u+uint(v16.z);
h=h*33u+uint(v17.x);
h=h*33u+uint(v17.y);
h=h*33u+uint(v17.z);
h=h*33u+uint(v17.w);
h=h*33u+uint(v18.x);
word[lane]=h;}
