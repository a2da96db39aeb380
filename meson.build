project(
  'agx-promote-constants',
  'c', 'cpp',
  version : '0.3.0',
  license : 'MIT',
  meson_version : '>= 1.0',
  # The standards are Mesa's, for its tree and what we build inside it.
  default_options : [
    'optimization=2', 'debug=false', 'b_ndebug=false', 'c_std=c11', 'cpp_std=c++17',
  ],
)

isa_description = meson.current_source_dir() / 'subprojects/packagecache/AGX2.xml'
mesa_libraries = []

if get_option('mesa')
  # Naming the series makes a change to the patches configure the build again.
  patches = run_command('find', 'patches/22.3', '-name', '*.patch', check : true)
  prepared = run_command(
    'scripts/prepare-mesa', '22.3', files(patches.stdout().split()), check : false,
  )
  if prepared.returncode() != 0
    error('\n' + prepared.stderr())
  elif prepared.stderr() != ''
    warning(prepared.stderr())
  endif

  # The first Python on the path may not be the one that has Mako.
  python = import('python').find_installation('/usr/bin/python3', modules : ['mako'], required : false)
  meson.override_find_program('python3', find_program(python.found() ? python.full_path() : 'python3'))

  mesa = subproject(
    'mesa-22.3',
    default_options : [
      'gallium-drivers=asahi,swrast', 'vulkan-drivers=', 'platforms=', 'egl=enabled',
      'glx=disabled', 'gbm=disabled', 'llvm=disabled', 'gles1=disabled', 'shader-cache=disabled',
      'valgrind=disabled', 'libunwind=disabled', 'zstd=disabled', 'build-tests=true',
    ],
  )

  mesa_libraries = [mesa.get_variable('libegl'), mesa.get_variable('libgallium_dri')]
  alias_target('asahi-driver', mesa_libraries)
endif

if get_option('tools')
  cpp = meson.get_compiler('cpp')
  if cpp.get_id() == 'gcc' and cpp.version().version_compare('<16')
    error('the tools need GCC 16, not @0@. Put it on the path as cc and c++.'.format(cpp.version()))
  endif

  # Debian 12's Meson has no such value for cpp_std.
  add_project_arguments('-std=c++23', language : 'cpp')

  dep_spirv_tools = dependency('SPIRV-Tools')
  subdir('tools/checker')
  subdir('tools/generate-shaders')
  subdir('tools/shader-db')
  subdir('tools/probe')
  alias_target('shader-db', agx_shader_db, mesa_libraries)

  if not get_option('mesa')
    subdir('tools/shader-db/test')
  endif
endif
