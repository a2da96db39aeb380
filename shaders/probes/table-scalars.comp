#version 450
// Digest: b40d929690e1150e
// Tables of every size of scalar.
#extension GL_EXT_shader_explicit_arithmetic_types : require
layout(local_size_x = 64) in;
layout(binding = 0) buffer Data { uint word[]; };

const uint8_t bytes[13] = {
   uint8_t(159), uint8_t(65), uint8_t(189), uint8_t(91), uint8_t(203), uint8_t(176), uint8_t(241),
   uint8_t(215), uint8_t(189), uint8_t(166), uint8_t(236), uint8_t(135), uint8_t(7)};
const int16_t shorts[11] = {
   23073s, -1485s, 18853s, 29823s, -15679s, 10531s, -28602s, 27041s, -21721s, -24581s, -7635s};
const float16_t halves[9] = {
   -0.247hf, -2.027hf, 0.350hf, 0.592hf, -3.895hf, -2.266hf, -1.764hf, 3.331hf, 2.126hf};
const uint words[80] = {
   0x28dbd25eu, 0xc30d8b76u, 0xcc11d357u, 0x126a1e48u, 0x238642eau, 0x9e30691cu, 0x9e115e4bu,
   0x71e0c07eu, 0x206f5c66u, 0x21da8978u, 0x745130u, 0xf8eb18b9u, 0xdf1461aau, 0x15c33b2u,
   0x359eeefbu, 0xc60a3cabu, 0x3729c619u, 0xf5cae3bfu, 0xfb7ff337u, 0x2a759159u, 0xdf561d80u,
   0x2a9eba0cu, 0x4a0fe75du, 0x504b74bau, 0xf6236bf2u, 0x32ea6928u, 0x8a0a8c96u, 0xe049548eu,
   0xad864c44u, 0xa02fdaa1u, 0x346c6e2bu, 0x2e81d66du, 0xf0e3cd97u, 0xf7f35634u, 0xb0cde917u,
   0x3266aa3bu, 0xf770c226u, 0xf7108e96u, 0xe4cc4132u, 0x621aef57u, 0x4c7d6df0u, 0x585a01cu,
   0x5c76f18au, 0x6a375391u, 0x2a7c1880u, 0xef901b93u, 0x254cb864u, 0x43892dfcu, 0x10acff00u,
   0x54f46a69u, 0x4d25deb3u, 0xd1412584u, 0x9a656aafu, 0x960d5a8fu, 0xddb74du, 0x98921396u,
   0xad8d194au, 0xb52a43abu, 0x568068b9u, 0x10e6d8e6u, 0x4f596727u, 0x5af84e6bu, 0xd18a669au,
   0x4e5a3a26u, 0x7b121dc5u, 0xb2489191u, 0x50d7d13fu, 0x2f4d4c86u, 0x7b3120dfu, 0x78f845f5u,
   0xb4653252u, 0x2d1634b4u, 0xe979cf3u, 0x419521feu, 0xf9a01fe8u, 0xf06313ffu, 0x5da8467u,
   0xf3001ceeu, 0xbff29101u, 0x5b8e8fb2u};
const uint64_t longs[12] = {
   0x677fd139d84a1d3aul, 0x8c8f95ef04a012e8ul, 0x6b384309c9a937a6ul, 0x60597bdc5dbe4409ul,
   0xd75b1e249419cf4dul, 0x73ec28d00252f615ul, 0xb52fa53c0bf64ef7ul, 0x9faba8272e50bd4eul,
   0xf453324ef486ab73ul, 0x1e782196324f3e81ul, 0x3eff8b3fc177f113ul, 0xd1ca4dc4edfde416ul};
const bool flags[40] = {
   false, false, false, false, false, true, false, false, true, false, true, true, false, false,
   true, false, false, true, false, false, false, true, true, true, false, false, true, true, true,
   false, true, true, false, false, false, false, true, true, true, false};
const int digits[8] = {3, 1, 4, 1, 5, 9, 2, 6};

void main()
{
   uint i = gl_GlobalInvocationID.x, x = i + word[i] % 1000;
   uint64_t wide = longs[x % 12];
   word[i] = uint(bytes[x % 13]) + uint(shorts[x % 11]) + words[x % 80] + uint(wide) +
             uint(wide >> 32) + uint(flags[x % 40]) + uint(digits[x % 8]) +
             uint(float16BitsToUint16(halves[x % 9]));
}
