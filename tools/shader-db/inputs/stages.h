/*
 * Copyright 2027 The agx-promote-constants authors
 * SPDX-License-Identifier: MIT
 */

#pragma once

#include <array>
#include <string_view>

struct StageNames {
   std::string_view name, abbreviation, mesa_enum;
};

constexpr std::array<StageNames, 6> stage_names = {{
   {"vertex shader", "VS", "MESA_SHADER_VERTEX"},
   {"tessellation control shader", "TCS", "MESA_SHADER_TESS_CTRL"},
   {"tessellation evaluation shader", "TES", "MESA_SHADER_TESS_EVAL"},
   {"geometry shader", "GS", "MESA_SHADER_GEOMETRY"},
   {"fragment shader", "FS", "MESA_SHADER_FRAGMENT"},
   {"compute shader", "CS", "MESA_SHADER_COMPUTE"},
}};

// By any of its names. An unknown stage has only the one given.
constexpr StageNames
find_stage(std::string_view name)
{
   for (const StageNames &stage : stage_names) {
      if (name == stage.name || name == stage.abbreviation || name == stage.mesa_enum)
         return stage;
   }

   return {name, name, name};
}
