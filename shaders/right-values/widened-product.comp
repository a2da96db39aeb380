#version 450
// A signed short, widened in two steps, feeds an unsigned 64-bit product.
#extension GL_EXT_shader_explicit_arithmetic_types : require
layout(local_size_x = 64) in;
layout(binding = 0) buffer Data { uint word[]; };
void main() { uint i = gl_LocalInvocationIndex; int16_t s = int16_t(word[i] * 0x9e3779b1u + i * 4099u);
  uint64_t p = uint64_t(uint(int(s))) * uint64_t(word[i + 64] | 0x10001u); word[i] = uint(p >> 32); }
