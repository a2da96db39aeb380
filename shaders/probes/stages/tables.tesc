#version 450
// With tables.vert.
layout(vertices = 3) out;
layout(binding = 0) buffer Data { uint word[]; };

const uint table[24] = {
   0x16d1b5acu, 0x7deaab64u, 0x45b61df2u, 0x83e2c328u, 0xc832652eu, 0x8c5050eau, 0xde0d0fc5u,
   0x80b91b2eu, 0x5c7fe058u, 0x1027e5d3u, 0xc938c68du, 0xcb8f1137u, 0xc65fb8a2u, 0x5b0f13b0u,
   0xb1d117b7u, 0x96655f23u, 0xa9fd1ce9u, 0x08c9196du, 0xc277af32u, 0x4e424b92u, 0x5d09dd29u,
   0x8f2f3949u, 0xb4581e37u, 0xab163406u};

void main()
{
   gl_out[gl_InvocationID].gl_Position = gl_in[0].gl_Position;
   gl_TessLevelInner[0] = gl_TessLevelOuter[0] = gl_TessLevelOuter[1] = gl_TessLevelOuter[2] = 1.0;

   for (uint i = 0; i < 24; ++i)
      word[32 + i] = table[(word[256] + i) % 24u];
}
