checker_dependencies = [dependency('fmt'), dependency('pugixml')]

dep_checker = declare_dependency(
  dependencies : checker_dependencies,
  link_with : static_library(
    'checker',
    'arithmetic.cpp', 'control_flow.cpp', 'cross_lane.cpp', 'graphics.cpp', 'isa.cpp', 'lane.cpp',
    'launch.cpp', 'listing.cpp', 'memory.cpp', 'memory_access.cpp', 'numbers.cpp', 'outcome.cpp',
    'program.cpp',
    dependencies : checker_dependencies,
    # A fused multiply-add must happen only where the shader has one.
    cpp_args : '-ffp-contract=off',
  ),
)
