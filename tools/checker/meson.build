checker_dependencies = [dependency('fmt'), dependency('pugixml')]

dep_checker = declare_dependency(
  dependencies : checker_dependencies,
  link_with : static_library(
    'checker',
    'arithmetic.cpp', 'control_flow.cpp', 'input_output.cpp', 'isa.cpp', 'lane.cpp', 'launch.cpp',
    'listing.cpp', 'numbers.cpp', 'outcome.cpp', 'program.cpp',
    dependencies : checker_dependencies,
    # A fused multiply-add must happen only where the shader has one.
    cpp_args : '-ffp-contract=off',
  ),
)
