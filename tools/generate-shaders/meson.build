generate_shaders = executable(
  'generate-shaders',
  'main.cpp', 'networks.cpp', 'procedural.cpp', 'timed.cpp',
  'programs/arithmetic.cpp', 'programs/control_flow.cpp', 'programs/module.cpp',
  'programs/program.cpp', 'programs/tables.cpp',
  include_directories : '..',
  dependencies : [dep_checker, dependency('CLI11'), dependency('nlohmann_json'), dep_spirv_tools],
)
