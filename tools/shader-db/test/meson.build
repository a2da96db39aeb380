test_sources = {
  'unit' : files(
    '../../checker/test-checker.cpp', '../inputs/test-shader-test.cpp', '../results/test-results.cpp',
    '../support/test-text.cpp', 'fuzz-parsers.cpp',
  ),

  # These run the tools on builds of Mesa, which scripts/test makes first.
  '22.3' : files('test-commands.cpp'),
  'current' : files(
    'test-current-mesa.cpp', 'test-right-values.cpp', 'test-spirv-inputs.cpp', 'test-verdicts.cpp',
    'test-vulkan.cpp',
  ),
  'sanitize' : files('test-sanitized-driver.cpp'),
}

foreach suite, sources : test_sources
  test(
    'tool_tests',
    executable(
      'tool_tests_' + suite.underscorify(),
      sources,
      cpp_args : [
        '-DBUILD_ROOT="@0@"'.format(meson.project_build_root()),
        '-DISA_DESCRIPTION="@0@"'.format(isa_description),
        '-DPROJECT_ROOT="@0@"'.format(meson.project_source_root()),
      ],
      include_directories : tool_includes,
      dependencies : [tool_dependencies, dependency('gmock', main : true)],
      link_with : lib_tool,
    ),
    depends : [agx_shader_db, agx_probe, generate_shaders],
    suite : suite,
    timeout : 1200,
  )
endforeach
