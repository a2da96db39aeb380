#version 450
// A fetch that also returns residency.
#extension GL_ARB_sparse_texture2 : require
layout(binding = 0) uniform sampler2DMS image;
layout(location = 0) out vec4 colour;
void main() {
   vec4 texel;
   int code = sparseTexelFetchARB(image, ivec2(gl_FragCoord.xy), 1, texel);
   colour = sparseTexelsResidentARB(code) ? texel * 0.3 : vec4(0.7);
}
