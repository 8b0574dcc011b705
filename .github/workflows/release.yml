name: Release

# A tag publishes the binaries. A run by hand only builds them.
on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  build:
    strategy:
      fail-fast: false
      matrix:
        # On Linux and Windows the C library is linked in, so the binary does not depend on the runner's version of it.
        include:
          - { runner: ubuntu-24.04, target: x86_64-unknown-linux-gnu, rustflags: -C target-feature=+crt-static }
          - { runner: ubuntu-24.04-arm, target: aarch64-unknown-linux-gnu, rustflags: -C target-feature=+crt-static }
          - { runner: macos-15, target: aarch64-apple-darwin }
          - { runner: macos-15-intel, target: x86_64-apple-darwin }
          - { runner: windows-2025, target: x86_64-pc-windows-msvc, rustflags: -C target-feature=+crt-static }
    runs-on: ${{ matrix.runner }}
    env:
      TARGET: ${{ matrix.target }}
      RUSTFLAGS: ${{ matrix.rustflags }}
    steps:
      - name: Keep the line ends
        run: git config --global core.autocrlf false
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      - name: Install Rust
        run: rustup toolchain install stable --profile minimal --target "$TARGET" --no-self-update
      - name: Test the kernels on this CPU
        run: cargo +stable test --locked --target "$TARGET" --lib -- every_kernel "nn::" net::simd
      - name: Build
        run: cargo +stable build --locked --release --target "$TARGET"
      - name: Try and pack the binary
        run: |
          binary="target/$TARGET/release/tengen"
          [ "$RUNNER_OS" != Windows ] || binary="$binary.exe"
          if [ "$GITHUB_REF_TYPE" = tag ] && [ "$("$binary" --version)" != "tengen ${GITHUB_REF_NAME#v}" ]; then
            echo "The tag is not the version in Cargo.toml." >&2
            exit 1
          fi
          if [ "$RUNNER_OS" = Linux ] && readelf --dynamic "$binary" | grep NEEDED; then
            echo "The binary needs a shared library." >&2
            exit 1
          fi
          "$binary" bench --time 0.2
          folder="tengen-$TARGET"
          mkdir "$folder" dist
          cp -R "$binary" README.md CHANGELOG.md LICENSE docs "$folder"
          if [ "$RUNNER_OS" = Windows ]; then
            7z a "dist/$folder.zip" "$folder"
          else
            tar -czf "dist/$folder.tar.gz" "$folder"
          fi
      - uses: actions/upload-artifact@v7
        with:
          name: ${{ matrix.target }}
          path: dist/*
          if-no-files-found: error

  publish:
    if: github.event_name == 'push'
    needs: build
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v8
        with:
          merge-multiple: true
      - name: Publish the release
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
        run: |
          sha256sum tengen-* > SHA256SUMS
          gh release create "$GITHUB_REF_NAME" --verify-tag --generate-notes tengen-* SHA256SUMS
