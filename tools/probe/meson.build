agx_probe = executable(
  'agx-probe',
  'main.cpp', 'table_launches.cpp',
  include_directories : tool_includes,
  dependencies : tool_dependencies,
  link_whole : lib_tool,
  export_dynamic : true,
)
