/*
 * Copyright 2027 The agx-promote-constants authors
 * SPDX-License-Identifier: MIT
 */

#pragma once

#include <filesystem>
#include <string>

// The libraries in a Mesa build folder that reach the Asahi driver with no GPU.
struct MesaBuild {
   // Throws std::runtime_error if the folder lacks them.
   explicit MesaBuild(const std::filesystem::path &folder);

   // As Mesa recorded it when it was built, or empty
   std::string commit;

   // One of these may be empty.
   std::filesystem::path egl, vulkan;

   // One of these is set. Old releases offer Asahi as a software driver; new ones need a fake
   // device.
   std::filesystem::path software_driver, drm_shim;
};
