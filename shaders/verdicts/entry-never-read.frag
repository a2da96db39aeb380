#version 450
// Only many draws reach every entry.
layout(push_constant) uniform P { uint k; };
layout(location=0) out vec4 o;
const float t[16]={0.844,0.134,0.956,0.238,0.236,0.623,0.793,0.324,0.227,0.463,0.571,0.452,0.475,0.259,0.107,0.965};
void main(){o=vec4(t[(uint(gl_FragCoord.x)+k)%16u]);}
