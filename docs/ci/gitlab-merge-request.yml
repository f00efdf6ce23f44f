changed-configurations:
  image: debian:12
  rules:
    - if: $CI_PIPELINE_SOURCE == "merge_request_event"
  variables:
    GIT_DEPTH: "0"
  before_script:
    - apt-get update && apt-get install -y build-essential curl git
    - curl -fsSL -o /tmp/faultline.deb "$FAULTLINE_DEB" && apt-get install -y /tmp/faultline.deb
  script:
    - faultline hunt --since "$CI_MERGE_REQUEST_DIFF_BASE_SHA"
  after_script:
    - faultline report -o .faultline/code-quality.json
  cache:
    key: faultline
    paths: [.faultline/]
    policy: pull
  artifacts:
    when: always
    paths: [.faultline/report.html]
    reports:
      codequality: .faultline/code-quality.json
      junit: .faultline/junit.xml
