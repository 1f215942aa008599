# shellcheck shell=bash disable=SC2034
# Sourced by the other scripts: goes to the top of the checkout, and installs what is missing.

cd "$(dirname "${BASH_SOURCE[0]}")/../.." || exit
CACHE="${XDG_CACHE_HOME:-$HOME/.cache}/silkmaw"

BUILDING=(build-essential pkg-config libasound2-dev libudev-dev)
PLAYING=(libxkbcommon-x11-0 libxcursor1 libxi6 libxrandr2 libx11-xcb1 libvulkan1 mesa-vulkan-drivers)
TESTING=(xvfb xdotool xclip)
WEB=(build-essential zip xz-utils libharfbuzz-bin python3)

fail() {
    echo "$*" >&2
    exit 1
}

# Elsewhere than Debian and Ubuntu, packages are left to the user.
need_packages() {
    command -v apt-get >/dev/null || return 0
    local missing=() package sudo=()
    for package in "$@"; do
        dpkg-query -W -f '${Status}\n' "$package" 2>/dev/null | grep 'ok installed' >/dev/null || missing+=("$package")
    done
    [ ${#missing[@]} -gt 0 ] || return 0
    echo "Installing missing system packages: ${missing[*]}" >&2
    [ "$(id -u)" = 0 ] || sudo=(sudo)
    "${sudo[@]}" apt-get update -qq >&2
    "${sudo[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "${missing[@]}" >&2
}

need_npm() {
    command -v npm >/dev/null || need_packages npm
}

need_a_browser() {
    need_packages chromium firefox-esr libegl1 libgles2 libegl-mesa0 libgl1-mesa-dri xvfb xauth unzip
    need_npm
    npm install --prefix tests/browser --no-package-lock --no-audit --no-fund --silent
}

# Makes `cargo` one that can build for the browser.
use_wasm_toolchain() {
    WASM=wasm32-unknown-unknown
    local toolchain="$CACHE/wasm-toolchain" registry
    # The game holds no path of the machine that built it.
    export RUSTFLAGS="-C embed-bitcode=yes --remap-path-prefix=$HOME=~"
    cargo fetch --locked --quiet
    for registry in "${CARGO_HOME:-$HOME/.cargo}"/registry/src/*; do
        RUSTFLAGS+=" --remap-path-prefix=$registry=crates"
    done
    [ ! -d "$(rustc --print target-libdir --target $WASM)" ] || return 0
    if [ ! -d "$toolchain/lib/rustlib/$WASM" ]; then
        echo "Installing Rust's $WASM target" >&2
        ! rustup target add $WASM || return 0
        command -v micromamba >/dev/null || fail "Install Rust's $WASM target, or micromamba to fetch a toolchain that has it."
        micromamba create -y -q -p "$toolchain" -c conda-forge rust=1.96.0 rust-std-$WASM=1.96.0 >&2
    fi
    # Another compiler would spoil the usual target folder.
    export PATH="$toolchain/bin:$PATH" CARGO_TARGET_DIR="$CACHE/wasm-target"
}

command -v cargo >/dev/null || fail "Install Rust 1.95 or later first."
