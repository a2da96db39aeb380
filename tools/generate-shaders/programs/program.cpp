/*
 * Copyright 2027 The agx-promote-constants authors
 * SPDX-License-Identifier: MIT
 */

#include "program.h"

#include <fmt/format.h>

#include "tables.h"

namespace {

using Jump = Machine::Jump;

constexpr unsigned input_words = 256, uniform_words = 256, results_per_lane = 4;

class Generator {
 public:
   Generator(unsigned seed, Theme theme) : random_(seed), theme_(theme) {}

   Program generate()
   {
      const bool pressure = theme_ == Theme::Pressure;
      program_.extension = random_.among({"comp", "comp", "comp", "comp", "vert", "frag"});
      program_.exact = !pressure || random_.one_in(2);
      lanes_ = !is_compute() ? 1
               : pressure    ? random_.among({8, 32, 32, 64, 512, 768, 896, 1024})
                             : 32;

      declare_resources();
      declare_variables(pressure ? 8 + random_.below(random_.among({50, 80, 140})) : 3);
      constants_.resize(pressure ? random_.among({8, 30, 100, 400, 600}) : 4);

      for (std::uint64_t &constant : constants_)
         constant = random_.one_in(4) ? arithmetic_.random_bits(32) : random_.bits();

      left_ = pressure ? 10 + random_.below(2 * variables_.size() + constants_.size())
                       : 2 + random_.below(12);

      while (left_)
         statement(0);

      finish();
      return std::move(program_);
   }

 private:
   bool is_compute() const { return program_.extension == "comp"; }

   std::string declare_buffer(const std::string &storage, unsigned binding,
                              const std::string &array, unsigned stride)
   {
      const std::string elements = module_.declare(array),
                        block = module_.declare("OpTypeStruct " + elements);
      module_.decorations += fmt::format("OpDecorate {} ArrayStride {}\nOpDecorate {} Block\n"
                                         "OpMemberDecorate {} 0 Offset 0\n",
                                         elements, stride, block, block);
      return module_.interface(block, storage,
                               {"DescriptorSet 0", fmt::format("Binding {}", binding)});
   }

   void declare_resources()
   {
      for (std::vector<std::uint32_t> *buffer : {&program_.words, &program_.uniforms}) {
         for (unsigned i = 0; i < input_words; ++i)
            buffer->push_back(arithmetic_.random_bits(32));
      }

      // No table is this long, so none shares its decorated type.
      const Value length = module_.word(1024);
      buffer_ = declare_buffer("StorageBuffer", 0, "OpTypeRuntimeArray " + word_->id, 4);
      uniforms_ = declare_buffer("Uniform", 1,
                                 fmt::format("OpTypeArray {} {}", words_->id, length.id()), 16);

      if (is_compute()) {
         const std::string index =
            module_.interface(word_->id, "Input", {"BuiltIn LocalInvocationIndex"});
         lane_ =
            module_.emit(word_, "OpLoad", index, [](Machine &m) -> Scalars { return {m.lane}; });
         return;
      }

      // This is 0, but the compiler has to take it for a value that differs between lanes.
      const bool vertex = program_.extension == "vert";
      const std::string input = vertex
                                   ? module_.interface(word_->id, "Input", {"BuiltIn VertexIndex"})
                                   : module_.interface(word_->id, "Input", {"Location 0", "Flat"});
      const Value unknown =
         module_.emit(word_, "OpLoad", input, [](Machine &) -> Scalars { return {0}; });
      program_.uniforms[0] = 0;
      lane_ = arithmetic_.apply("OpBitwiseAnd", unknown, uniform(0));
   }

   void declare_variables(unsigned count)
   {
      const unsigned narrow_one_in = random_.among({2, 4, 100});

      while (count--) {
         const unsigned bits = random_.one_in(narrow_one_in) ? 16
                               : random_.one_in(12)          ? random_.among({8, 64})
                                                             : 32;
         variables_.push_back(module_.variable(module_.scalar(Type::Unsigned, bits), "Function"));
         assign(variables_.back(), input());
      }
   }

   std::string point_at_word(const Value &index)
   {
      std::string pointer = fmt::format("%p{}", pointers_++);
      module_.emit(fmt::format("{} = OpAccessChain {} {} {} {}", pointer,
                               module_.pointer_to(word_, "StorageBuffer"), buffer_,
                               module_.word(0).id(), index.id()));
      return pointer;
   }

   Value input()
   {
      const Value index = arithmetic_.apply(
         "OpBitwiseAnd", arithmetic_.apply("OpIAdd", lane_, random_.below(input_words)),
         input_words - 1);
      return module_.emit(word_, "OpLoad", point_at_word(index),
                          [=](Machine &m) -> Scalars { return {m.words->at(m[index][0])}; });
   }

   Value uniform(unsigned index)
   {
      const std::string pointer = fmt::format("%p{}", pointers_++);
      module_.emit(fmt::format("{} = OpAccessChain {} {} {} {} {}", pointer,
                               module_.pointer_to(word_, "Uniform"), uniforms_,
                               module_.word(0).id(), module_.word(index / 4).id(),
                               module_.word(index % 4).id()));
      return module_.emit(
         word_, "OpLoad", pointer,
         [bits = program_.uniforms[index]](Machine &) -> Scalars { return {bits}; });
   }

   Value leaf()
   {
      if (!counters_.empty() && random_.one_in(6))
         return module_.load(random_.among(counters_));

      return random_.one_in(8) ? uniform(random_.below(uniform_words))
                               : module_.load(random_.among(variables_));
   }

   void assign(const Value &variable, const Value &value)
   {
      module_.store(variable, arithmetic_.resize(value, variable.type->bits));
   }

   // Keeps what the variable held, so that no earlier mistake is lost.
   void stir(const Value &value)
   {
      const Value variable = random_.among(variables_);
      const Value old = arithmetic_.apply("OpIMul", module_.load(variable), 33);
      const Value folded = value.type->bits > old.type->bits ? arithmetic_.digest(value) : value;
      assign(variable,
             arithmetic_.apply("OpIAdd", old, arithmetic_.resize(folded, old.type->bits)));
   }

   void block(unsigned depth)
   {
      tables_.scope([&] {
         for (unsigned count = 1 + random_.below(theme_ == Theme::Pressure ? 10 : 3);
              count && left_; --count)
            statement(depth);
      });
   }

   void loop(unsigned depth)
   {
      const Value counter = module_.variable(word_, "Function");
      const Value trips = random_.one_in(3)
                             ? module_.word(random_.among({2, 4, 8}))
                             : arithmetic_.apply("OpBitwiseAnd", arithmetic_.resize(leaf(), 32), 3);
      module_.store(counter, module_.word(0));
      counters_.push_back(counter);

      module_.loop(
         [&] {
            const Value done =
               arithmetic_.apply("OpUGreaterThanEqual", module_.load(counter), trips);
            module_.jump_if(done, Jump::Break, nullptr);
            block(depth + 1);
         },
         [&] { module_.store(counter, arithmetic_.apply("OpIAdd", module_.load(counter), 1)); });

      counters_.pop_back();
   }

   // Reads constants that other statements read too.
   void polynomial()
   {
      const Value variable = random_.among(variables_);
      Value sum = module_.load(variable);

      for (unsigned terms = 1 + random_.below(6); terms; --terms) {
         const Value x = arithmetic_.resize(leaf(), sum.type->bits);
         const Value product = arithmetic_.apply("OpIMul", x, random_.among(constants_));
         sum = arithmetic_.apply(random_.among({"OpIAdd", "OpIAdd", "OpBitwiseXor"}), sum, product);
      }

      assign(variable, sum);
   }

   // Turns some variables by one place, which becomes a cycle of phis.
   void rotate()
   {
      const Value first = random_.among(variables_), saved = module_.load(first);
      Value last = first;

      for (unsigned count = 1 + random_.below(4); count; --count) {
         const Value next = random_.among(variables_);
         assign(last, module_.load(next));
         last = next;
      }

      assign(last, saved);
   }

   Value modelled(const Type *type, const std::string &opcode, const std::string &operands)
   {
      return module_.emit(type, opcode, operands,
                          [=](Machine &) { return Scalars(type->scalars); });
   }

   void sample_or_approximate()
   {
      const Type *real = module_.scalar(Type::Float);
      const auto number = [&] {
         return modelled(real, "OpConvertUToF", arithmetic_.resize(leaf(), 16).id());
      };
      const auto point = [&] {
         return module_
            .construct(module_.repeat(Type::Vector, real, 3), {number(), number(), number()})
            .id();
      };

      if (random_.one_in(4)) {
         program_.features.insert("transcendentals");
         const std::string name = random_.among({"Sin", "Log2", "InverseSqrt"});
         return stir(
            arithmetic_.digest(modelled(real, "OpExtInst", "%glsl " + name + " " + number().id())));
      }

      const std::string image =
         module_.declare(fmt::format("OpTypeImage {} 3D 0 0 0 1 Unknown", real->id));
      const std::string sampler = module_.declare("OpTypeSampledImage " + image);

      if (texture_.empty())
         texture_ = module_.interface(sampler, "UniformConstant", {"DescriptorSet 0", "Binding 2"});

      const bool gradients = random_.one_in(2);
      std::string operands = fmt::format("%p{}", pointers_++);
      module_.emit(fmt::format("{} = OpLoad {} {}", operands, sampler, texture_));
      operands += " " + point();
      operands += gradients ? " Grad " + point() : " Lod " + number().id();
      operands += gradients ? " " + point() : "";

      program_.features.insert(gradients ? "vectors of 16 halves" : "textures at a level");
      const Value texel =
         modelled(module_.repeat(Type::Vector, real, 4), "OpImageSampleExplicitLod", operands);

      for (unsigned channel = random_.below(4); channel < 4; ++channel)
         stir(arithmetic_.digest(module_.extract(texel, channel)));
   }

   void statement(unsigned depth)
   {
      const auto any = [&] { return leaf(); };
      const auto inner = [&] { block(depth + 1); };
      const unsigned choice = random_.below(depth < 3 ? 14 : 40);
      --left_;

      if (choice == 0) {
         module_.branch(arithmetic_.condition(any), inner,
                        random_.one_in(2) ? Body(inner) : nullptr);
      } else if (choice == 1 && counters_.size() < (lanes_ > 64 ? 1 : 2)) {
         loop(depth);
      } else if (choice == 2 && depth < 2) {
         module_.note("switches");
         const Value selector =
            arithmetic_.apply("OpBitwiseAnd", arithmetic_.resize(leaf(), 32), 3);
         module_.choose(selector, {inner, inner, inner});
      } else if (choice <= 4 && !counters_.empty()) {
         const Jump jump = random_.one_in(3) ? Jump::Continue : Jump::Break;
         module_.note(jump == Jump::Break ? "loops with several exits" : "continues");
         module_.note("phis with more than two sources");
         module_.jump_if(arithmetic_.condition(any), jump,
                         [&] { random_.one_in(2) ? rotate() : polynomial(); });
      } else if (theme_ == Theme::Tables) {
         const auto varying = [&] {
            return random_.one_in(3) ? input() : arithmetic_.resize(leaf(), 32);
         };
         stir(tables_.statement({varying, [&] { return uniform(random_.below(uniform_words)); }}));
      } else if (theme_ == Theme::Arithmetic || random_.one_in(3)) {
         const unsigned bits = random_.among({8, 16, 16, 32, 32, 32, 32, 64});
         stir(arithmetic_.expression(bits, 1 + random_.below(theme_ == Theme::Pressure ? 2 : 3),
                                     any));
      } else if (!program_.exact && random_.one_in(4)) {
         // Many wide vectors in one block leave the allocator least room.
         for (unsigned count = random_.among({1, 1, 1, 16}); count; --count)
            sample_or_approximate();
      } else {
         random_.one_in(6) ? rotate() : polynomial();
      }
   }

   // The machine leaves every result in the buffer, and exports are taken from there.
   void output(const std::vector<Value> &sums)
   {
      const bool vertex = program_.extension == "vert";
      const Type *colour = module_.repeat(Type::Vector, module_.scalar(Type::Float), 4);

      for (unsigned first = 0; first < sums.size(); first += 4) {
         const Value words = module_.construct(words_, {&sums[first], &sums[first] + 4});

         module_.emit("", [=](Machine &m) {
            m.words->insert(m.words->end(), m[words].begin(), m[words].end());
         });

         for (unsigned i = 0; i < 4 && is_compute(); ++i) {
            const Value index =
               arithmetic_.apply("OpIAdd", arithmetic_.apply("OpIMul", lane_, 4), input_words + i);
            module_.emit(fmt::format("OpStore {} {}", point_at_word(index), sums[i].id()));
         }

         if (!is_compute()) {
            const std::string place = vertex && !first
                                         ? "BuiltIn Position"
                                         : fmt::format("Location {}", first / 4 - vertex);
            module_.emit(fmt::format("OpStore {} {}",
                                     module_.interface(colour->id, "Output", {place}),
                                     modelled(colour, "OpBitcast", words.id()).id()));
         }
      }
   }

   void finish()
   {
      const bool vertex = program_.extension == "vert";
      std::vector<Value> sums(
         is_compute() ? results_per_lane : 4 + 4 * random_.below(vertex ? 12 : 4), module_.word(0));

      for (std::size_t i = 0; i < std::max(sums.size(), variables_.size()); ++i) {
         Value &sum = sums[i % sums.size()];
         const Value part = arithmetic_.digest(module_.load(variables_[i % variables_.size()]));
         sum = arithmetic_.apply("OpIAdd", arithmetic_.apply("OpIMul", sum, 33), part);
      }

      output(sums);
      program_.assembly =
         is_compute() ? module_.assembly("GLCompute", fmt::format("LocalSize {} 1 1", lanes_))
         : vertex     ? module_.assembly("Vertex", "")
                      : module_.assembly("Fragment", "OriginUpperLeft");
      program_.specialization = module_.specialization;
      program_.results = program_.words;

      // An inexact program's paths are not known here, so nothing more counts as reached.
      if (program_.exact)
         module_.run(lanes_, program_.results, program_.features);

      if (!is_compute()) {
         program_.exports.assign(program_.results.begin() + input_words, program_.results.end());
         program_.results.resize(input_words);
         program_.features.insert(vertex ? "vertex shaders with exports"
                                         : "fragment shaders with exports");
      }

      if (lanes_ >= 512)
         program_.features.insert("workgroups of 512 to 1,024");
   }

   Random random_;
   Theme theme_;
   Program program_;

   Module module_;
   Arithmetic arithmetic_{module_, random_};
   Tables tables_{module_, random_, arithmetic_};
   const Type *word_ = module_.scalar(Type::Unsigned);
   const Type *words_ = module_.repeat(Type::Vector, word_, 4);

   std::string buffer_, uniforms_, texture_;
   Value lane_{};
   std::vector<Value> variables_, counters_;
   std::vector<std::uint64_t> constants_;
   unsigned lanes_ = 1, left_ = 0, pointers_ = 0;
};

} // namespace

Program
random_program(unsigned seed, Theme theme)
{
   return Generator(seed, theme).generate();
}
