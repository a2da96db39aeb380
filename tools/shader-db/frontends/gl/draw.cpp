/*
 * Copyright 2027 The agx-promote-constants authors
 * SPDX-License-Identifier: MIT
 */

#include "draw.h"

#include <array>
#include <map>
#include <stdexcept>
#include <vector>

#include <fmt/core.h>

#include "checker/numbers.h"
#include "checker/program.h"

namespace {

enum class Scalar { Float, Integer, Boolean };

struct Type {
   Scalar scalar;
   const char *setter;
   GLuint columns = 1;
};

const std::map<GLenum, Type> types = {
   {GL_FLOAT, {Scalar::Float, "1fv"}},
   {GL_FLOAT_VEC2, {Scalar::Float, "2fv"}},
   {GL_FLOAT_VEC3, {Scalar::Float, "3fv"}},
   {GL_FLOAT_VEC4, {Scalar::Float, "4fv"}},
   {GL_INT, {Scalar::Integer, "1iv"}},
   {GL_INT_VEC2, {Scalar::Integer, "2iv"}},
   {GL_INT_VEC3, {Scalar::Integer, "3iv"}},
   {GL_INT_VEC4, {Scalar::Integer, "4iv"}},
   {GL_UNSIGNED_INT, {Scalar::Integer, "1uiv"}},
   {GL_UNSIGNED_INT_VEC2, {Scalar::Integer, "2uiv"}},
   {GL_UNSIGNED_INT_VEC3, {Scalar::Integer, "3uiv"}},
   {GL_UNSIGNED_INT_VEC4, {Scalar::Integer, "4uiv"}},
   {GL_BOOL, {Scalar::Boolean, "1iv"}},
   {GL_BOOL_VEC2, {Scalar::Boolean, "2iv"}},
   {GL_BOOL_VEC3, {Scalar::Boolean, "3iv"}},
   {GL_BOOL_VEC4, {Scalar::Boolean, "4iv"}},
   {GL_FLOAT_MAT2, {Scalar::Float, "Matrix2fv", 2}},
   {GL_FLOAT_MAT3, {Scalar::Float, "Matrix3fv", 3}},
   {GL_FLOAT_MAT4, {Scalar::Float, "Matrix4fv", 4}},
   {GL_FLOAT_MAT2x3, {Scalar::Float, "Matrix2x3fv", 2}},
   {GL_FLOAT_MAT2x4, {Scalar::Float, "Matrix2x4fv", 2}},
   {GL_FLOAT_MAT3x2, {Scalar::Float, "Matrix3x2fv", 3}},
   {GL_FLOAT_MAT3x4, {Scalar::Float, "Matrix3x4fv", 3}},
   {GL_FLOAT_MAT4x2, {Scalar::Float, "Matrix4x2fv", 4}},
   {GL_FLOAT_MAT4x3, {Scalar::Float, "Matrix4x3fv", 4}},
};

class Values {
 public:
   explicit Values(std::uint64_t seed) : seed_(seed) {}

   // Integers are mostly indices and trip counts, so they start small.
   std::vector<std::uint32_t> take(Scalar scalar, std::size_t count)
   {
      std::vector<std::uint32_t> words(count);

      for (std::uint32_t &word : words) {
         const std::uint64_t hash = checker::mix(seed_, next_++);

         if (scalar == Scalar::Float)
            word = checker::float_to_bits(checker::seeded_float(seed_, hash));
         else if (scalar == Scalar::Boolean)
            word = hash & 1;
         else
            word = seed_ % 4 == 3 ? static_cast<std::int32_t>(hash) >> (hash >> 59)
                                  : hash % (2 << (seed_ % 4));
      }

      return words;
   }

   GLuint fill_buffer(GLenum target, Scalar scalar, std::size_t count)
   {
      GLuint buffer = 0;
      GL(GenBuffers)(1, &buffer);
      GL(BindBuffer)(target, buffer);
      GL(BufferData)
      (target, static_cast<GLsizeiptr>(4 * count), take(scalar, count).data(), GL_STATIC_DRAW);
      return buffer;
   }

   void fill_vertices(Scalar scalar)
   {
      fill_buffer(GL_ARRAY_BUFFER, scalar, std::size_t{4} * checker::vertex_count);
   }

 private:
   std::uint64_t seed_, next_ = 0;
};

GLuint
program_count(GLuint program, GLenum name)
{
   GLint count = 0;
   GL(GetProgramiv)(program, name, &count);
   return count;
}

struct Variable {
   GLint location, size;
   const Type *type; // Null for samplers and other types that take no seeded value
};

std::vector<Variable>
list_variables(GLuint program, GLenum count_name, PFNGLGETACTIVEUNIFORMPROC get_active,
               PFNGLGETUNIFORMLOCATIONPROC get_location)
{
   std::vector<Variable> variables;

   for (GLuint i = 0, count = program_count(program, count_name); i < count; ++i) {
      std::array<char, 1024> name{};
      GLint size = 0;
      GLenum type = 0;
      get_active(program, i, name.size(), nullptr, &size, &type, name.data());

      if (const GLint location = get_location(program, name.data()); location >= 0)
         variables.push_back({location, size, types.count(type) ? &types.at(type) : nullptr});
   }

   return variables;
}

void
set_uniforms(GLuint program, Values &values)
{
   GLint texture_unit = 0;

   for (const auto &[location, size, type] :
        list_variables(program, GL_ACTIVE_UNIFORMS, GL(GetActiveUniform), GL(GetUniformLocation))) {
      if (!type) {
         for (GLint element = 0; element < size; ++element)
            GL(Uniform1i)(location + element, texture_unit++);
         continue;
      }

      const auto words = values.take(type->scalar, std::size_t{4} * type->columns * size);
      void *setter = gl_function(fmt::format("glUniform{}", type->setter).c_str());

      if (type->columns > 1)
         reinterpret_cast<void (*)(GLint, GLsizei, GLboolean, const void *)>(setter)(
            location, size, GL_FALSE, words.data());
      else
         reinterpret_cast<void (*)(GLint, GLsizei, const void *)>(setter)(location, size,
                                                                          words.data());
   }
}

void
set_uniform_blocks(GLuint program, Values &values, Scalar scalar)
{
   for (GLuint block = 0; block < program_count(program, GL_ACTIVE_UNIFORM_BLOCKS); ++block) {
      GLint size = 0;
      GL(GetActiveUniformBlockiv)(program, block, GL_UNIFORM_BLOCK_DATA_SIZE, &size);
      GL(UniformBlockBinding)(program, block, block);
      GL(BindBufferBase)
      (GL_UNIFORM_BUFFER, block, values.fill_buffer(GL_UNIFORM_BUFFER, scalar, size / 4 + 1));
   }
}

// Each attribute gets its own buffer, which takes the most uniforms and push ranges.
void
set_attributes(GLuint program, Values &values)
{
   values.fill_vertices(Scalar::Float);
   GL(VertexPointer)(4, GL_FLOAT, 0, nullptr);
   GL(EnableClientState)(GL_VERTEX_ARRAY);

   for (const auto &[first, size, type] :
        list_variables(program, GL_ACTIVE_ATTRIBUTES, GL(GetActiveAttrib), GL(GetAttribLocation))) {
      for (GLuint location = first; type && location < first + size * type->columns; ++location) {
         values.fill_vertices(type->scalar);
         GL(EnableVertexAttribArray)(location);

         if (type->scalar == Scalar::Float)
            GL(VertexAttribPointer)(location, 4, GL_FLOAT, GL_FALSE, 0, nullptr);
         else
            GL(VertexAttribIPointer)(location, 4, GL_INT, 0, nullptr);
      }
   }
}

void
bind_framebuffer()
{
   constexpr GLsizei side = 16;
   GLuint framebuffer = 0, colour = 0;

   GL(GenRenderbuffers)(1, &colour);
   GL(BindRenderbuffer)(GL_RENDERBUFFER, colour);
   GL(RenderbufferStorage)(GL_RENDERBUFFER, GL_RGBA8, side, side);
   GL(GenFramebuffers)(1, &framebuffer);
   GL(BindFramebuffer)(GL_FRAMEBUFFER, framebuffer);
   GL(FramebufferRenderbuffer)(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_RENDERBUFFER, colour);
   GL(Viewport)(0, 0, side, side);
}

} // namespace

void
draw(GLuint program, std::uint64_t seed)
{
   if (!gl_integer(GL_FRAMEBUFFER_BINDING))
      bind_framebuffer();

   Values values(seed);
   GL(UseProgram)(program);
   set_uniforms(program, values);
   set_uniform_blocks(program, values, seed % 8 < 6 ? Scalar::Float : Scalar::Integer);
   set_attributes(program, values);

   // Some of those calls do not apply to every API and type. Only the draw has to succeed.
   GL(GetError)();
   GL(DrawArrays)(GL_TRIANGLES, 0, checker::vertex_count);

   if (const GLenum error = GL(GetError)())
      throw std::runtime_error(fmt::format("the draw raised GL error {:#x}", error));
}
