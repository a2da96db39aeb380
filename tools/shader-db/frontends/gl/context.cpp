/*
 * Copyright 2027 The agx-promote-constants authors
 * SPDX-License-Identifier: MIT
 */

#include "context.h"

#include <csignal>
#include <cstdlib>
#include <stdexcept>
#include <vector>

#define EGL_NO_X11
#include <EGL/egl.h>
#include <EGL/eglext.h>
#include <dlfcn.h>

namespace fs = std::filesystem;

namespace {

decltype(&eglGetProcAddress) get_proc_address;
EGLDisplay display;

#define EGL(name) reinterpret_cast<decltype(&egl##name)>(gl_function("egl" #name))

// The loader finds a software driver by file name, so it gets a link for as long as it looks.
// Signals wait until then, so that the link is never left behind.
class DriverLink {
 public:
   explicit DriverLink(const fs::path &driver)
       : folder_(fs::temp_directory_path() / "agx-shader-db-XXXXXX")
   {
      sigset_t all;
      sigfillset(&all);
      sigprocmask(SIG_BLOCK, &all, &signals_);

      if (!mkdtemp(folder_.data()))
         throw std::system_error(errno, std::generic_category(), folder_);

      fs::create_symlink(driver, folder_ + "/swrast_dri.so");
      setenv("LIBGL_DRIVERS_PATH", folder_.c_str(), true);
   }

   ~DriverLink()
   {
      std::error_code ignored;
      fs::remove_all(folder_, ignored);
      sigprocmask(SIG_SETMASK, &signals_, nullptr);
   }

 private:
   std::string folder_;
   sigset_t signals_{};
};

bool
initialize_display()
{
   display = EGL(GetPlatformDisplay)(EGL_PLATFORM_SURFACELESS_MESA, EGL_DEFAULT_DISPLAY, nullptr);
   return EGL(Initialize)(display, nullptr, nullptr);
}

bool
initialize_software_display(const fs::path &driver)
{
   // Mesa 22.3's driver compiles far more than it advertises.
   setenv("ASAHI_MESA_DEBUG", "precompile,deqp", true);
   setenv("MESA_GL_VERSION_OVERRIDE", "3.3COMPAT", true);
   setenv("MESA_GLSL_VERSION_OVERRIDE", "330", true);
   setenv("LIBGL_ALWAYS_SOFTWARE", "true", true);
   setenv("GALLIUM_DRIVER", "asahi", true);

   const DriverLink link(driver);
   return initialize_display();
}

} // namespace

void *
gl_function(const char *name)
{
   return reinterpret_cast<void *>(get_proc_address(name));
}

bool
create_context(Profile profile)
{
   const bool es = profile == Profile::Es;
   std::vector<EGLint> attributes = {EGL_NONE};

   if (es) {
      attributes = {EGL_CONTEXT_MAJOR_VERSION, 2, EGL_NONE};
   } else if (profile == Profile::Core) {
      attributes = {EGL_CONTEXT_MAJOR_VERSION,
                    3,
                    EGL_CONTEXT_MINOR_VERSION,
                    2,
                    EGL_CONTEXT_OPENGL_PROFILE_MASK,
                    EGL_CONTEXT_OPENGL_CORE_PROFILE_BIT,
                    EGL_NONE};
   }

   EGL(BindAPI)(es ? EGL_OPENGL_ES_API : EGL_OPENGL_API);
   EGLContext context = EGL(CreateContext)(display, nullptr, nullptr, attributes.data());
   return context && EGL(MakeCurrent)(display, nullptr, nullptr, context);
}

void
open_driver(const MesaBuild &build)
{
   setenv("ASAHI_MESA_DEBUG", "precompile", true);

   // As shader-db does, for the games that rely on it
   setenv("allow_glsl_extension_directive_midshader", "true", true);

   if (build.egl.empty())
      throw std::runtime_error("it has no src/egl/libEGL.so.1.0.0");
   void *library = dlopen(build.egl.c_str(), RTLD_NOW);
   if (!library)
      throw std::runtime_error(dlerror());

   get_proc_address =
      reinterpret_cast<decltype(get_proc_address)>(dlsym(library, "eglGetProcAddress"));

   if (!get_proc_address)
      throw std::runtime_error("its libEGL has no eglGetProcAddress");

   const bool initialized = build.software_driver.empty()
                               ? initialize_display()
                               : initialize_software_display(build.software_driver);

   if (!initialized || !create_context(Profile::Compatibility) ||
       !gl_string(GL_RENDERER).contains("Apple"))
      throw std::runtime_error("it does not offer the Asahi driver through EGL");
}
