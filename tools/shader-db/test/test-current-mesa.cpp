/*
 * Copyright 2027 The agx-promote-constants authors
 * SPDX-License-Identifier: MIT
 */

// OpenGL on current Mesa: our series beside upstream, and what --verify can see.

#include <fmt/format.h>

#include "fixture.h"

namespace {

const std::string our_shaders =
   R"("$SHADERS/placement" "$SHADERS/right-values" "$SHADERS/no-worse")"
   R"( "$SHADERS/samples" "$SHADERS/probes")";

TEST_F(CurrentMesa, ShadersComputeTheSameAsCompiledAndWithSpillingForced)
{
   for (const std::string flags : {"", "--after-debug spill "})
      expect_agreement(flags + our_shaders);
}

TEST_F(CurrentMesa, NoShaderIsWorseThanUpstreamWithoutGainingThreads)
{
   expect_no_worse(our_shaders);
}

struct Route {
   const char *name, *declarations, *statement;
   bool vertex = false;
};

// Each passes the miscompiled value, a, to one kind of output, or through one kind of input.
const Route routes[] = {
   {"second-colour", "layout(location = 3) out vec4 other;", "other = vec4(a);"},
   {"low-bits", "layout(location = 1) out vec4 other;",
    "other = vec4(1.0 + float(bits & 7) / 1e6);"},
   {"integer-colour", "layout(location = 1) out ivec4 other;", "other = ivec4(bits);"},
   {"dual-source", "layout(location = 0, index = 1) out vec4 other;", "other = vec4(a);"},
   {"depth", "", "gl_FragDepth = 1.0 / a;"},
   {"sample-mask", "", "gl_SampleMask[0] = bits;"},
   {"point-size", "", "gl_PointSize = float(1 + (bits & 63));", true},
   {"clip-distance", "", "gl_ClipDistance[1] = a;", true},
   {"layer", "uniform sampler2DArray t;", "o = texture(t, vec3(c.xy, 1 + (bits & 1023)));"},
   {"level", "uniform sampler2D t;", "o = textureLod(t, c.xy, float(bits & 63) / 16.0);"},
   {"gradient", "uniform sampler2D t;", "o = textureGrad(t, c.xy, c.zw, vec2(c.x, a));"},
   {"offset", "uniform sampler2D t;", "o = textureGatherOffset(t, c.xy, ivec2(0, bits & 7));"},
   {"shadow", "uniform sampler2DShadow t;", "o = vec4(texture(t, vec3(c.xy, 1.0 / a)));"},
   {"texel-buffer", "uniform samplerBuffer t;", "o = texelFetch(t, bits & 1023);"},
   {"double-uniform", "uniform dvec2 u;", "o = vec4(u.y != 0.0lf ? a : 0.0);"},
   {"int64-uniform", "uniform int64_t u;", "o = vec4(u != 0l ? a : 0.0);"},
   {"buffer-read", "buffer B { float item[]; };", "o = vec4(a * item[5]);"},
   {"buffer-write", "buffer B { float item[]; };", "item[5] = a;"},
   {"image-write", "writeonly uniform image2D t;", "imageStore(t, ivec2(1), vec4(a));"},
};

TEST_F(CurrentMesa, UpstreamsFaultIsCaughtOnEveryRoute)
{
   for (const auto &[name, declarations, statement, vertex] : routes) {
      const std::string head = "#version 450\n#extension GL_ARB_gpu_shader_int64 : require\n";
      const std::string globals = declarations + std::string(miscompiled_function);
      const std::string body =
         fmt::format("float a = fault(c); int bits = floatBitsToInt(a); {}", statement);

      write(fmt::format("{}.shader_test", name),
            fmt::format("[require]\nGLSL >= 4.50\n[vertex shader]\n{0}in vec4 p; out vec4 c; {1}\n"
                        "void main() {{ gl_Position = c = p; {2} }}\n"
                        "[fragment shader]\n{0}in vec4 c; layout(location = 0) out vec4 o; {3}\n"
                        "void main() {{ o = c; {4} }}\n",
                        head, vertex ? globals : "", vertex ? body : "", vertex ? "" : globals,
                        vertex ? "" : body));
   }

   EXPECT_EQ(run("--verify ."), 0);
   EXPECT_THAT(output,
               HasSubstr(fmt::format("{} agreed, 0 differed, 0 unjudged", 2 * std::size(routes))));
   EXPECT_EQ(run(R"(--verify --after "$UPSTREAM" .)"), 1);
   EXPECT_THAT(output, Not(HasSubstr("aborted")));

   for (const Route &route : routes)
      EXPECT_THAT(output, HasSubstr(fmt::format("DIFFERENT: ./{}.shader_test", route.name)));
}

// Few inputs reach this fault, and on many the loop never ends.
TEST_F(CurrentMesa, UpstreamsFaultIsCaughtOnARarePath)
{
   EXPECT_EQ(run(R"(--verify --after "$UPSTREAM" "$SHADERS/placement/backedge-phi.shader_test")"),
             1);
   EXPECT_THAT(output, ContainsRegex("DIFFERENT: .*pixel byte 0 channel 0"));
}

TEST_F(CurrentMesa, AbortOnTheAfterSideAloneFailsVerification)
{
   EXPECT_EQ(run(R"(--verify --after "$UPSTREAM" --after-debug nopromote "$SHADERS/samples")"
                 R"( "$SHADERS/right-values/spiller-post-condition.shader_test")"),
             1);
   EXPECT_THAT(output, ContainsRegex("DIFFERENT: .*aborted: .*spiller post-condition"));
}

TEST_F(CurrentMesa, FilesAreReadAsTheyCome)
{
   const auto shaders = measure(R"("$SHADERS/inputs")");
   EXPECT_THAT(output, HasSubstr(R"("problems": [])"));

   for (const char *name : {"compute-hash CS", "core-int64-330 FS", "es-sso-capture FS",
                            "lone-geometry GS", "spirv-with-glsl FS", "sso-two-stages VS",
                            "sso-two-stages FS", "tess-constants TCS", "tess-constants TES"})
      EXPECT_TRUE(shaders.contains(name)) << name;

   // Linked against nothing, it would only copy its position.
   EXPECT_GT(shaders.at("lone-vertex-skin VS")["after"]["instructions"], 30);
}

TEST_F(CurrentMesa, StageThatCannotBeMeasuredIsListed)
{
   write("a.shader_test",
         "[require]\nGLSL >= 4.00\n[tessellation evaluation shader]\n"
         "layout(triangles) in; void main() { gl_Position = gl_TessCoord.xyzx; }\n");

   EXPECT_EQ(run("a.shader_test"), 2);
   EXPECT_THAT(output, HasSubstr("unmeasured: a.shader_test: tessellation evaluation shader: "));
}

TEST_F(CurrentMesa, ShowsEveryStageAndIntegersAsIntegers)
{
   write("arb.shader_test",
         "[fragment program]\n!!ARBfp1.0\nMUL result.color, fragment.color, 0.123;\nEND\n");

   ASSERT_EQ(run(R"(--show arb.shader_test "$SHADERS/inputs")"), 0) << output;

   for (const char *text : {"arb.shader_test, fragment shader, after:", "compute shader, after:",
                            "tessellation control shader, after:",
                            "tessellation evaluation shader, after:", "geometry shader, after:",
                            "= 0x3dfbe76d (0.123)", "= 0x186a0 (100000)", "= 0xfffffc00 (-1024)"})
      EXPECT_THAT(output, HasSubstr(text));
}

} // namespace
