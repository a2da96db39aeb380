#version 450
// With tables.vert.
layout(triangles) in;
layout(binding = 0) buffer Data { uint word[]; };

const uint table[24] = {
   0x47e5eb8du, 0xd5d1cbd0u, 0x7c55dde1u, 0x43cdc356u, 0xc50e2b99u, 0xfb1ff91au, 0xb0ddb48bu,
   0xb74acffbu, 0x4b39e336u, 0xf4f6717cu, 0xf20f678du, 0x570f0cbeu, 0xa6523995u, 0x2dbbf762u,
   0x94a6300cu, 0xda1101aau, 0x02f6f33du, 0x796bfa00u, 0x8c07985bu, 0xc6125190u, 0x402d5ebbu,
   0x536e816bu, 0xabf0ca69u, 0x46103a2bu};

void main()
{
   gl_Position = vec4(gl_TessCoord.xy * 2.0 - 1.0, 0, 1);

   for (uint i = 0; i < 24; ++i)
      word[64 + i] = table[(word[256] + i) % 24u];
}
