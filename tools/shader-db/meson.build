data_dir = get_option('datadir') / 'agx-shader-db'
tool_includes = include_directories('.', '..', '../..')
tool_dependencies = [
  mesa.get_variable('dep_checker'), dependency('CLI11'), dependency('nlohmann_json'),
  dependency('boost'), dependency('threads'), dependency('dl'),
]

lib_parsers = static_library(
  'parsers',
  'comparison.cpp', 'shader_test.cpp', 'statistics.cpp', 'text.cpp',
  dependencies : tool_dependencies,
)

agx_shader_db = executable(
  'agx-shader-db',
  'compile.cpp', 'compiler.cpp', 'draw.cpp', 'execute.cpp', 'find_files.cpp',
  'gl.cpp', 'html_report.cpp', 'json_report.cpp', 'main.cpp', 'mesa_build.cpp', 'observer.cpp',
  'run.cpp', 'save.cpp', 'text_report.cpp', 'verification.cpp', 'wire.cpp', 'worker.cpp',
  cpp_args : '-DDATA_FROM_BINDIR="../@0@"'.format(data_dir),
  include_directories : [tool_includes, mesa.get_variable('inc_include')],
  dependencies : tool_dependencies,
  link_with : lib_parsers,
  # Mesa calls the observer's hooks.
  export_dynamic : true,
  install : true,
)

alias_target('shader-db', agx_shader_db, mesa_libraries)
install_subdir('../../shaders', install_dir : data_dir)

if import('fs').exists(isa_description)
  custom_target(
    output : 'AGX2.xml',
    command : ['cp', isa_description, '@OUTPUT@'],
    install : true,
    install_dir : data_dir,
  )
endif
