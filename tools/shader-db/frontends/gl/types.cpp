/*
 * Copyright 2027 The agx-promote-constants authors
 * SPDX-License-Identifier: MIT
 */

#include "types.h"

#include <algorithm>
#include <vector>

#include <fmt/format.h>

namespace {

// GL numbers the vectors of a scalar in a row, and likewise the shapes of its matrices.
std::map<GLenum, ValueType>
list_value_types()
{
   std::map<GLenum, ValueType> types;

   const auto add_vectors = [&](Scalar scalar, const char *suffix, GLenum single, GLenum pair) {
      for (GLenum n = 1; n <= 4; ++n)
         types[n == 1 ? single : pair + n - 2] = {scalar, fmt::format("{}{}", n, suffix)};
   };

   const auto add_matrices = [&](Scalar scalar, const char *suffix, GLenum first,
                                 std::initializer_list<const char *> shapes) {
      for (const char *shape : shapes) {
         types[first++] = {scalar, fmt::format("Matrix{}{}", shape, suffix),
                           static_cast<GLuint>(shape[0] - '0')};
      }
   };

   add_vectors(Scalar::Float, "fv", GL_FLOAT, GL_FLOAT_VEC2);
   add_vectors(Scalar::Double, "dv", GL_DOUBLE, GL_DOUBLE_VEC2);
   add_vectors(Scalar::Boolean, "iv", GL_BOOL, GL_BOOL_VEC2);
   add_vectors(Scalar::Integer, "iv", GL_INT, GL_INT_VEC2);
   add_vectors(Scalar::Integer, "uiv", GL_UNSIGNED_INT, GL_UNSIGNED_INT_VEC2);
   add_vectors(Scalar::Integer64, "i64vARB", GL_INT64_ARB, GL_INT64_VEC2_ARB);
   add_vectors(Scalar::Integer64, "ui64vARB", GL_UNSIGNED_INT64_ARB, GL_UNSIGNED_INT64_VEC2_ARB);

   add_matrices(Scalar::Float, "fv", GL_FLOAT_MAT2, {"2", "3", "4"});
   add_matrices(Scalar::Float, "fv", GL_FLOAT_MAT2x3, {"2x3", "2x4", "3x2", "3x4", "4x2", "4x3"});
   add_matrices(Scalar::Double, "dv", GL_DOUBLE_MAT2,
                {"2", "3", "4", "2x3", "2x4", "3x2", "3x4", "4x2", "4x3"});
   return types;
}

#define OPAQUE_TYPES(shape)                                                                        \
   GL_SAMPLER_##shape, GL_INT_SAMPLER_##shape, GL_UNSIGNED_INT_SAMPLER_##shape, GL_IMAGE_##shape,  \
      GL_INT_IMAGE_##shape, GL_UNSIGNED_INT_IMAGE_##shape

} // namespace

const ValueType *
value_type(GLenum type)
{
   static const std::map<GLenum, ValueType> types = list_value_types();
   const auto found = types.find(type);
   return found == types.end() ? nullptr : &found->second;
}

GLenum
texture_target(GLenum type)
{
   static const std::map<GLenum, std::vector<GLenum>> readers = {
      {GL_TEXTURE_1D, {OPAQUE_TYPES(1D), GL_SAMPLER_1D_SHADOW}},
      {GL_TEXTURE_2D, {OPAQUE_TYPES(2D), GL_SAMPLER_2D_SHADOW}},
      {GL_TEXTURE_3D, {OPAQUE_TYPES(3D)}},
      {GL_TEXTURE_CUBE_MAP, {OPAQUE_TYPES(CUBE), GL_SAMPLER_CUBE_SHADOW}},
      {GL_TEXTURE_RECTANGLE, {OPAQUE_TYPES(2D_RECT), GL_SAMPLER_2D_RECT_SHADOW}},
      {GL_TEXTURE_1D_ARRAY, {OPAQUE_TYPES(1D_ARRAY), GL_SAMPLER_1D_ARRAY_SHADOW}},
      {GL_TEXTURE_2D_ARRAY, {OPAQUE_TYPES(2D_ARRAY), GL_SAMPLER_2D_ARRAY_SHADOW}},
      {GL_TEXTURE_CUBE_MAP_ARRAY, {OPAQUE_TYPES(CUBE_MAP_ARRAY), GL_SAMPLER_CUBE_MAP_ARRAY_SHADOW}},
      {GL_TEXTURE_BUFFER, {OPAQUE_TYPES(BUFFER)}},
      {GL_TEXTURE_2D_MULTISAMPLE, {OPAQUE_TYPES(2D_MULTISAMPLE)}},
      {GL_TEXTURE_2D_MULTISAMPLE_ARRAY, {OPAQUE_TYPES(2D_MULTISAMPLE_ARRAY)}},
   };

   for (const auto &[target, types] : readers) {
      if (std::ranges::contains(types, type))
         return target;
   }

   return 0;
}

bool
is_image(GLenum type)
{
   return type >= GL_IMAGE_1D && type <= GL_UNSIGNED_INT_IMAGE_2D_MULTISAMPLE_ARRAY;
}
