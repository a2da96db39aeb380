/*
 * Copyright 2027 The agx-promote-constants authors
 * SPDX-License-Identifier: MIT
 */

#include "environment.h"

#include <algorithm>
#include <cstdlib>

#include <unistd.h>

std::vector<std::string>
worker_environment(const MesaBuild &build, const std::string &debug_flags)
{
   // Checking NIR after every pass would take most of the time, and tells nothing of the back end.
   const char *nir_debug = std::getenv("NIR_DEBUG");

   std::vector<std::string> variables = {
      "AGX_MESA_DEBUG=" + debug_flags,
      std::string("NIR_DEBUG=") + (nir_debug ? nir_debug : "novalidate"),
      "MESA_SHADER_CACHE_DISABLE=true",
      "DRIRC_CONFIGDIR=/dev/null",

      // The loader splits LD_PRELOAD at spaces, but not its search path.
      "LD_LIBRARY_PATH=" + build.drm_shim.parent_path().string(),
      "LD_PRELOAD=" + build.drm_shim.filename().string(),
   };

   for (const std::string name : {"TMPDIR", "ASAN_OPTIONS", "UBSAN_OPTIONS"}) {
      if (const char *value = std::getenv(name.c_str()))
         variables.push_back(name + "=" + value);
   }

   return variables;
}

std::string
describe_environment()
{
   const auto prefixes = {"AGX_MESA_", "ASAHI_", "GALLIUM_", "HK_",
                          "LIBGL_",    "MESA_",  "NIR_",     "ST_DEBUG"};
   std::string text;

   for (char **entry = environ; *entry; ++entry) {
      const std::string variable = *entry, name = variable.substr(0, variable.find('='));

      if (name == "NIR_DEBUG")
         text += "NIR_DEBUG is passed on to both sides\n";
      else if (name == "AGX_MESA_DEBUG")
         text += "AGX_MESA_DEBUG is ignored; use --before-debug or --after-debug\n";
      else if (name != "MESA_TARBALL" && std::ranges::any_of(prefixes, [&](const char *prefix) {
                  return name.starts_with(prefix);
               }))
         text += name + " is ignored\n";
   }

   return text;
}
