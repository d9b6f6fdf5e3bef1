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
          # Repository variables choose these. See docs/site.md.
          HACKS: ${{ vars.HACKS }}
          OWN_PYTHON: ${{ vars.OWN_PYTHON }}
          PUBLIC_ANSWERS: ${{ vars.PUBLIC_ANSWERS }}
          IS_PRIVATE: ${{ github.event.repository.private }}
          # The secret that locks the hacks' answers on the page for teachers.
          GRAVITYKIT_PASSPHRASE: ${{ secrets.PASSPHRASE }}
        run: |
          shopt -s nullglob
          placed=(class.tom[l] class-*.toml)
          stray=(*/[Cc]lass*.toml [Cc]lass*.toml*)
          if [ ${#placed[@]} = 0 ] && [ ${#stray[@]} != 0 ]; then
            echo "::error::${stray[0]} would be ignored. Put it at the top of the repository, beside its notebooks, and call it class.toml." >&2
            exit 1
          fi
          if [ "$IS_PRIVATE" != true ] && [ "${PUBLIC_ANSWERS,,}" != yes ]; then
            python - class.tom[l] class-*.toml <<'END'
          import sys
          from gravitykit.course.class_file import read_course

          try:
              courses = [read_course(file) for file in sys.argv[1:]]
          except ValueError as error:
              sys.exit(f"::error::{error}")
          if own := {e.path.name for each in courses for e in each.lessons + each.hacks if e.is_own}:
              sys.exit(
                  f"::error::This repository is public, so students can read the answers in {', '.join(own)}. "
                  "See docs/own-course.md for other ways, or set the variable PUBLIC_ANSWERS to yes."
              )
          END
          fi
          flags=()
          if [ "${OWN_PYTHON,,}" = yes ]; then
            version=$(python -c 'from gravitykit.web.python.pyodide import VERSION; print(VERSION)')
            release=https://github.com/pyodide/pyodide/releases/download/$version
            curl -fsSL "$release/pyodide-$version.tar.bz2" | tar -xj -C "$RUNNER_TEMP"
            flags+=(--pyodide "$RUNNER_TEMP/pyodide")
          fi
          if [ -f class.toml ]; then
            gravitykit site site --course class.toml "${flags[@]}"
          elif [ "$HACKS" = none ]; then
            gravitykit site site "${flags[@]}"
          else
            read -ra hacks <<< "${HACKS//[,$'\r\n']/ }"
            gravitykit site site --hack "${hacks[@]:-all}" "${flags[@]}"
          fi
          # class-year-10.toml is published at year-10/.
          for file in class-*.toml; do
            name=${file#class-}
            gravitykit site "site/${name%.toml}" --course "$file" "${flags[@]}"
          done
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
