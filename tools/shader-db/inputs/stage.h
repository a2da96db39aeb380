/*
 * Copyright 2027 The agx-promote-constants authors
 * SPDX-License-Identifier: MIT
 */

#pragma once

#include <array>
#include <optional>
#include <string_view>

// In the order of a pipeline, and of Vulkan's bits. The last two are ARB programs.
enum class Stage {
   Vertex,
   TessControl,
   TessEvaluation,
   Geometry,
   Fragment,
   Compute,
   VertexProgram,
   FragmentProgram
};

struct StageNames {
   std::string_view name, abbreviation, mesa_enum, extension;
};

constexpr std::array<StageNames, 8> stage_names = {{
   {"vertex shader", "VS", "MESA_SHADER_VERTEX", ".vert"},
   {"tessellation control shader", "TCS", "MESA_SHADER_TESS_CTRL", ".tesc"},
   {"tessellation evaluation shader", "TES", "MESA_SHADER_TESS_EVAL", ".tese"},
   {"geometry shader", "GS", "MESA_SHADER_GEOMETRY", ".geom"},
   {"fragment shader", "FS", "MESA_SHADER_FRAGMENT", ".frag"},
   {"compute shader", "CS", "MESA_SHADER_COMPUTE", ".comp"},
   {"vertex program", "VS", "MESA_SHADER_VERTEX", ".vert"},
   {"fragment program", "FS", "MESA_SHADER_FRAGMENT", ".frag"},
}};

constexpr const StageNames &
names_of(Stage stage)
{
   return stage_names[static_cast<std::size_t>(stage)];
}

// By any of its names
constexpr std::optional<Stage>
find_stage(std::string_view text)
{
   for (std::size_t i = 0; i < stage_names.size(); ++i) {
      const auto &[name, abbreviation, mesa_enum, extension] = stage_names[i];

      if (text == name || text == abbreviation || text == mesa_enum || text == extension)
         return static_cast<Stage>(i);
   }

   return std::nullopt;
}
