# Builds and tests every wheel, and keeps them as the run's artifacts. It publishes nothing.
name: Release
on:
  workflow_dispatch:
  push:
    tags: ["v*"]
permissions:
  contents: read

jobs:
  # First, since every other wheel carries this core for `footwork web`.
  pyodide:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.14"
      - uses: actions/setup-node@v5
      - run: pip install "cibuildwheel>=4.1,<5" && cibuildwheel --platform pyodide --output-dir wheels
      - run: npm install --ignore-scripts && python -m builder.cross.web_core wheels/*.whl
      - uses: actions/upload-artifact@v4
        with:
          name: wheels-pyodide
          path: wheels/*.whl
      - uses: actions/upload-artifact@v4
        with:
          name: web-core
          path: src/footwork/game/page/core.zip

  desktop:
    needs: pyodide
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, ubuntu-24.04-arm, macos-latest, macos-15-intel, windows-latest]
    runs-on: ${{ matrix.os }}
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.14"
      - uses: actions/download-artifact@v5
        with:
          name: web-core
          path: src/footwork/game/page
      - run: pip install "cibuildwheel>=4.1,<5"
      - run: cibuildwheel --output-dir wheels
      - uses: actions/upload-artifact@v4
        with:
          name: wheels-${{ matrix.os }}
          path: wheels/*.whl

  source:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v5
      - run: pipx run build --sdist
      - uses: actions/upload-artifact@v4
        with:
          name: source
          path: dist/*.tar.gz
