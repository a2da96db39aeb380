/*
 * Copyright 2027 The agx-promote-constants authors
 * SPDX-License-Identifier: MIT
 */

// Results that are worked out here or by the generator, so that no build of Mesa is trusted.

#include "checker/numbers.h"
#include "vulkan_fixture.h"

namespace {

class RightValues : public Vulkan {
 protected:
   template <typename Function>
   void expect_each(const std::string &name, Function value, unsigned lanes = 64)
   {
      const Words given = scattered(128);
      Words expected = given;

      for (unsigned i = 0; i < lanes; ++i)
         expected[i] = value(given[i], i, given[i + 64]);

      write_test(name, given, expected);
      ++tests_;
   }

   void compile_kept(const std::string &name)
   {
      ASSERT_EQ(
         shell(fmt::format(R"(glslc "$SHADERS/right-values/{0}.comp" -o {0}.comp.spv)", name)), 0)
         << output;
   }

   void verify()
   {
      for (const std::string flags : {"", "--after-debug spill "}) {
         expect_agreement(flags + ".");
         EXPECT_THAT(output, HasSubstr(fmt::format("agreed with their own tests: {};", tests_)));
      }
   }

   unsigned tests_ = 0;
};

TEST_F(RightValues, PackedTablesOfEverySizeAndStride)
{
   for (const unsigned bits : {1, 2, 4, 8}) {
      for (unsigned entries = 32 / bits / 2 + 1; entries <= 32 / bits; ++entries) {
         Words table = scattered(entries, bits);
         for (std::uint32_t &entry : table)
            entry = (entry >> 20) % (1U << bits);

         for (unsigned stride = 1; stride < entries; stride *= 2) {
            const std::string name = fmt::format("{}-{}-{}", bits, entries, stride);
            const unsigned reach = (entries + stride - 1) / stride;

            compile(name + ".comp",
                    kernel("const uint t[] = " + initializer(table) + ";", "",
                           fmt::format("t[(x >> 9) % {}u * {}u]", reach, stride)),
                    "");
            expect_each(name,
                        [&](auto x, auto, auto) { return table.at((x >> 9) % reach * stride); });
         }
      }
   }

   verify();
}

TEST_F(RightValues, ShiftsAndProducts)
{
   compile_kept("masked-shift");
   expect_each("masked-shift", [](auto x, auto, auto) { return 0xa08a28acU >> (x & 31) & 1; }, 32);

   compile_kept("widened-product");
   expect_each("widened-product", [](auto x, auto i, auto other) {
      const auto narrow = static_cast<std::int16_t>(x * 0x9e3779b1U + i * 4099U);
      return std::uint64_t{static_cast<std::uint32_t>(narrow)} * (other | 0x10001U) >> 32;
   });

   verify();
}

// Such a workgroup has 104 registers, which is no multiple of the gradients' 16.
TEST_F(RightValues, GradientsInTheLargestWorkgroup)
{
   Words given, expected;

   // A lane adds a texel of 2 up to three times.
   for (unsigned i = 0; i < 1024 * 56; ++i) {
      given.push_back(checker::float_to_bits(static_cast<float>(i)));
      const unsigned sum = i + 2 * (i / 56 % 4);
      expected.push_back(checker::float_to_bits(static_cast<float>(sum)));
   }

   compile("a.comp", R"(
      layout(local_size_x = 1024) in;
      layout(binding = 0) buffer D { vec4 d[]; };
      layout(binding = 1) uniform sampler3D t;
      void main() {
         uint i = gl_LocalInvocationIndex;
         vec4 v[14];
         for (int k = 0; k < 14; ++k) v[k] = d[i * 14 + k];
         for (uint n = 0; n < i % 4; ++n)
            for (int k = 0; k < 14; ++k) v[k] += textureGrad(t, v[k].xyz,
               v[(k + 1) % 14].xyz, v[(k + 2) % 14].xyz);
         for (int k = 0; k < 14; ++k) d[i * 14 + k] = v[k];
      })");
   write_test("a", given, expected);
   ++tests_;
   verify();
}

// GLSL has no empty struct, so one loses its member on the way.
TEST_F(RightValues, EmptyStructBetweenTables)
{
   const Words first = scattered(256), second = scattered(256, 5);
   compile(
      "a.comp",
      kernel(
         fmt::format(
            "struct E {{ int8_t unused; }}; struct S {{ uint a[256]; E e; uint b[256]; }}; S s = {{{}, E(int8_t(7)), {}}};",
            initializer(first), initializer(second)),
         "", "s.a[x & 255u] ^ s.b[x >> 8 & 255u]"),
      "");
   ASSERT_EQ(
      shell(
         "spirv-dis a.comp.spv | sed '/OpMemberName %E /d; s/ %char\\(_7\\)\\?$//' | grep -v '%char_7 =' >a.txt"),
      0);
   ASSERT_THAT(read("a.txt"), HasSubstr("%E = OpTypeStruct\n"));
   ASSERT_EQ(shell("spirv-as --target-env vulkan1.2 a.txt -o a.comp.spv"), 0) << output;

   expect_each("a", [&](auto x, auto, auto) { return first[x & 255] ^ second[x >> 8 & 255]; });
   verify();
}

TEST_F(RightValues, CopiesAndChoicesOfTablesNeedNoScratch)
{
   const Words a = scattered(96), b = scattered(96, 9);
   const std::string globals = fmt::format(
      "const uint a[96] = {}, b[96] = {}; const uint rows[2][96] = {{a, b}};"
      "struct Inner {{ uint pad; uint row[96]; }}; struct Outer {{ Inner inner; }};"
      "const Outer nested[2] = {{Outer(Inner(1, a)), Outer(Inner(2, b))}};"
      "uint pick(uint row[96], uint j) {{ return row[j]; }} uint pick(Outer o, uint j) {{ return pick(o.inner.row, j); }}",
      initializer(a), initializer(b));

   const std::map<std::string, std::array<const char *, 2>> forms = {
      {"direct", {"", "rows[k][j]"}},
      {"row", {"uint row[96] = rows[k];", "row[j]"}},
      {"row-parameter", {"", "pick(rows[k], j)"}},
      {"row-nested", {"Outer o = nested[k]; Inner n = o.inner;", "n.row[j]"}},
      {"row-nested-parameter", {"", "pick(nested[k], j)"}},
      {"choice", {"uint row[96]; if (k == 0) row = a; else row = b;", "row[j]"}},
      {"choice-parameter", {"", "pick(k == 0 ? a : b, j)"}},
      {"choice-nested", {"Outer o = nested[0]; if (k != 0) o = nested[1];", "pick(o, j)"}},
      {"chain", {"uint p[96] = rows[k], q[96] = p, r[96] = q;", "pick(r, j)"}},
   };

   for (const auto &[name, form] : forms) {
      compile(name + ".comp",
              kernel(globals, std::string("uint k = x >> 12 & 1u, j = x >> 13 & 63u;") + form[0],
                     form[1]),
              "");
      expect_each(name, [&](auto x, auto, auto) { return (x >> 12 & 1 ? b : a)[x >> 13 & 63]; });
   }

   verify();
   const auto shaders = measure(".");
   const double direct = shaders.at("direct CS")["after"]["instructions"];

   for (const auto &[name, shader] : shaders) {
      EXPECT_EQ(shader["after"]["scratch"], 0) << name;
      EXPECT_LE(shader["after"]["instructions"], name.starts_with("choice") ? 40 : 1.25 * direct)
         << name;
   }
}

TEST_F(RightValues, GeneratedPrograms)
{
   ASSERT_EQ(shell(R"("$GENERATOR" plain --kind programs --count 500 &&)"
                   R"("$GENERATOR" spilled --kind programs --first-seed 500 --count 150)"),
             0)
      << output;

   expect_agreement("plain");
   expect_agreement("--after-debug spill spilled");
}

TEST_F(RightValues, WrongExpectationIsReported)
{
   compile("a.comp", kernel("", "", "x + 77777u"));
   expect_each("a", [](auto x, auto i, auto) { return x + 77777 + (i == 63); });

   EXPECT_EQ(run("--verify ."), 1);
   EXPECT_THAT(output, HasSubstr("DIFFERENT: ./a.comp.spv"));
}

} // namespace
