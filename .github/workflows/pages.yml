# Publishes the course as a web site. docs/site.md says how to switch it on.
name: pages

on:
  push:
  workflow_dispatch:

permissions:
  contents: read

concurrency:
  group: pages-${{ github.ref }}

jobs:
  build:
    # A push publishes only the default branch, and only once Pages has been switched on.
    if: >-
      github.event_name == 'workflow_dispatch' ||
      (github.event.repository.has_pages && github.ref_name == github.event.repository.default_branch)
    runs-on: ubuntu-24.04
    timeout-minutes: 15
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-python@v6
        with:
          python-version: "3.13"
          cache: pip
          cache-dependency-path: pyproject.toml
      - run: pip install .
      - name: Build the site
        env:
          # Two repository variables choose these. See docs/site.md.
          HACKS: ${{ vars.HACKS || 'all' }}
          OWN_PYTHON: ${{ vars.OWN_PYTHON }}
          # The secret that locks the hacks' answers on the page for teachers.
          GRAVITYKIT_PASSPHRASE: ${{ secrets.PASSPHRASE }}
        run: |
          flags=()
          if [ "$HACKS" != none ]; then
            read -ra hacks <<< "${HACKS//[,$'\r\n']/ }"
            flags+=(--hack "${hacks[@]}")
          fi
          if [ "${OWN_PYTHON,,}" = yes ]; then
            version=$(python -c 'from gravitykit.web.python.pyodide import VERSION; print(VERSION)')
            release=https://github.com/pyodide/pyodide/releases/download/$version
            curl -fsSL "$release/pyodide-$version.tar.bz2" | tar -xj -C "$RUNNER_TEMP"
            flags+=(--pyodide "$RUNNER_TEMP/pyodide")
          fi
          gravitykit site site "${flags[@]}"
      - uses: actions/upload-pages-artifact@v5
        with:
          path: site

  publish:
    needs: build
    runs-on: ubuntu-24.04
    timeout-minutes: 15
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.publish.outputs.page_url }}
    steps:
      - id: publish
        uses: actions/deploy-pages@v5
