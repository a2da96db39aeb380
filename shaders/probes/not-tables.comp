#version 450
// Digest: 77c0bffe816fe99d
// Arrays that start as constants but do not stay so. They must not be shared.
layout(local_size_x = 64) in;
layout(binding = 0) buffer Data { uint word[]; };

void main()
{
   uint i = gl_GlobalInvocationID.x, x = i + word[i] % 1000, sum = 0;
   uint indexed[8] = {
   0x535005d3u, 0xa1240c23u, 0xe06248b4u, 0xe42b0ae6u, 0x907599c8u, 0x6037983bu, 0x6de01c19u,
   0x6e82d425u};
   uint branched[8] = indexed, looped[8] = indexed;

   indexed[x % 8] = 77777;

   if (x % 3 == 0)
      branched[2] = 88888;

   for (uint n = 0; n < x % 4; ++n) {
      sum += looped[(x + n) % 8];
      looped[5] = 99999;
   }

   word[i] = sum + indexed[x / 2 % 8] + branched[x / 3 % 8];
}
