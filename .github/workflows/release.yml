# Builds the command and the wheel for each system, and the extension. It publishes nothing.
name: Release

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

jobs:
  build:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-24.04, ubuntu-24.04-arm, macos-latest, macos-15-intel, windows-latest]
    runs-on: ${{ matrix.os }}
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v6
      - uses: actions/setup-python@v6
        with:
          python-version: "3.12"
      - run: rustup toolchain install stable --profile minimal && rustup default stable

      - name: Link statically, for systems with an older C library
        if: runner.os == 'Linux'
        run: |
          sudo apt-get update && sudo apt-get install -y musl-tools
          rustup target add "$(uname -m)-unknown-linux-musl"
          echo "COMMAND_TARGET=$(uname -m)-unknown-linux-musl" >> "$GITHUB_ENV"

      - name: Build and try the command
        run: |
          target="${COMMAND_TARGET:-$(rustc --print host-tuple)}"
          cargo build --release --locked --target "$target"
          mkdir -p dist/cgt
          cp README.md LICENSE-* dist/cgt
          cp "target/$target/release/cgt$([ "$RUNNER_OS" = Windows ] && echo .exe)" dist/cgt
          test "$(dist/cgt/cgt -e '{0 | *}')" = '^'
          tar -C dist -czf "dist/cgt-$RUNNER_OS-$RUNNER_ARCH.tar.gz" cgt

      # On Linux this builds in a container, for systems with an older C library.
      - uses: PyO3/maturin-action@v1
        with:
          args: --out dist
          manylinux: "2_28"
          rust-toolchain: stable
        env:
          CARGO_TARGET_DIR: target/wheel-build

      - run: python frontends/python/try_install.py dist/*.whl

      - uses: actions/upload-artifact@v7
        with:
          name: ${{ matrix.os }}
          path: |
            dist/*.whl
            dist/*.tar.gz

  extension:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v6
      - uses: actions/setup-node@v6
        with:
          node-version: 24
      - run: npm ci && npm run package
        working-directory: frontends/vscode
      - uses: actions/upload-artifact@v7
        with:
          name: vscode
          path: frontends/vscode/cgt.vsix
