#version 450
// Digest: 2b4c95a171a02509
// Subgroup operations beside their known answers, for any size of subgroup. Each one that is right
// sets a bit.
#extension GL_KHR_shader_subgroup_arithmetic : require
#extension GL_KHR_shader_subgroup_ballot : require
#extension GL_KHR_shader_subgroup_quad : require
#extension GL_KHR_shader_subgroup_shuffle : require
#extension GL_KHR_shader_subgroup_shuffle_relative : require
layout(local_size_x = 64) in;
layout(binding = 0) buffer Data { uint word[]; };

uint value(uint lane) { return (lane + word[64]) * 0x9e3779b1u; }

void main()
{
   uint lane = gl_SubgroupInvocationID, size = gl_SubgroupSize, x = value(lane), right = 0;
   uint sum = 0, before = 0, mixed = 0, most = 0, odd = 0, odd_sum = 0;
   int least = 0x7fffffff;

   for (uint other = 0; other < size; ++other) {
      sum += value(other);
      before += other < lane ? value(other) : 0;
      mixed ^= value(other);
      most = max(most, value(other));
      least = min(least, int(value(other)));
      odd |= (other & 1) << other;
      odd_sum += (other & 1) * value(other);
   }

   right = 2 * right + uint(subgroupAdd(x) == sum);
   right = 2 * right + uint(subgroupExclusiveAdd(x) == before);
   right = 2 * right + uint(subgroupInclusiveAdd(x) == before + x);
   right = 2 * right + uint(subgroupXor(x) == mixed);
   right = 2 * right + uint(subgroupMax(x) == most);
   right = 2 * right + uint(subgroupMin(int(x)) == least);
   right = 2 * right + uint(subgroupAdd(float(lane)) == float(size * (size - 1) / 2));
   right = 2 * right + uint(subgroupBallot(lane % 2 == 1).x == odd);
   right = 2 * right + uint(subgroupBroadcast(x, 3) == value(3));
   right = 2 * right + uint(subgroupShuffle(x, (5 * lane + 1) % size) == value((5 * lane + 1) % size));
   right = 2 * right + uint(subgroupShuffleXor(x, 2) == value(lane ^ 2));
   right = 2 * right + uint(subgroupQuadSwapHorizontal(x) == value(lane ^ 1));

   uint up = subgroupShuffleUp(x, 1), down = subgroupShuffleDown(x, 1);
   right = 2 * right + uint((lane == 0 ? value(lane - 1) : up) == value(lane - 1));
   right = 2 * right + uint((lane == size - 1 ? value(lane + 1) : down) == value(lane + 1));

   bool among_odd = true;
   if (lane % 2 == 1)
      among_odd = subgroupAdd(x) == odd_sum && subgroupBroadcastFirst(x) == value(1) &&
                  subgroupElect() == (lane == 1);

   word[gl_LocalInvocationIndex] = 2 * right + uint(among_odd);
}
