data_dir = get_option('datadir') / 'agx-shader-db'
tool_includes = include_directories('.', '..')
tool_dependencies = [
  dep_checker, dependency('CLI11'), dependency('nlohmann_json'), dependency('boost'),
  dependency('threads'), dependency('dl'), dep_spirv_tools,
  meson.get_compiler('cpp').find_library('spirv-cross-core'),
]

lib_tool = static_library(
  'tool',
  'execution/launch.cpp', 'execution/search.cpp',
  'frontends/observer.cpp', 'frontends/seeding.cpp',
  'frontends/gl/compile.cpp', 'frontends/gl/context.cpp', 'frontends/gl/draw.cpp',
  'frontends/gl/gl.cpp', 'frontends/gl/resources.cpp', 'frontends/gl/types.cpp',
  'frontends/vulkan/device.cpp', 'frontends/vulkan/device_limits.cpp',
  'frontends/vulkan/executable.cpp', 'frontends/vulkan/pipeline.cpp',
  'frontends/vulkan/resources.cpp', 'frontends/vulkan/shader_objects.cpp',
  'frontends/vulkan/vulkan.cpp',
  'inputs/addresses.cpp', 'inputs/find_files.cpp', 'inputs/mesa_build.cpp', 'inputs/read_input.cpp',
  'inputs/reflection.cpp', 'inputs/settings.cpp', 'inputs/shader_test.cpp', 'inputs/spirv.cpp',
  'job/job.cpp',
  'reports/html_report.cpp', 'reports/json_report.cpp', 'reports/save.cpp',
  'reports/text_report.cpp', 'reports/verdict.cpp',
  'results/comparison.cpp', 'results/expected.cpp', 'results/poison.cpp', 'results/saved.cpp',
  'results/statistics.cpp', 'results/verification.cpp',
  'support/text.cpp',
  'workers/compiler.cpp', 'workers/environment.cpp', 'workers/run.cpp', 'workers/wire.cpp',
  'workers/worker.cpp',
  include_directories : tool_includes,
  dependencies : tool_dependencies,
)

agx_shader_db = executable(
  'agx-shader-db',
  'main.cpp',
  cpp_args : '-DDATA_FROM_BINDIR="../@0@"'.format(data_dir),
  include_directories : tool_includes,
  dependencies : tool_dependencies,
  # Mesa calls the observer's hooks.
  link_whole : lib_tool,
  export_dynamic : true,
  install : true,
  install_rpath : dep_spirv_tools.get_variable('libdir'),
)

install_subdir('../../shaders/samples', install_dir : data_dir)

if import('fs').exists(isa_description)
  custom_target(
    output : 'AGX2.xml',
    command : ['cp', isa_description, '@OUTPUT@'],
    install : true,
    install_dir : data_dir,
  )
endif
