/*
 * Copyright 2027 The agx-promote-constants authors
 * SPDX-License-Identifier: MIT
 */

#include "mesa_build.h"

#include <stdexcept>

#include <fmt/core.h>

namespace fs = std::filesystem;

MesaBuild::MesaBuild(const fs::path &folder) : egl(fs::absolute(folder / "src/egl/libEGL.so.1.0.0"))
{
   const fs::path shim = "src/asahi/drm-shim/libasahi_noop_drm_shim.so";
   const fs::path driver = "src/gallium/targets/dri/libgallium_dri.so";

   if (!fs::exists(egl)) {
      throw std::runtime_error(fmt::format(
         "{} is not a Mesa build folder: it has no src/egl/libEGL.so.1.0.0", folder.string()));
   }

   if (fs::exists(folder / shim))
      drm_shim = fs::absolute(folder / shim);
   else if (fs::exists(folder / driver))
      software_driver = fs::absolute(folder / driver);
   else
      throw std::runtime_error(fmt::format("{} has no {}; build Mesa with -Dtools=drm-shim",
                                           folder.string(), shim.string()));
}
