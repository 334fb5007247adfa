name: Release

on:
  push:
    tags: ["v*"]

permissions:
  contents: read

env:
  RUSTUP_TOOLCHAIN: "1.100"

jobs:
  test:
    uses: ./.github/workflows/test.yml

  build:
    strategy:
      matrix:
        include:
          # An older Ubuntu gives a binary that needs an older glibc.
          - { os: ubuntu-22.04, name: linux-x86_64 }
          - { os: ubuntu-22.04, name: linux-x86_64-headless, flags: --no-default-features }
          - { os: macos-latest, name: macos-arm64 }
          - { os: windows-latest, name: windows-x86_64 }
    runs-on: ${{ matrix.os }}
    timeout-minutes: 120
    defaults:
      run:
        shell: bash
    env:
      FOLDER: overrule-${{ github.ref_name }}-${{ matrix.name }}
    steps:
      - uses: actions/checkout@v4
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal
      - run: cargo install --locked --path . --root installed ${{ matrix.flags }}
      - name: Try it, and pack it with its licences
        run: |
          installed/bin/overrule train waypoint --games 1000 --out "$RUNNER_TEMP/brain.ron"
          mv installed/bin "$FOLDER"
          cp README.md LICENSE "$FOLDER"
          cp assets/fonts/LICENSE "$FOLDER/LICENSE-FONT"
          mkdir archives
          if [ "$RUNNER_OS" = Windows ]; then
            7z a "archives/$FOLDER.zip" "$FOLDER"
          else
            tar -czf "archives/$FOLDER.tar.gz" "$FOLDER"
          fi
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.name }}
          path: archives

  publish:
    needs: [test, build]
    runs-on: ubuntu-latest
    permissions:
      contents: write
    env:
      GH_TOKEN: ${{ github.token }}
      GH_REPO: ${{ github.repository }}
    steps:
      - uses: actions/download-artifact@v4
        with:
          merge-multiple: true
      - name: Attach the binaries to the tag's release
        run: |
          gh release view "$GITHUB_REF_NAME" || gh release create "$GITHUB_REF_NAME" --verify-tag --generate-notes
          gh release upload "$GITHUB_REF_NAME" overrule-* --clobber
