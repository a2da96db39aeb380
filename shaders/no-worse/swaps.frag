#version 450
// Many phis, whose registers can end up permuted.
#extension GL_EXT_shader_explicit_arithmetic_types : require
#extension GL_KHR_shader_subgroup_arithmetic : require
#extension GL_KHR_shader_subgroup_ballot : require
#extension GL_KHR_shader_subgroup_shuffle : require
#extension GL_KHR_shader_subgroup_quad : require
layout(binding=2) uniform sampler2D t2;
layout(binding=3) uniform samplerCubeArray tc;
layout(binding=4) uniform sampler3D t3;
layout(binding=5) uniform sampler2DArrayShadow ts;
layout(std140,binding=0) uniform R{uvec4 u[10];uvec4 ro[64];};uint rd(uint i){return ro[i>>2][i&3u];}
layout(location=0) out vec4 o;void main(){uint h=uint(gl_FragCoord.x*977.0)*2654435761u+u[9].w;
uint8_t v0;
v0=uint8_t(rd((h&15u)*4u+88u));
u16vec3 v1;
v1=u16vec3(rd((h&15u)*4u+140u),rd((h&15u)*4u+141u),rd((h&15u)*4u+142u));
uint8_t v2;
u16vec3 v3;
u16vec3 v4;
v4=u16vec3(rd((h&15u)*4u+144u),rd((h&15u)*4u+145u),rd((h&15u)*4u+146u));
u16vec3 v5;
uint8_t v6;
v6=uint8_t(rd((h&15u)*4u+176u));
uint8_t v7;
v7=uint8_t(rd((h&15u)*4u+108u));
uint8_t v8;
v8=uint8_t(rd((h&15u)*4u+100u));
u16vec3 v9;
v9=u16vec3(rd((h&15u)*4u+72u),rd((h&15u)*4u+73u),rd((h&15u)*4u+74u));
uint8_t v10;
uint8_t v11;
v11=uint8_t(rd((h&15u)*4u+152u));
u16vec3 v12;
v12=u16vec3(rd((h&15u)*4u+72u),rd((h&15u)*4u+73u),rd((h&15u)*4u+74u));
uint8_t v13;
v13=uint8_t(rd((h&15u)*4u+160u));
uint8_t v14;
v14=uint8_t(rd((h&15u)*4u+88u));
uint8_t v15;
v15=uint8_t(rd((h&15u)*4u+116u));
u16vec3 v16;
v16=u16vec3(rd((h&15u)*4u+100u),rd((h&15u)*4u+101u),rd((h&15u)*4u+102u));
uint8_t v17;
u16vec3 v18;
uint8_t v19;
u16vec3 v20;
v20=u16vec3(rd((h&15u)*4u+144u),rd((h&15u)*4u+145u),rd((h&15u)*4u+146u));
u16vec3 v21;
u16vec3 v22;
uint8_t v23;
v23=uint8_t(rd((h&15u)*4u+164u));
uint8_t v24;
uint8_t v25;
v25=uint8_t(rd((h&15u)*4u+44u));
u16vec3 v26;
v26=u16vec3(rd((h&15u)*4u+132u),rd((h&15u)*4u+133u),rd((h&15u)*4u+134u));
uint8_t v27;
v27=uint8_t(rd((h&15u)*4u+60u));
u16vec3 v28;
v28=u16vec3(rd((h&15u)*4u+100u),rd((h&15u)*4u+101u),rd((h&15u)*4u+102u));
u16vec3 v29;
v29=u16vec3(rd((h&15u)*4u+124u),rd((h&15u)*4u+125u),rd((h&15u)*4u+126u));
u16vec3 v30;
v30=u16vec3(rd((h&15u)*4u+100u),rd((h&15u)*4u+101u),rd((h&15u)*4u+102u));
uint8_t v31;
u16vec3 v32;
uint8_t v33;
v33=uint8_t(rd((h&15u)*4u+168u));
uint8_t v34;
v34=uint8_t(rd((h&15u)*4u+124u));
u16vec3 v35;
uint8_t v36;
uint8_t v37;
v37=uint8_t(rd((h&15u)*4u+156u));
uint8_t v38;
v38=uint8_t(rd((h&15u)*4u+120u));
u16vec3 v39;
v39=u16vec3(rd((h&15u)*4u+80u),rd((h&15u)*4u+81u),rd((h&15u)*4u+82u));
u16vec3 v40;
v40=u16vec3(rd((h&15u)*4u+152u),rd((h&15u)*4u+153u),rd((h&15u)*4u+154u));
u16vec3 v41;
u16vec3 v42;
v42=u16vec3(rd((h&15u)*4u+152u),rd((h&15u)*4u+153u),rd((h&15u)*4u+154u));
u16vec3 v43;
u16vec3 v44;
v2=uint8_t(rd((h&15u)*4u+164u));
if((((uint(v10)^h)&1u)!=0u)){
{uvec4 q=floatBitsToUint(vec4(textureGrad(ts,vec4(float(uint(int(int16_t(v32.y)))&255u)/256.0,float(uint(v3.x)&255u)/256.0,float(uint(v31)&255u)/256.0,0.725),vec2(float(uint(v7)&255u)/256.0,float(uint(v24)&255u)/256.0),vec2(float(uint(v20.z)&255u)/256.0,0.427))));
v15+=uint8_t(q.x);
}
if((((uint(v13)^h)&64u)!=0u)){
}
v19=uint8_t(rd((h&15u)*4u+152u));
}
if((uint(v31)<uint(v0))){
}
for(uint z=0u;z<1u+(u[0].z&1u);++z){
if((uint(v21.x)<uint(v23))){
if((((uint(v13)^h)&32u)!=0u)){
v14=uint8_t(rd((h&15u)*4u+128u));
h=h*33u+uint(v4.z);
}else{
v4=u16vec3(rd((h&15u)*4u+168u),rd((h&15u)*4u+169u),rd((h&15u)*4u+170u));
}
}else{
if((((uint(v14)^h)&16u)!=0u)){
}else{
}
}
if((((uint(v43.y)^h)&16u)!=0u)){
if((uint(v32.z)<uint(v25))){
{uvec4 q=floatBitsToUint(textureGradOffset(t3,vec3(float(uint(v1.y)&255u)/256.0,float(uint(v37)&255u)/256.0,float(uint(v36)&255u)/256.0),vec3(float(uint(v0)&255u)/256.0,float(uint(int(int16_t(v29.y)))&255u)/256.0,float(uint(int(int16_t(v4.z)))&255u)/256.0),vec3(float(uint(v33)&255u)/256.0,float(uint(v28.y)&255u)/256.0,float(uint(int(int16_t(v29.z)))&255u)/256.0),ivec3(1,2,-1)));
v4=u16vec3(q.x,q.y,q.z);
}
break;
}
if(((u[0].x&4u)!=0u)){
}else{
}
}else{
if((((uint(v44.y)^h)&16u)!=0u)){
}else{
{uint8_t s=v2;v2=v33;v33=v0;v0=v36;v36=v25;v25=v10;v10=v7;v7=v8;v8=v11;v11=v13;v13=v38;v38=v14;v14=v34;v34=v37;v37=v23;v23=v17;v17=v19;v19=v6;v6=v24;v24=v15;v15=v27;v27=v31;v31=s;}
}
if((((uint(v0)^h)&8u)!=0u)){
}
}
if((((uint(int(int16_t(v39.y)))^h)&4u)!=0u)){
{uvec4 q=floatBitsToUint(textureGather(t2,vec2(0.271,float(uint(v0)&255u)/256.0),1));
v6=uint8_t(q.x);
}
}else{
{u16vec3 s=v16;v16=v28;v28=v5;v5=v1;v1=v32;v32=v40;v40=v29;v29=v43;v43=v20;v20=v39;v39=v44;v44=v21;v21=v42;v42=v3;v3=v4;v4=v41;v41=v18;v18=v26;v26=v9;v9=v30;v30=v12;v12=v22;v22=v35;v35=s;}
if((uint(v7)<uint(v34))){
}
}
}
h=h*33u+uint(v0);
h=h*33u+uint(v1.x);
h=h*33u+uint(v1.y);
h=h*33u+uint(v1.z);
h=h*33u+uint(v2);
h=h*33u+uint(v3.x);
h=h*33u+uint(v3.y);
h=h*33u+uint(v3.z);
h=h*33u+uint(v4.z);
h=h*33u+uint(v5.x);
h=h*33u+uint(v5.y);
h=h*33u+uint(v5.z);
h=h*33u+uint(v6);
h=h*33u+uint(v7);
h=h*33u+uint(v8);
h=h*33u+uint(v9.x);
h=h*33u+uint(v9.y);
h=h*33u+uint(v9.z);
h=h*33u+uint(v10);
h=h*33u+uint(v11);
h=h*33u+uint(v12.x);
h=h*33u+uint(v12.y);
h=h*33u+uint(v12.z);
h=h*33u+uint(v13);
h=h*33u+uint(v14);
h=h*33u+uint(v15);
h=h*33u+uint(v16.x);
h=h*33u+uint(v16.y);
h=h*33u+uint(v16.z);
h=h*33u+uint(v17);
h=h*33u+uint(v18.x);
h=h*33u+uint(v18.y);
h=h*33u+uint(v18.z);
h=h*33u+uint(v19);
h=h*33u+uint(v20.x);
h=h*33u+uint(v20.y);
h=h*33u+uint(v20.z);
h=h*33u+uint(v29.x);
h=h*33u+uint(v29.y);
h=h*33u+uint(v29.z);
h=h*33u+uint(v30.x);
h=h*33u+uint(v30.y);
h=h*33u+uint(v30.z);
h=h*33u+uint(v31);
h=h*33u+uint(v32.x);
h=h*33u+uint(v32.y);
h=h*33u+uint(v32.z);
h=h*33u+uint(v33);
h=h*33u+uint(v34);
h=h*33u+uint(v35.x);
h=h*33u+uint(v35.y);
h=h*33u+uint(v35.z);
h=h*33u+uint(v36);
h=h*33u+uint(v37);
h=h*33u+uint(v38);
h=h*33u+uint(v39.x);
h=h*33u+uint(v39.y);
h=h*33u+uint(v39.z);
h=h*33u+uint(v40.x);
h=h*33u+uint(v40.y);
h=h*33u+uint(v40.z);
h=h*33u+uint(v41.x);
h=h*33u+uint(v41.y);
h=h*33u+uint(v41.z);
h=h*33u+uint(v42.x);
h=h*33u+uint(v42.y);
h=h*33u+uint(v42.z);
h=h*33u+uint(v43.x);
h=h*33u+uint(v43.y);
h=h*33u+uint(v43.z);
h=h*33u+uint(v44.x);
h=h*33u+uint(v44.y);
h=h*33u+uint(v44.z);
o=vec4(h>>16,h&65535u,uint(v37)&255u,1.0);}
