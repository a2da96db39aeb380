#version 450
// Digest: b9e2774a43ab524c
// One table, declared and reached in the ways that make compilers write it more than once.
layout(local_size_x = 64) in;
layout(binding = 0) buffer Data { uint word[]; };

#define VALUES uint[72]( \
   0xa99b2c28u, 0x9c9e8752u, 0x126d1569u, 0x971503bdu, 0x345158dbu, 0x3ce3808eu, 0xb7cfd891u, \
   0xe736f4fcu, 0x5fbf2e16u, 0x2b4b4cu, 0x59bbb436u, 0x67c6b462u, 0xf3bd423eu, 0x474d9d8eu, \
   0xdb194b90u, 0x68f8886fu, 0xddcc78deu, 0x1d7584adu, 0xb058d2eeu, 0xd4d4ab0bu, 0x8c181ea8u, \
   0x5fb693a6u, 0xf6e0ff05u, 0x93b5dd5u, 0x8cc8678bu, 0x9d128945u, 0x4d27667du, 0x18463b8au, \
   0x4b978eafu, 0x8b93983cu, 0x833ce137u, 0x56e12b56u, 0xf37b7afbu, 0x94b59db0u, 0x4b0e9e7fu, \
   0xf5532e9cu, 0x5a03a612u, 0xd18aa866u, 0x21109d0du, 0x6b4a4399u, 0x68c422a7u, 0xd0201a41u, \
   0x905d11ddu, 0xa46d8bd9u, 0x89d3a4b7u, 0x5e93cc57u, 0x77ac435fu, 0x24617bfau, 0x28226f9cu, \
   0x988f5e88u, 0x61fbaa7bu, 0x9059129eu, 0x7a1eb92du, 0xf50be271u, 0x32fbfa70u, 0xf7cea56eu, \
   0x220b2d2du, 0x9bcddba3u, 0x1740b6aeu, 0x59e2be57u, 0xd23c6940u, 0xe4ba40d5u, 0xa962740fu, \
   0x3e181au, 0x61c12c05u, 0x1ba0895du, 0x53777fecu, 0x90d90e5au, 0xea9e2de8u, 0x9d7ba71eu, \
   0x8a17aa7bu, 0x2404f266u)

const uint constant[72] = VALUES;
uint never_written[72] = VALUES;

uint from_local(uint i) { uint local[72] = VALUES; return local[i % 72]; }
uint from_argument(uint table[72], uint i) { return table[i % 72]; }

void main()
{
   uint i = gl_GlobalInvocationID.x, x = i + word[i] % 1000, sum = constant[x % 72];

   for (uint n = 0; n < x % 5; ++n)
      sum = 3 * sum + constant[(sum + n) % 72] + from_local(sum);

   uint assigned[72];
   if (x % 3 == 0) {
      assigned = never_written;
      sum += assigned[x / 3 % 72];
   }

   word[i] = sum + never_written[x / 2 % 72] + from_argument(never_written, x / 5);
}
