/*
 * Copyright 2027 The agx-promote-constants authors
 * SPDX-License-Identifier: MIT
 */

#include "mesa_build.h"

#include <fstream>
#include <stdexcept>

#include <fmt/format.h>

namespace fs = std::filesystem;

MesaBuild::MesaBuild(const fs::path &folder)
{
   const char *const shim = "src/asahi/drm-shim/libasahi_noop_drm_shim.so";
   const auto find = [&](const char *file) {
      return fs::exists(folder / file) ? fs::absolute(folder / file) : fs::path();
   };

   egl = find("src/egl/libEGL.so.1.0.0");
   vulkan = find("src/asahi/vulkan/libvulkan_asahi.so");
   drm_shim = find(shim);

   // #define MESA_GIT_SHA1 " (git-0123456789)"
   std::ifstream header(folder / "src/git_sha1.h");
   std::getline(header.ignore(100, '-'), commit, ')');

   if (drm_shim.empty())
      software_driver = find("src/gallium/targets/dri/libgallium_dri.so");

   if (egl.empty() && vulkan.empty()) {
      throw std::runtime_error(fmt::format(
         "{} is not a Mesa build folder: it has no src/egl/libEGL.so.1.0.0", folder.string()));
   }

   if (drm_shim.empty() && software_driver.empty())
      throw std::runtime_error(
         fmt::format("{} has no {}; build Mesa with -Dtools=drm-shim", folder.string(), shim));
}
