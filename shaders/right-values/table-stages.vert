#version 450
// With table-stages.frag: tables in both stages, one read at a uniform index.
layout(location = 0) in vec4 position;
layout(location = 0) out vec4 tint;
layout(push_constant) uniform Push { uint palette; };

const vec2 corners[6] = {vec2(0, 0), vec2(1, 0), vec2(0, 1), vec2(0, 1), vec2(1, 0), vec2(1, 1)};
const vec4 palettes[20] = {
   vec4(3.813,-0.053,-0.163,1.666), vec4(-0.929,2.840,-2.728,0.752),
   vec4(1.928,-1.594,-1.991,-3.843), vec4(3.561,-1.540,3.436,-2.854),
   vec4(-3.810,1.280,3.687,-2.036), vec4(-3.680,-2.908,-0.861,-0.158),
   vec4(0.483,-2.052,-0.206,-3.706), vec4(-0.079,2.751,1.772,-1.714),
   vec4(-0.062,3.940,0.146,2.908), vec4(3.045,3.160,-3.871,-2.992), vec4(-1.741,1.664,0.909,1.850),
   vec4(-3.787,-1.202,1.454,2.501), vec4(-2.940,-3.977,0.426,1.486),
   vec4(-3.139,1.499,-2.471,-0.563), vec4(2.460,0.759,1.512,3.626), vec4(1.191,2.870,2.730,-0.194),
   vec4(1.459,1.757,3.191,-0.279), vec4(2.066,-1.571,-3.974,2.232), vec4(0.657,1.187,-0.220,-1.512),
   vec4(-2.676,1.562,3.110,3.783)};

void main()
{
   gl_Position = position + vec4(corners[gl_VertexIndex % 6], 0, 0);
   tint = palettes[palette % 20];
}
