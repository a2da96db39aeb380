/*
 * Copyright 2027 The agx-promote-constants authors
 * SPDX-License-Identifier: MIT
 */

// Writes procedural fragment shaders that overflow the uniform file: ray marchers, polynomial
// kernels and colour tables, with 1,000 to 25,000 instructions and 100 to 800 distinct constants.

#include "procedural.h"

#include <cmath>
#include <vector>

#include <fmt/format.h>

#include "random.h"

namespace {

class Generator {
 public:
   explicit Generator(unsigned seed)
       : random_(seed), size_(1000 * std::pow(25.0, unit())), constant_count_(100 + below(701)),
         uniform_count_(18 + below(220)), loops_left_(below(13))
   {
   }

   std::string shader()
   {
      while (emitted_ < size_)
         section(0);

      // Whatever has not been read yet, so that the preamble takes the slots it was meant to
      while (next_uniform_ < uniform_count_)
         line("colour.w = abs(colour.w) * p.x + $;", 1);

      return fmt::format("[require]\nGLSL >= 1.30\n\n[vertex shader]\n"
                         "in vec4 position;\nout vec4 point;\n"
                         "void main() {{ gl_Position = point = position; }}\n\n[fragment shader]\n"
                         "in vec4 point;\nuniform float knob[{}];\nuniform int steps;\n"
                         "void main()\n{{\nvec3 p = point.xyz;\nvec4 colour = point;\n"
                         "float d = point.w, t;\n{}gl_FragColor = colour + vec4(p, d);\n}}\n",
                         uniform_count_, body_);
   }

 private:
   unsigned below(unsigned bound) { return random_.below(bound); }
   double unit() { return random_.unit(); }

   // New constants arrive evenly. Reuse favours the recent, as in hand-written code.
   std::string constant()
   {
      const auto known = static_cast<double>(constants_.size());

      if (constants_.empty() || known < constant_count_ * (emitted_ + 20) / size_) {
         const unsigned kind = below(100);

         if (kind < 12 && !constants_.empty())
            constants_.push_back(-constants_[below(constants_.size())]);
         else
            constants_.push_back(kind < 24 ? (33 + below(990)) / 256.0 : 2 * unit() - 1);

         return fmt::format("({:.8f})", constants_.back());
      }

      const auto age = static_cast<std::size_t>(std::pow(unit(), 3) * known);
      return fmt::format("({:.8f})", constants_[constants_.size() - 1 - age]);
   }

   // In the pattern, @ is a constant and $ a uniform.
   void line(std::string_view pattern, unsigned instructions)
   {
      for (const char c : pattern) {
         body_ += c == '@'   ? constant()
                  : c == '$' ? fmt::format("knob[{}]", next_uniform_++ % uniform_count_)
                             : std::string(1, c);
      }

      body_ += '\n';
      emitted_ += instructions;
   }

   void section(unsigned depth)
   {
      if (loops_left_ && depth < 3 && unit() * (size_ - emitted_) < 120.0 * loops_left_) {
         --loops_left_;
         line("for (int i = 0; i < steps; ++i) {", 6);

         for (unsigned n = 1 + below(3); n; --n)
            section(depth + 1);

         line("}", 0);
      } else if (const unsigned kind = below(3); kind == 0) {
         for (unsigned n = 2 + below(6); n; --n) {
            line(below(2) ? "d = min(d, length(p - vec3(@, @, @)) - $);"
                          : "d = min(d, length(max(abs(p) - vec3(@, @, $), 0.0)) + @);",
                 11);
         }

         line("p = fract(p.yzx + d * vec3(@, @, @));", 9);
      } else if (kind == 1) {
         line("t = p.x * @ + $;", 1);

         for (unsigned n = 4 + below(12); n; --n)
            line("t = t * p.y + @;", 1);

         line("p = vec3(p.yz, fract(t * @ + d));", 3);
      } else {
         for (unsigned n = 2 + below(5); n; --n)
            line("colour.rgb = mix(colour.rgb, vec3(@, @, @), clamp(p.z * @ + p.x, 0.0, 1.0));", 7);

         line("p.z = fract(dot(colour.rgb, p) + $);", 6);
      }
   }

   Random random_;
   double size_, emitted_ = 0;
   unsigned constant_count_, uniform_count_, loops_left_, next_uniform_ = 0;
   std::vector<double> constants_;
   std::string body_;
};

} // namespace

std::string
procedural_shader(unsigned seed)
{
   return Generator(seed).shader();
}
