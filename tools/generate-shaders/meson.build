executable('generate-shaders', 'main.cpp', dependencies : [dependency('CLI11'), dependency('fmt')])
