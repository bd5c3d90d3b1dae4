# Add this to .gitlab-ci.yml. It expects tools/go.mod to pin urllint, as docs/integrations.md describes.
urllint:
  image: golang:1.26
  variables:
    GIT_DEPTH: "0" # -new-from-rev needs the merge base
    GOMODCACHE: $CI_PROJECT_DIR/.cache/modules # GitLab caches only what is in the checkout
    URLLINT_CACHE: $CI_PROJECT_DIR/.cache/urllint
  cache:
    key: urllint
    paths: [.cache/]
  rules:
    - if: $CI_PIPELINE_SOURCE == "merge_request_event"
    - if: $CI_COMMIT_BRANCH == $CI_DEFAULT_BRANCH # merge requests are compared with its report
  script:
    - go -C tools install tool
    # Status 1 means findings, which the last line reports. Status 2 fails here.
    - urllint -format gitlab ./... >gl-code-quality-report.json || test $? -eq 1
    - urllint -new-from-rev "${CI_MERGE_REQUEST_DIFF_BASE_SHA:-HEAD}" ./...
  artifacts:
    when: always
    reports:
      codequality: gl-code-quality-report.json
