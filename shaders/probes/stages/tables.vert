#version 450
// Digest: d9b0d557e6bbbdde
// Each stage of this pipeline copies a table of its own to the buffer, from a run-time index.

layout(binding = 0) buffer Data { uint word[]; };

const uint table[24] = {
   0x7cf7fcf6u, 0xb057c162u, 0xbac0d757u, 0x5154ef5fu, 0x7aa286acu, 0x46273141u, 0x4a807546u,
   0x78573797u, 0x675ebe3bu, 0xe6e053f7u, 0x258170f9u, 0x1cd0c151u, 0x60831ef2u, 0xd2723248u,
   0xfd06f9f6u, 0x8820e3bdu, 0xf5b67e6eu, 0x2dece95au, 0xa080c6a5u, 0xefe8b3b5u, 0x7fd39898u,
   0xde28123cu, 0x56a68b41u, 0x2e1c5d3au};

void main()
{
   gl_Position = vec4(0, 0, 0, 1);

   for (uint i = 0; i < 24; ++i)
      word[0 + i] = table[(word[256] + i) % 24u];
}
