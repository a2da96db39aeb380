#version 450
// With tables.vert.
layout(location = 0) out vec4 colour;
layout(binding = 0) buffer Data { uint word[]; };

const uint table[24] = {
   0xf9e324deu, 0x5d411b0du, 0xf4de438fu, 0x559741e7u, 0x84a4c93fu, 0x2450d1c3u, 0x8782d4d5u,
   0xfaeeb40cu, 0x2a8a49f0u, 0x32daef9fu, 0xd62cbf25u, 0x5caded41u, 0xeff83f04u, 0xda963a45u,
   0x7a2c54a0u, 0x4869650eu, 0xb101446au, 0x142ea4cdu, 0xb83d5f7bu, 0xabbd5e94u, 0xbaf87131u,
   0x6aa87c09u, 0x2bfcd686u, 0x9de552ddu};

void main()
{
   colour = vec4(1);

   for (uint i = 0; i < 24; ++i)
      word[128 + i] = table[(word[256] + i) % 24u];
}
