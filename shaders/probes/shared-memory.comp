#version 450
// Digest: a670899fef4708f0
// A prefix sum across three SIMD groups, through shared memory and barriers.
layout(local_size_x = 24, local_size_y = 4) in;
layout(binding = 0) buffer Data { uint word[]; };
shared uint sums[96];

void main()
{
   uint i = gl_LocalInvocationIndex;
   sums[i] = word[i] * 0x9e3779b1u + gl_LocalInvocationID.y * 1001 + gl_GlobalInvocationID.x;

   for (uint step = 1; step < 96; step *= 2) {
      barrier();
      uint earlier = i >= step ? sums[i - step] : 0x12345u;
      barrier();
      sums[i] += earlier;
   }

   barrier();
   word[i] = sums[95 - i];
}
