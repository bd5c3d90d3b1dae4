# Copy this to .github/workflows/urllint.yml. It expects tools/go.mod to pin urllint,
# as docs/integrations.md describes.
name: urllint

on:
  pull_request:
  push:
    branches: [main]

permissions:
  contents: read

jobs:
  urllint:
    runs-on: ubuntu-latest
    permissions:
      contents: read
      actions: read # for the SARIF upload, in a private repository
      security-events: write # for the SARIF upload
    steps:
      - uses: actions/checkout@v5
        with:
          fetch-depth: 0 # -new-from-rev needs the merge base
      - uses: actions/setup-go@v6
        with:
          go-version: stable
      - run: go -C tools install tool
      - uses: actions/cache@v4
        with:
          path: ~/.cache/urllint
          key: urllint-${{ runner.os }}-${{ github.sha }}
          restore-keys: urllint-${{ runner.os }}-

      # Status 1 means findings, which the last step reports. Status 2 fails here.
      - name: Write SARIF
        run: urllint -format sarif ./... >urllint.sarif || test $? -eq 1
      - uses: github/codeql-action/upload-sarif@v4
        with:
          sarif_file: urllint.sarif
          category: urllint

      - name: Annotate new findings
        if: ${{ !cancelled() && github.event_name == 'pull_request' }}
        run: urllint -format github -new-from-rev "origin/$GITHUB_BASE_REF" ./...
