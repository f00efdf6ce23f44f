name: Changed configurations
on: pull_request
permissions:
  contents: read
jobs:
  hunt:
    runs-on: ubuntu-latest
    container: debian:12
    steps:
      - name: Install faultline and what the project needs
        env:
          FAULTLINE_DEB: ${{ vars.FAULTLINE_DEB }}
        run: |
          apt-get update && apt-get install -y build-essential curl git
          curl -fsSL -o /tmp/faultline.deb "$FAULTLINE_DEB" && apt-get install -y /tmp/faultline.deb
          git config --global --add safe.directory "$GITHUB_WORKSPACE"
      # Annotations count lines in the pull request's own head, not in its merge with the base.
      - uses: actions/checkout@v4
        with:
          ref: ${{ github.event.pull_request.head.sha }}
          fetch-depth: 0
          persist-credentials: false
      - uses: actions/cache/restore@v4
        with:
          path: .faultline
          key: faultline-${{ github.run_id }}
          restore-keys: faultline-
      - env:
          BASE: ${{ github.event.pull_request.base.sha }}
        run: faultline hunt --since "$(git merge-base "$BASE" HEAD)"
      - if: ${{ !cancelled() }}
        run: |
          faultline report -o /tmp/annotations.txt >/dev/null && cat /tmp/annotations.txt
          cat .faultline/summary.md >>"$GITHUB_STEP_SUMMARY"
