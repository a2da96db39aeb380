/*
 * Copyright 2027 The agx-promote-constants authors
 * SPDX-License-Identifier: MIT
 */

#include "resources.h"

#include <fmt/format.h>

#include "checker/lane.h"
#include "frontends/observer.h"
#include "frontends/seeding.h"
#include "types.h"

namespace {

GLuint
make_buffer(GLenum target, const std::vector<std::uint8_t> &bytes)
{
   GLuint buffer = 0;
   GL(GenBuffers)(1, &buffer);
   GL(BindBuffer)(target, buffer);
   GL(BufferData)(target, static_cast<GLsizeiptr>(bytes.size()), bytes.data(), GL_STATIC_DRAW);
   return buffer;
}

// The checker makes up the texels, but shaders clamp layers, levels and indices to the real size.
GLuint
make_texture(GLenum target)
{
   constexpr GLsizei side = 64, levels = 7, layers = 2046;
   GLuint texture = 0;
   GL(GenTextures)(1, &texture);
   GL(BindTexture)(target, texture);

   if (target == GL_TEXTURE_BUFFER)
      GL(TexBuffer)(target, GL_RGBA8, make_buffer(target, std::vector<std::uint8_t>(1 << 18)));
   else if (target == GL_TEXTURE_1D)
      GL(TexStorage1D)(target, levels, GL_RGBA8, side);
   else if (target == GL_TEXTURE_1D_ARRAY)
      GL(TexStorage2D)(target, 1, GL_RGBA8, side, layers);
   else if (target == GL_TEXTURE_2D_ARRAY || target == GL_TEXTURE_CUBE_MAP_ARRAY)
      GL(TexStorage3D)(target, 1, GL_RGBA8, 8, 8, layers);
   else if (target == GL_TEXTURE_3D)
      GL(TexStorage3D)(target, 1, GL_RGBA8, side, side, side);
   else if (target == GL_TEXTURE_2D_MULTISAMPLE)
      GL(TexStorage2DMultisample)(target, 4, GL_RGBA8, side, side, GL_TRUE);
   else if (target == GL_TEXTURE_2D_MULTISAMPLE_ARRAY)
      GL(TexStorage3DMultisample)(target, 4, GL_RGBA8, 8, 8, layers, GL_TRUE);
   else
      GL(TexStorage2D)(target, target == GL_TEXTURE_RECTANGLE ? 1 : levels, GL_RGBA8, side, side);

   return texture;
}

// One kind of a program's resources, such as its uniforms
struct Interface {
   GLuint program;
   GLenum kind;

   GLuint count() const
   {
      GLint value = 0;
      GL(GetProgramInterfaceiv)(program, kind, GL_ACTIVE_RESOURCES, &value);
      return value;
   }

   GLint get(GLuint index, GLenum property) const
   {
      GLint value = 0;
      GL(GetProgramResourceiv)(program, kind, index, 1, &property, 1, nullptr, &value);
      return value;
   }
};

class Resources {
 public:
   explicit Resources(unsigned seed) : seeder_(seed) {}

   void set(const GlProgram &program)
   {
      GL(UseProgram)(program.name);
      set_uniforms({program.name, GL_UNIFORM});
      set_blocks({program.name, GL_UNIFORM_BLOCK}, {program.name, GL_UNIFORM});
      set_blocks({program.name, GL_SHADER_STORAGE_BLOCK}, {program.name, GL_BUFFER_VARIABLE});

      const Interface counters{program.name, GL_ATOMIC_COUNTER_BUFFER};
      for (GLuint i = 0; i < counters.count(); ++i) {
         const auto size = static_cast<std::uint32_t>(counters.get(i, GL_BUFFER_DATA_SIZE));
         bind_block(counters.kind, counters.get(i, GL_BUFFER_BINDING),
                    {{{0, Scalar::Integer}}, size});
      }

      if (program.stages & GL_VERTEX_SHADER_BIT)
         set_attributes({program.name, GL_PROGRAM_INPUT});
   }

   // Each attribute gets its own buffer, which takes the most uniforms and push ranges.
   void fill_vertices(Scalar scalar)
   {
      make_buffer(GL_ARRAY_BUFFER, seeder_.take(scalar, std::size_t{4} * checker::vertex_count));
   }

 private:
   void bind_texture(GLint location, GLenum type)
   {
      static std::map<GLenum, GLuint> textures;
      const GLenum target = texture_target(type);
      const GLint unit = next_unit_[is_image(type) ? GL_IMAGE_2D : GL_SAMPLER_2D]++;

      GL(Uniform1i)(location, unit);
      GL(ActiveTexture)(GL_TEXTURE0 + (is_image(type) ? next_unit_[GL_SAMPLER_2D] : unit));

      if (!textures.contains(target))
         textures[target] = make_texture(target);

      // OpenGL ES keeps the unit that the shader names.
      GLint actual = unit;
      GL(GetUniformiv)(gl_integer(GL_CURRENT_PROGRAM), location, &actual);

      if (is_image(type))
         GL(BindImageTexture)(actual, textures[target], 0, GL_TRUE, 0, GL_READ_WRITE, GL_R32UI);
      else
         GL(BindTexture)(target, textures[target]);
   }

   void set_uniforms(Interface uniforms)
   {
      for (GLuint i = 0, count = uniforms.count(); i < count; ++i) {
         const GLint location = uniforms.get(i, GL_LOCATION), size = uniforms.get(i, GL_ARRAY_SIZE);
         const GLenum type_name = uniforms.get(i, GL_TYPE);
         const ValueType *type = value_type(type_name);

         if (location < 0)
            continue;

         if (!type) {
            for (GLint element = 0; element < size && texture_target(type_name); ++element)
               bind_texture(location + element, type_name);
            continue;
         }

         const auto bytes = seeder_.take(type->scalar, std::size_t{4} * type->columns * size);
         void *setter = gl_function(("glUniform" + type->setter).c_str());

         if (type->columns > 1)
            reinterpret_cast<void (*)(GLint, GLsizei, GLboolean, const void *)>(setter)(
               location, size, GL_FALSE, bytes.data());
         else
            reinterpret_cast<void (*)(GLint, GLsizei, const void *)>(setter)(location, size,
                                                                             bytes.data());
      }
   }

   void bind_block(GLenum target, GLuint binding, const Layout &layout)
   {
      const bool writable = target != GL_UNIFORM_BUFFER;
      std::vector<std::uint8_t> bytes(Seeder::size_for(layout));
      const auto size = static_cast<GLsizeiptr>(bytes.size());

      seeder_.fill(layout, bytes.data(), bytes.size(), writable);
      GL(BindBufferBase)(target, binding, make_buffer(target, bytes));

      if (writable) {
         const void *data =
            GL(MapBufferRange)(target, 0, size, GL_MAP_WRITE_BIT | GL_MAP_UNSYNCHRONIZED_BIT);
         const char *kind = target == GL_SHADER_STORAGE_BUFFER ? "buffer" : "counters";
         observed().memory.name(data, bytes.size(), fmt::format("{} {}", kind, binding));
         GL(UnmapBuffer)(target);
      }
   }

   void set_blocks(Interface blocks, Interface members)
   {
      const bool storage = blocks.kind == GL_SHADER_STORAGE_BLOCK;

      for (GLuint block = 0, count = blocks.count(); block < count; ++block) {
         constexpr GLenum variables = GL_ACTIVE_VARIABLES;
         std::vector<GLint> indices(blocks.get(block, GL_NUM_ACTIVE_VARIABLES));
         Layout layout{{}, static_cast<std::uint32_t>(blocks.get(block, GL_BUFFER_DATA_SIZE))};

         GL(GetProgramResourceiv)(blocks.program, blocks.kind, block, 1, &variables,
                                  static_cast<GLsizei>(indices.size()), nullptr, indices.data());

         for (const GLint member : indices) {
            if (const ValueType *type = value_type(members.get(member, GL_TYPE)))
               layout.fields[members.get(member, GL_OFFSET)] = type->scalar;

            if (storage && (!members.get(member, GL_TOP_LEVEL_ARRAY_SIZE) ||
                            !members.get(member, GL_ARRAY_SIZE)))
               layout.stride = std::max(members.get(member, GL_TOP_LEVEL_ARRAY_STRIDE),
                                        members.get(member, GL_ARRAY_STRIDE));
         }

         // OpenGL ES cannot move a storage block, so ask where it ended up.
         (storage ? GL(ShaderStorageBlockBinding)
                  : GL(UniformBlockBinding))(blocks.program, block, next_unit_[blocks.kind]++);
         bind_block(storage ? GL_SHADER_STORAGE_BUFFER : GL_UNIFORM_BUFFER,
                    blocks.get(block, GL_BUFFER_BINDING), layout);
      }
   }

   void set_attributes(Interface inputs)
   {
      for (GLuint i = 0, count = inputs.count(); i < count; ++i) {
         const GLint first = inputs.get(i, GL_LOCATION), size = inputs.get(i, GL_ARRAY_SIZE);
         const ValueType *type = value_type(inputs.get(i, GL_TYPE));

         for (GLuint n = 0; first >= 0 && type && n < size * type->columns; ++n) {
            fill_vertices(type->scalar);
            GL(EnableVertexAttribArray)(first + n);

            if (type->scalar == Scalar::Float)
               GL(VertexAttribPointer)(first + n, 4, GL_FLOAT, GL_FALSE, 0, nullptr);
            else if (type->scalar == Scalar::Integer)
               GL(VertexAttribIPointer)(first + n, 4, GL_INT, 0, nullptr);
            else
               GL(VertexAttribLPointer)(first + n, 4, GL_DOUBLE, 0, nullptr);
         }
      }
   }

   Seeder seeder_;
   std::map<GLenum, GLint> next_unit_;
};

} // namespace

void
set_resources(const std::vector<GlProgram> &programs, unsigned seed)
{
   Resources resources(seed);

   // A core context has no default.
   if (!gl_integer(GL_VERTEX_ARRAY_BINDING)) {
      GLuint array = 0;
      GL(GenVertexArrays)(1, &array);
      GL(BindVertexArray)(array);
   }

   // The attributes of the fixed-function pipeline, where the context has them
   resources.fill_vertices(Scalar::Float);
   GL(VertexPointer)(4, GL_FLOAT, 0, nullptr);
   GL(EnableClientState)(GL_VERTEX_ARRAY);

   for (const GlProgram &program : programs)
      resources.set(program);
}
