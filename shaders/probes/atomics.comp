#version 450
// Digest: 20e429c7e166628d
// Every atomic operation, in ways whose result does not depend on the order of the lanes.
layout(local_size_x = 64) in;
layout(binding = 0) buffer Data { uint totals[6]; int extremes[2]; uint word[]; };
shared uint bins[8], owned[64];

void main()
{
   uint i = gl_LocalInvocationIndex, x = (word[i] + i) * 0x85ebca6bu;
   bins[i % 8] = 0;
   owned[i] = i % 2;
   barrier();

   atomicAdd(bins[x >> 29], x);
   atomicAdd(totals[0], x);
   atomicMin(totals[1], x);
   atomicMax(totals[2], x);
   atomicAnd(totals[3], x | 0xfff0fff1u);
   atomicOr(totals[4], x & 0x11110000u);
   atomicXor(totals[5], x);
   atomicMin(extremes[0], int(x));
   atomicMax(extremes[1], int(x));
   uint old = atomicCompSwap(owned[i], 1, x);
   barrier();

   old += atomicExchange(word[64 + i], bins[i % 8] + owned[63 - i]);
   atomicCompSwap(word[i], word[i] + i % 3, old + 70000);
}
