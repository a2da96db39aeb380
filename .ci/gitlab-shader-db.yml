# A GitLab CI job for a Mesa repository. It fails a merge request that loses a shader, or gives one
# more instructions, spills or scratch, or fewer threads. The image needs agx-shader-db and Mesa's
# build dependencies, and SHADERS must name a folder of .shader_test files.

agx-shader-db:
  rules:
    - if: $CI_PIPELINE_SOURCE == "merge_request_event"
      changes: [src/asahi/**/*, src/compiler/**/*]
  variables:
    GIT_DEPTH: 0
    SHADERS: /shader-db/shaders
  script:
    - git worktree add --force --detach base "$CI_MERGE_REQUEST_DIFF_BASE_SHA"
    - |
      for tree in base .; do
        meson setup "$tree/_build" "$tree" -Dgallium-drivers=asahi -Dtools=drm-shim \
          -Dvulkan-drivers= -Dplatforms= -Dglx=disabled -Degl=enabled
        meson compile -C "$tree/_build"
      done
    - >-
      agx-shader-db --before base/_build --after _build --fail-on-hurt
      --out results --html results/report.html "$SHADERS"
  artifacts:
    when: always
    paths: [results]
