#version 450
// With tables.vert.
layout(triangles) in;
layout(triangle_strip, max_vertices = 3) out;
layout(binding = 0) buffer Data { uint word[]; };

const uint table[24] = {
   0x76832b62u, 0x49f088d4u, 0xd111eb37u, 0x8016e14du, 0xa5be6d6bu, 0xac738c8cu, 0xcc3136d8u,
   0x5b48368eu, 0x590ef594u, 0x461cb6e0u, 0xa4e15158u, 0x58780d0au, 0xbce240c6u, 0xf000feb0u,
   0xd4042c36u, 0x68916d08u, 0x599c8f1cu, 0xec1e07d7u, 0xd7c6f4e2u, 0x2c273105u, 0xdeb280e6u,
   0xddf1d79fu, 0xb036d9ddu, 0x73250c60u};

void main()
{
   for (int i = 0; i < 3; ++i) {
      gl_Position = gl_in[i].gl_Position;
      EmitVertex();
   }

   for (uint i = 0; i < 24; ++i)
      word[96 + i] = table[(word[256] + i) % 24u];
}
