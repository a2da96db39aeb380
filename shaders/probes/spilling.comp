#version 450
// Digest: 0cacabd8c3824814
// More live values than registers, some of them phis of constants.
layout(local_size_x = 32) in;
layout(binding = 0) buffer Data { uint word[]; };

#define FIVE(f, n) f((n)) f((n + 1)) f((n + 2)) f((n + 3)) f((n + 4))
#define MANY(f, n) FIVE(f, n) FIVE(f, n + 5) FIVE(f, n + 10) FIVE(f, n + 15) FIVE(f, n + 20)
#define ALL(f) MANY(f, 0) MANY(f, 25) MANY(f, 50) MANY(f, 75) MANY(f, 100) MANY(f, 125)

#define START(n) v[n] = n * 0x01000193u;
#define REPLACE(n) v[n] = n * 0x9e3779b1u;
#define STIR(n) x = (x ^ v[n]) * 33; v[n] += x >> 7;

void main()
{
   uint i = gl_LocalInvocationIndex, x = word[i] + i, v[150];
   ALL(START)

   if (x % 3 == 0) {
      for (uint n = 0; n < x % 5; ++n)
         x = x * x + 77777;
      ALL(REPLACE)
   }

   for (uint n = 0; n < 2 + i % 3; ++n) {
      ALL(STIR)
   }

   word[i] = x;
}
