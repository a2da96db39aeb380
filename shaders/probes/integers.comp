#version 450
// Digest: d11427ff88e4274b
// Integer arithmetic of every size, in divergent loops, with an array in scratch.
#extension GL_EXT_shader_explicit_arithmetic_types : require
layout(local_size_x = 48) in;
layout(binding = 0) buffer Data { uint word[]; };

void main()
{
   uint i = gl_LocalInvocationIndex, x = (word[i] + i) * 0xc2b2ae35u, history[80];

   for (uint n = 0; n < 80; ++n) {
      if ((x & 7) == 3)
         x = bitfieldReverse(x) + bitCount(x) + findMSB(x);
      else if (int(x) < -500000000)
         x = x / (n + 3) + uint(int(x) / 1009) + uint(int16_t(x) >> 3) + uint(uint8_t(x) * uint8_t(n));

      uint64_t wide = uint64_t(x) * 0x100000001b3ul + n;
      x = uint(wide >> 23) ^ bitfieldInsert(x, n, 5, 9);
      history[n] = x;

      if (n > i + 20)
         break;
   }

   word[i] = x + history[x % 21];
}
