#version 450
// Digest: d5a573b1d2a8a45e
// Tables of vectors, matrices, structs and arrays.
layout(local_size_x = 64) in;
layout(binding = 0) buffer Data { uint word[]; };

struct Light { vec3 colour; uint kind; float curve[3]; };

const vec3 vectors[7] = {
   vec3(-1.327,-2.344,3.850), vec3(0.512,-2.938,3.172), vec3(-0.689,-2.649,-1.016),
   vec3(-3.530,-0.635,-2.870), vec3(3.376,0.963,-2.646), vec3(0.178,3.681,1.511),
   vec3(-1.458,-1.808,-0.239)};
const mat3 matrices[3] = {
   mat3(3.215,-3.100,2.576,0.254,-2.565,3.497,2.942,-2.559,-0.065),
   mat3(0.121,0.385,0.023,-3.495,2.361,-1.154,0.700,-3.725,-1.554),
   mat3(0.475,1.346,2.682,-1.881,3.848,1.728,3.655,-1.279,-2.571)};
const Light lights[6] = {
   {vec3(2.815,-0.206,2.190),341736u,{1.373,-0.296,2.533}},
   {vec3(1.179,2.381,-1.217),675349u,{-1.235,3.500,-0.732}},
   {vec3(3.379,-2.620,2.936),471632u,{3.809,3.652,0.145}},
   {vec3(0.235,-2.671,2.693),982915u,{2.831,-1.737,-3.369}},
   {vec3(1.367,-0.667,0.934),981702u,{0.647,1.324,-0.634}},
   {vec3(0.990,2.198,1.095),755409u,{3.968,-2.435,0.692}}};
const uint grid[5][6] = {
   {654386,681697,189522,229678,795866,719278}, {189302,661510,753362,43895,1034387,494493},
   {1027352,237232,173796,56773,935130,140013}, {116212,332766,1015001,190366,506107,202752},
   {574955,37389,435672,487934,368154,398772}};

void main()
{
   uint i = gl_GlobalInvocationID.x, x = i + word[i] % 1000;
   Light light = lights[x % 6];
   uvec3 bits = floatBitsToUint(vectors[x % 7]) + floatBitsToUint(matrices[x % 3][x / 3 % 3]) +
                floatBitsToUint(light.colour);
   word[i] = bits.x + 3 * bits.y + 5 * bits.z + light.kind + grid[x % 5][x % 6] +
             floatBitsToUint(lights[x / 7 % 6].curve[x % 3]);
}
