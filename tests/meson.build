paths = {
  'TOOL' : agx_shader_db.full_path(),
  'MESA_BUILD' : meson.project_build_root() / 'subprojects/mesa-22.3',
  'ISA_DESCRIPTION' : isa_description,
  'PROJECT_ROOT' : meson.project_source_root(),
}
path_args = []
foreach name, path : paths
  path_args += '-D@0@="@1@"'.format(name, path)
endforeach

test(
  'tool_tests',
  executable(
    'tool_tests',
    'fuzz-parsers.cpp', 'test-checker.cpp', 'test-parsers.cpp', 'test-shader-db.cpp',
    cpp_args : path_args,
    include_directories : tool_includes,
    dependencies : [tool_dependencies, dependency('gmock', main : true)],
    link_with : lib_parsers,
    build_by_default : false,
  ),
  depends : [agx_shader_db, mesa_libraries],
  timeout : 300,
)

test('set_up_tests', find_program('test-set-up'), timeout : 300)
