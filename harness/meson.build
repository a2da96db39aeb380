# Programs of ours that are built inside Mesa's tree, because they link its internals.

subdir('checker')

mesa_release = meson.project_version().startswith('22.3') ? '22.3' : 'current'
isa_path = meson.project_source_root() / '../packagecache/AGX2.xml'

dep_backend = declare_dependency(
  sources : files('random-programs/backend_@0@.cpp'.format(mesa_release)),
  include_directories : [include_directories('.'), inc_include, inc_src],
  dependencies : [idep_nir, idep_mesautil, idep_agx_opcodes_h, idep_agx_builder_h, idep_agx_pack],
  link_with : libasahi_compiler,
)

test(
  'asahi_tests',
  executable(
    'random_programs',
    'random-programs/evaluator.cpp',
    'random-programs/generator.cpp',
    'random-programs/test-random-programs.cpp',
    'random-programs/test-source-rules.cpp',
    cpp_args : ['-DISA_DESCRIPTION="@0@"'.format(isa_path), '-ffp-contract=off'],
    dependencies : [dep_backend, dep_checker, idep_gtest],
  ),
  suite : ['asahi', 'random_programs'],
  timeout : 0,
)

dep_benchmark = dependency('benchmark', required : false)

if mesa_release == '22.3' and dep_benchmark.found()
  executable(
    'agx_benchmarks',
    'benchmarks/benchmarks.cpp',
    meson.project_source_root() / 'src/gallium/drivers/asahi/test/agx_test_device.c',
    include_directories : [inc_gallium, inc_gallium_aux, inc_gallium_winsys],
    dependencies : [dep_backend, dep_benchmark, driver_asahi],
    link_with : [libgallium, libws_null],
    build_by_default : false,
  )
endif

# Our fixes to NIR have their tests in this file. All of nir_tests would take minutes to build.
if mesa_release == 'current'
  test(
    'asahi_tests',
    executable(
      'large_constants_tests',
      meson.project_source_root() / 'src/compiler/nir/tests/opt_large_constants_tests.cpp',
      include_directories : [inc_include, inc_src],
      dependencies : [idep_gtest, idep_nir, idep_mesautil],
      override_options : [msvc_designated_initializer],
    ),
    suite : ['asahi'],
  )
endif
