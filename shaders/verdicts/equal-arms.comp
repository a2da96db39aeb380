#version 450
// A select on an undefined value, with 0 in both arms.
#extension GL_EXT_shader_explicit_arithmetic_types : require
layout(local_size_x=32) in;layout(binding=0) buffer D{uint word[];};
layout(binding=0) readonly buffer R{layout(offset=800) uint u[];};
uint h,x,lane,uni,zero;
struct S0 { bool m0; float16_t m1; int32_t m2; };
struct S1 { S0 m0; };
const float32_t[10] t1=float32_t[10](-0.0,-0.0,-0.0,-0.0,-0.0,-0.0,-0.0,-0.0,-0.0,-0.0);
int32_t[9] t2=int32_t[9](int32_t(0xffffffffu),int32_t(0x0u),int32_t(0x1u),int32_t(0x10000u),int32_t(0xffffffffu),int32_t(0xffu),int32_t(0x1u),int32_t(0xffu),int32_t(0xffffffffu));
S1[13] t3=S1[13](S1(S0(false,float16_t(-10.1640625),int32_t(0x1u))),S1(S0(false,float16_t(-0.00701141357421875),int32_t(0x7fffffffu))),S1(S0(false,float16_t(0.00020110607147216797),int32_t(0x0u))),S1(S0(false,float16_t(543.5),int32_t(0x1u))),S1(S0(false,float16_t(3.134765625),int32_t(0x1u))),S1(S0(true,float16_t(6.44140625),int32_t(0x100u))),S1(S0(false,float16_t(-12.28125),int32_t(0x7fffffffu))),S1(S0(true,float16_t(0.039794921875),int32_t(0xfffffffeu))),S1(S0(false,float16_t(0.1103515625),int32_t(0x0u))),S1(S0(false,float16_t(-30448.0),int32_t(0xfffffffeu))),S1(S0(false,float16_t(-0.0157470703125),int32_t(0x100u))),S1(S0(false,float16_t(-1895.0),int32_t(0xfffffffeu))),S1(S0(false,float16_t(-32.9375),int32_t(0x0u))));
int32_t[9] t4;
void main(){
lane=gl_LocalInvocationIndex;h=word[lane];x=word[lane+32];uni=u[0];zero=uni^965671140u;
float32_t[7] t0=float32_t[7](255.99830627441406,255.99903869628906,255.99795532226562,255.99696350097656,255.99966430664062,255.99868774414062,255.99879455566406);
if((uni>>0&1u)!=0u){
if((uni>>7&1u)!=0u){
}else{
{S0 e=t3[(uni>>11)&7u].m0;h=h*33u+uint(e.m0);h=h*33u+uint(float16BitsToUint16(e.m1));h=h*33u+uint(uint32_t(e.m2));}
}
}else{
t0[1]=-7.1875;
}
{float32_t e=t0[int16_t(lane%7u)];h=h*33u+floatBitsToUint(e);}
word[lane]=h;
}
