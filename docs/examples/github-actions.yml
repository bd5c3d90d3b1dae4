# Copy this to .github/workflows/urllint.yml. It expects urllint to be a tool
# of your module (go get -tool), so that go.mod pins its version.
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
      security-events: write # for the SARIF upload
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-go@v6
        with:
          go-version-file: go.mod

      # Status 1 means findings, which the last step reports. Status 2 fails here.
      - name: Write SARIF
        run: go tool urllint -format sarif ./... >urllint.sarif || test $? -eq 1
      - uses: github/codeql-action/upload-sarif@v4
        with:
          sarif_file: urllint.sarif
          category: urllint

      - name: Annotate findings
        if: ${{ !cancelled() }}
        run: go tool urllint -format github ./...
